package gclab.parser.read;

import gclab.parser.scan.Line;
import gclab.parser.syntax.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who wrote the current message, by what stands around it. */
final class LineSource {
  /** A hash of the names, which is cheaper to compare than to build them. */
  long key;

  /** The words of a prefix that is of no known form. */
  List<String> prefix = List.of();

  private final List<String> names = new ArrayList<>();
  private final List<Long> namedKeys = new ArrayList<>();
  private int depth;

  /** What is known outside a wrapper that holds several messages. */
  record Mark(long key, List<String> prefix, int depth) {}

  void clear() {
    key = 0;
    prefix = List.of();
    depth = 0;
  }

  Mark mark() {
    return new Mark(key, prefix, depth);
  }

  void reset(Mark mark) {
    key = mark.key();
    prefix = mark.prefix();
    depth = mark.depth();
  }

  /** Makes a name only when it differs from the last line's, since that is slow. */
  void add(Plan plan, Line line) {
    long part = plan.writerKey(line);
    if (part != 0 && isNew(part)) {
      names.add(plan.writerName(line));
    }
  }

  void add(String name) {
    if (!name.isEmpty() && isNew(hash(0, name))) {
      names.add(name);
    }
  }

  void add(Prefixes.Name name) {
    prefix = name.words();
    for (String word : prefix) {
      key = hash(key, word);
    }
  }

  /** String's own hash is the same for names as alike as "pod-1r" and "pod-24". */
  private static long hash(long start, String text) {
    long hash = start;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash + text.charAt(i)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    return hash;
  }

  /** Goes one wrapper deeper, and tells whether that one's name is yet to be added. */
  private boolean isNew(long part) {
    key = key * 31 + part;
    boolean isNew = depth == names.size() || namedKeys.get(depth) != key;
    if (isNew) {
      names.subList(depth, names.size()).clear();
      namedKeys.subList(depth, namedKeys.size()).clear();
      namedKeys.add(key);
    }
    depth++;
    return isNew;
  }

  @Nullable String name() {
    return depth == 0 ? null : String.join(" ", names.subList(0, depth));
  }
}
