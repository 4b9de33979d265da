package gclab.parser.read;

import gclab.parser.LogInput;
import gclab.parser.ReadOptions;
import gclab.parser.event.SourceRef;
import gclab.parser.scan.Line;
import gclab.parser.scan.LineTooLongException;
import gclab.parser.source.Sources;
import gclab.parser.source.TextVisitor;
import gclab.parser.syntax.Plan;
import gclab.parser.syntax.Plan.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the inputs again, and keeps the JVM's own text of some events. */
public final class Excerpts implements TextVisitor, Messages.Listener {
  private static final int MOST_LINES = 400;
  private static final int LONGEST_LINE = 2000;

  private final Messages messages = new Messages(true);
  private final Map<SourceRef, List<String>> found = new LinkedHashMap<>();

  /** This file's events that have not begun yet, the next one last. */
  private final List<SourceRef> ahead = new ArrayList<>();

  private final List<SourceRef> open = new ArrayList<>();

  private Excerpts() {}

  public static Map<SourceRef, List<String>> read(
      List<LogInput> inputs, Collection<SourceRef> events) {
    var excerpts = new Excerpts();
    for (SourceRef event : events) {
      excerpts.found.put(event, new ArrayList<>());
    }
    if (!events.isEmpty()) {
      Sources.walk(inputs, ReadOptions.DEFAULT, excerpts);
    }
    excerpts.found.replaceAll((event, lines) -> List.copyOf(lines));
    return excerpts.found;
  }

  @Override
  public void file(String name, InputStream text) throws IOException {
    open.clear();
    ahead.clear();
    for (SourceRef event : found.keySet()) {
      if (event.file().equals(name)) {
        ahead.add(event);
      }
    }
    ahead.sort(Comparator.comparingLong(SourceRef::line).reversed());
    try {
      if (!ahead.isEmpty()) {
        messages.read(text, this);
      }
    } catch (LineTooLongException e) {
      damaged(name, e.reason());
    }
  }

  /** The first reading has reported it, and no event lies beyond it. */
  @Override
  public void damaged(String name, String reason) {}

  @Override
  public boolean lineBegins(long number, boolean shortened) {
    while (!ahead.isEmpty() && ahead.get(ahead.size() - 1).line() <= number) {
      open.add(ahead.remove(ahead.size() - 1));
    }
    if (!open.isEmpty()) {
      open.removeIf(event -> event.lastLine() < number);
    }
    return !open.isEmpty() || !ahead.isEmpty();
  }

  @Override
  public void message(Line line, Plan plan, Messages.Writer writer) {
    if (open.isEmpty() || plan.kind != Kind.USED) {
      return;
    }
    String text = plan.quote(line);
    for (SourceRef event : open) {
      List<String> lines = found.get(event);
      if (lines != null && lines.size() < MOST_LINES && !text.isEmpty()) {
        lines.add(text.substring(0, Math.min(text.length(), LONGEST_LINE)));
      }
    }
  }

  @Override
  public void foreign() {}
}
