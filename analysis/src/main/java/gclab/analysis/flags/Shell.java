package gclab.analysis.flags;

import gclab.parser.BadInputException;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits text into words as a POSIX shell would, without expanding anything, and quotes them back.
 */
final class Shell {
  private static final String PLAIN = "_-+=:,./@%";

  /** Editors and chat programs curl quotes and lengthen dashes. */
  private static final String TYPOGRAPHIC = "\u201c\u201d\u2018\u2019\u00a0\ufeff\u200b";

  private static final String TYPED = "\"\"''   ";

  private final String text;
  private final List<List<String>> lines = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private boolean inWord;
  private int at;

  private Shell(String text) {
    this.text = text;
  }

  static String quote(String word) {
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c > 'z' || (!Character.isLetterOrDigit(c) && PLAIN.indexOf(c) < 0)) {
        return "'" + word.replace("'", "'\\''") + "'";
      }
    }
    return word.isEmpty() ? "''" : word;
  }

  /**
   * The words of each line that has any. Continued lines count as one, and comments are left out.
   */
  static List<List<String>> lines(String text) {
    var shell = new Shell(text);
    while (shell.at < shell.text.length()) {
      shell.step();
    }
    shell.endLine();
    return shell.lines;
  }

  private void step() {
    char c = typed(text.charAt(at++));
    if (c == '\n') {
      endLine();
    } else if (Character.isWhitespace(c) || isPunctuation(c)) {
      endWord();
    } else if (c == '#' && !inWord) {
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end;
    } else if ((c == '\\' || (!inWord && (c == '^' || c == '`'))) && skipLineEnd()) {
      // Continued, in the manner of sh, cmd or PowerShell. A flag never spans two lines.
      if (text.startsWith("-", at)) {
        endWord();
      }
    } else if (c == '\'' || c == '"') {
      quoted(c);
    } else if (c == '\\' && " \"'$\\*;`".indexOf(text.charAt(at)) >= 0) {
      // Before other characters a backslash is most likely part of a Windows path.
      append(text.charAt(at++));
    } else {
      append(!inWord && (c == '\u2013' || c == '\u2014') ? '-' : c);
    }
  }

  /** The end of a statement, or the brackets and commas of a list such as a Dockerfile's. */
  private boolean isPunctuation(char c) {
    boolean afterQuote = at > 1 && text.charAt(at - 2) == '"';
    boolean last = at == text.length() || Character.isWhitespace(text.charAt(at));
    return (c == '[' && !inWord)
        || (afterQuote && ((c == ',' && (last || text.charAt(at) == '"')) || c == ']'))
        || (c == ';' && last);
  }

  private void quoted(char quote) {
    int start = at - 1;
    boolean curly = text.charAt(start) != quote;
    inWord = true;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == quote || (curly && typed(c) == quote)) {
        return;
      } else if (c != '\\' || quote == '\'') {
        word.append(c);
      } else if (!skipLineEnd()) {
        word.append("\"$\\`".indexOf(text.charAt(at)) >= 0 ? text.charAt(at++) : c);
      }
    }
    long line = 1 + text.chars().limit(start).filter(c -> c == '\n').count();
    throw new BadInputException(
        "The flags have a "
            + quote
            + " on line "
            + line
            + " that is never closed. Close the quote or remove it.");
  }

  private boolean skipLineEnd() {
    int next = at;
    while (next < text.length()
        && (text.charAt(next) == ' ' || text.charAt(next) == '\t' || text.charAt(next) == '\r')) {
      next++;
    }
    if (next < text.length() && text.charAt(next) != '\n') {
      return false;
    }
    at = Math.min(next + 1, text.length());
    return true;
  }

  private static char typed(char c) {
    int index = TYPOGRAPHIC.indexOf(c);
    return index < 0 ? c : TYPED.charAt(index);
  }

  private void append(char c) {
    word.append(c);
    inWord = true;
  }

  private void endWord() {
    if (inWord) {
      words.add(word.toString());
    }
    word.setLength(0);
    inWord = false;
  }

  private void endLine() {
    endWord();
    if (!words.isEmpty()) {
      lines.add(List.copyOf(words));
    }
    words.clear();
  }
}
