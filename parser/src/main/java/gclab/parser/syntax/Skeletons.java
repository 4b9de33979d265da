package gclab.parser.syntax;

import gclab.parser.scan.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Masks the ids in a shape, so that an application's lines that differ only in those share a plan.
 */
final class Skeletons {
  /** An id changes so often between digits, small letters and capitals. "G1" and "24M" do once. */
  private static final int CHANGES_IN_AN_ID = 3;

  private Skeletons() {}

  /** The shape with each id as one mark; null if it has none. */
  static @Nullable String of(String shape) {
    char[] skeleton = shape.toCharArray();
    int length = 0;
    int runStart = 0;
    int changes = 0;
    int lastClass = 0;
    boolean hasDigit = false;
    boolean hasLetter = false;
    boolean isHex = true;
    boolean hasId = false;
    for (int at = 0; at <= shape.length(); at++) {
      char c = at < skeleton.length ? skeleton[at] : ' ';
      int kind =
          c == Shape.INT || c == Shape.HEX
              ? 1
              : c >= 'a' && c <= 'z' ? 2 : c >= 'A' && c <= 'Z' ? 3 : 0;
      if (kind != 0) {
        changes += lastClass != 0 && kind != lastClass ? 1 : 0;
        lastClass = kind;
        hasDigit |= kind == 1;
        hasLetter |= kind != 1;
        isHex &= kind == 1 || (kind == 2 && c <= 'f');
      } else if (c != '-' && c != '_') {
        if (changes >= CHANGES_IN_AN_ID || (isHex && hasDigit && hasLetter)) {
          hasId = true;
          length = runStart;
          skeleton[length++] = 0;
        }
        runStart = length + 1;
        changes = 0;
        lastClass = 0;
        hasDigit = false;
        hasLetter = false;
        isHex = true;
      }
      if (at < skeleton.length) {
        skeleton[length++] = c;
      }
    }
    return hasId ? new String(skeleton, 0, length) : null;
  }
}
