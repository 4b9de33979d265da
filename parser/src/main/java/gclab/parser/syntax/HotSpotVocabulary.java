package gclab.parser.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * The words that HotSpot prints in the lines that gclab uses. On standard output an application can
 * write into the middle of any line, and nothing else tells its text from the JVM's.
 */
final class HotSpotVocabulary {
  private static final Set<String> WORDS = load();

  private static final Pattern LETTERS = Pattern.compile("[a-zA-Z\\x80-\\xff]+");

  private HotSpotVocabulary() {}

  private static Set<String> load() {
    var file = HotSpotVocabulary.class.getResource("jvm-words.txt");
    String text = Uncheck.get(() -> IOUtils.toString(file, ISO_8859_1));
    return new HashSet<>(List.of(text.replace('\n', ' ').split(" ", -1)));
  }

  static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c > 127;
  }

  /** Takes a run of letters. One such as "RevokeBias" is known if its parts are. */
  static boolean isKnown(String word) {
    // JDK 8 runs words together after a record's name, as in "[CMSbailing out".
    if (WORDS.contains(word.toLowerCase(Locale.ROOT))
        || (word.startsWith("CMS") && isKnown(word.substring(3)))) {
      return true;
    }
    for (int at = 1; at < word.length(); at++) {
      boolean beginsPart =
          Character.isUpperCase(word.charAt(at))
              && (Character.isLowerCase(word.charAt(at - 1))
                  || (at + 1 < word.length() && Character.isLowerCase(word.charAt(at + 1))));
      if (beginsPart) {
        return WORDS.contains(word.substring(0, at).toLowerCase(Locale.ROOT))
            && isKnown(word.substring(at));
      }
    }
    return false;
  }

  /**
   * A cause, step or operation, cut off where other text has got into it. Later releases bring new
   * names, so one that {@code isClosed} by the JVM's own text, and is written as HotSpot writes
   * them, stays whole.
   */
  static String name(String text, boolean isClosed) {
    int knownUpTo = -1;
    int lastEnd = 0;
    for (Matcher word = LETTERS.matcher(text); word.find(); lastEnd = word.end()) {
      if (!isKnown(word.group())) {
        knownUpTo = knownUpTo < 0 ? lastEnd : knownUpTo;
        if (!isClosed || !isCapitalised(word.group())) {
          return (text.substring(0, knownUpTo) + " ...").strip();
        }
      }
    }
    return text;
  }

  private static boolean isCapitalised(String word) {
    return word.matches("[A-Z].*") && !word.equals(word.toUpperCase(Locale.ROOT));
  }
}
