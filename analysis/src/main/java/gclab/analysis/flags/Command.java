package gclab.analysis.flags;

import gclab.parser.BadInputException;
import gclab.parser.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Pasted text, taken apart into the JVM's options and what surrounds them.
 *
 * @param launcher the words up to and including {@code java}; empty when only flags were pasted
 * @param program the main class, {@code -jar} or {@code -m}, and the application's own arguments
 * @param variables references such as {@code $JAVA_OPTS}, whose values are unknown
 */
record Command(
    List<String> launcher, FlagLine options, List<String> program, List<String> variables) {
  static final int MOST_CHARACTERS = 1 << 20;

  private static final int MOST_OPTIONS = 5000;
  private static final int DEEPEST_NESTING = 4;
  private static final Set<String> DECLARATIONS =
      Set.of("export", "set", "SET", "ENV", "env", "declare", "readonly", "local");
  private static final Set<String> PROGRAM_STARTS = Set.of("-jar", "-m", "--module");
  private static final Set<String> TAKE_A_VALUE =
      Set.of(
          "-cp",
          "-classpath",
          "--class-path",
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--add-opens",
          "--add-exports",
          "--add-reads",
          "--patch-module",
          "--limit-modules",
          "--enable-native-access",
          "--source");

  static Command parse(String text, ArgumentFiles files) {
    var reader = new Reader(files);
    reader.read(text, 0);
    return new Command(
        List.copyOf(reader.launcher),
        FlagLine.of(reader.options),
        List.copyOf(reader.program),
        List.copyOf(reader.variables));
  }

  /** Whether the option's value may be the next word, as with {@code -cp}. */
  static boolean takesValue(String option) {
    return TAKE_A_VALUE.contains(option);
  }

  private static final class Reader {
    private final ArgumentFiles files;
    private final List<String> launcher = new ArrayList<>();
    private final List<String> options = new ArrayList<>();
    private final List<String> program = new ArrayList<>();
    private final List<String> variables = new ArrayList<>();
    private long charactersRead;

    Reader(ArgumentFiles files) {
      this.files = files;
    }

    void read(String text, int depth) {
      charactersRead += text.length();
      if (charactersRead > MOST_CHARACTERS || depth > DEEPEST_NESTING) {
        throw new BadInputException(
            "The flags are longer than "
                + Units.size(MOST_CHARACTERS)
                + " or nested too deeply. Give only the JVM's command line.");
      }
      for (List<String> line : Shell.lines(text)) {
        int java = program.isEmpty() ? launcherAt(line) : -1;
        for (String word : line.subList(0, java + 1)) {
          if (isAssignment(word) && word.contains("-X")) {
            word(word, depth);
          } else {
            launcher.add(word);
          }
        }
        for (String word : line.subList(java + 1, line.size())) {
          word(word, depth);
        }
      }
    }

    private void word(String word, int depth) {
      if (options.size() > MOST_OPTIONS) {
        throw new BadInputException(
            "There are more than "
                + Units.count(MOST_OPTIONS)
                + " options. Give only the JVM's command line.");
      }
      String previous = options.isEmpty() ? "" : options.get(options.size() - 1);
      if (!program.isEmpty() || PROGRAM_STARTS.contains(word)) {
        program.add(word);
      } else if (word.startsWith("-X") && word.contains(" -X") && !word.startsWith("-XX:On")) {
        read(word, depth + 1); // Several flags inside one pair of quotes.
      } else if (previous.startsWith("--") && takesValue(previous)) {
        options.set(options.size() - 1, previous + "=" + word);
      } else if (takesValue(previous)
          || word.startsWith("-")
          || word.startsWith("jdk=")
          || word.startsWith("cpus=")) {
        options.add(word);
      } else if (word.startsWith("@")) {
        read(files.read(word.substring(1)), depth + 1);
      } else if (word.startsWith("$") || word.startsWith("%") && word.endsWith("%")) {
        variables.add(word);
      } else if (isAssignment(word)) {
        String value = word.substring(word.indexOf('=') + 1);
        if (value.contains("-") || isAssignment(value)) {
          read(value, depth + 1);
        }
      } else if (!launcher.isEmpty() && !word.startsWith("XX:") && !word.startsWith("Xm")) {
        program.add(word);
      } else if (!DECLARATIONS.contains(word) && !word.isEmpty()) {
        options.add(word);
      }
    }

    /** The position of {@code java} among the words before the first option, or -1. */
    private int launcherAt(List<String> line) {
      for (int i = 0;
          launcher.isEmpty()
              && i < line.size()
              && !line.get(i).startsWith("-X")
              && !line.get(i).startsWith("-D");
          i++) {
        String word = line.get(i).toLowerCase(Locale.ROOT);
        String file = word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
        boolean isValue =
            i > 0 && TAKE_A_VALUE.contains(line.get(i - 1))
                || word.startsWith("-")
                || isAssignment(line.get(i));
        if (!isValue
            && Set.of("java", "java.exe", "javaw", "javaw.exe", "$java", "${java}")
                .contains(file)) {
          return i;
        }
      }
      return -1;
    }

    /** {@code NAME=value} or {@code NAME+=value}, in capitals as the environment's names are. */
    private static boolean isAssignment(String word) {
      int end = 0;
      while (end < word.length()
          && (Character.isUpperCase(word.charAt(end))
              || Character.isDigit(word.charAt(end))
              || word.charAt(end) == '_')) {
        end++;
      }
      return end > 1 && (word.startsWith("=", end) || word.startsWith("+=", end))
          || word.startsWith("Environment=");
    }
  }
}
