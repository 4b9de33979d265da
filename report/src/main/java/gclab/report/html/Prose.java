package gclab.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the flags within a sentence, so that no line breaks at a flag's hyphen. */
public final class Prose {
  private static final Pattern FLAG = Pattern.compile("(?<![^\\s(])'?--?[A-Za-z][^\\s)]*");

  /** A flag, or the text between two. */
  public record Piece(String text, boolean flag) {
    /** Paper can keep a word whole only if it fits a column. */
    public String style() {
      return text.length() < 44 ? "flag short" : "flag";
    }
  }

  private Prose() {}

  public static List<Piece> of(String text) {
    List<Piece> pieces = new ArrayList<>();
    Matcher flag = FLAG.matcher(text);
    int from = 0;
    for (; flag.find(); from = flag.end()) {
      pieces.add(new Piece(text.substring(from, flag.start()), false));
      pieces.add(new Piece(flag.group(), true));
    }
    pieces.add(new Piece(text.substring(from), false));
    return pieces;
  }
}
