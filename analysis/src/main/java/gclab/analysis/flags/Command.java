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
 * @param launcher {@code java} as it was spelt; empty when only flags were pasted
 * @param program the main class, {@code -jar} or {@code -m}, and the application's own arguments
 * @param variables references such as {@code $JAVA_OPTS}, whose values are unknown
 */
record Command(
    List<String> launcher, FlagLine options, List<String> program, List<String> variables) {
  static final int MOST_CHARACTERS = 1 << 20;

  private static final int MOST_OPTIONS = 1000;
  private static final int DEEPEST_NESTING = 4;
  private static final Set<String> LAUNCHERS =
      Set.of("java", "java.exe", "javaw", "javaw.exe", "$java", "${java}");

  /** What scripts, YAML lists and a log's header put around flags. */
  private static final Set<String> FILLERS =
      Set.of("", "-", "=", "export", "set", "env", "declare", "readonly", "local", "commandline");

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
        int java = launcher.isEmpty() ? launcherAt(line) : -1;
        for (int i = 0; i < line.size(); i++) {
          String word = line.get(i);
          if (i == java) {
            launcher.add(word);
          } else if (i > java || !assigned(word).isEmpty()) {
            word(word, depth);
          }
        }
      }
    }

    private void word(String word, int depth) {
      if (options.size() >= MOST_OPTIONS) {
        throw new BadInputException(
            "There are more than "
                + Units.count(MOST_OPTIONS)
                + " options. Give only the JVM's command line.");
      }
      String previous = options.isEmpty() ? "" : options.get(options.size() - 1);
      if (!program.isEmpty() || PROGRAM_STARTS.contains(word)) {
        program.add(word);
      } else if (previous.startsWith("--") && takesValue(previous)) {
        options.set(options.size() - 1, previous + "=" + word);
      } else if (holdsSeveralOptions(word)) {
        read(word, depth + 1);
      } else if (takesValue(previous)
          || (word.length() > 1 && word.startsWith("-"))
          || word.startsWith("jdk=")
          || word.startsWith("cpus=")) {
        options.add(word);
      } else if (word.startsWith("@")) {
        read(files.read(word.substring(1)), depth + 1);
      } else if (word.startsWith("$") || (word.startsWith("%") && word.endsWith("%"))) {
        variables.add(word);
      } else if (!assigned(word).isEmpty()) {
        read(assigned(word), depth + 1);
      } else if (Spelling.withSoundPrefix(word).isPresent()) {
        options.add(word);
      } else if (!launcher.isEmpty()) {
        program.add(word);
      } else if (!isFiller(word)) {
        options.add(word);
      }
    }

    /** A whole list inside one pair of quotes, as opposed to one value with spaces. */
    private static boolean holdsSeveralOptions(String word) {
      int space = word.indexOf(' ');
      return space >= 0
          && word.contains(" -")
          && ((word.startsWith("-X") && !word.startsWith("-XX:On"))
              || word.startsWith("$")
              || (word.startsWith("-")
                  && !word.startsWith("-D")
                  && word.lastIndexOf('=', space) < 0));
    }

    /** The position of {@code java} among the words before the first option, or -1. */
    private static int launcherAt(List<String> line) {
      for (int i = 0;
          i < line.size() && !line.get(i).startsWith("-X") && !line.get(i).startsWith("-D");
          i++) {
        String word = line.get(i).toLowerCase(Locale.ROOT);
        String file = word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
        boolean isValue =
            (i > 0 && takesValue(line.get(i - 1)))
                || word.startsWith("-")
                || (word.contains("=") && !word.startsWith("execstart="));
        if (!isValue && LAUNCHERS.contains(file)) {
          return i;
        }
      }
      return -1;
    }

    /** The value of {@code NAME=value} if it holds options or refers to them; otherwise empty. */
    private static String assigned(String word) {
      int equals = word.startsWith("-") ? -1 : word.indexOf('=');
      String value = equals < 1 ? "" : word.substring(equals + 1).strip();
      boolean refers =
          (value.startsWith("$") || value.startsWith("%"))
              && word.substring(0, equals).endsWith("OPTS");
      return refers
              || value.startsWith("-")
              || value.startsWith("\u2013")
              || value.contains(" -")
              || value.contains("=-")
          ? value
          : "";
    }

    /** Also a variable's or a key's name, and an assignment of something else than options. */
    private static boolean isFiller(String word) {
      int equals = word.indexOf('=');
      String name = equals < 0 ? word : word.substring(0, equals);
      return FILLERS.contains(word.toLowerCase(Locale.ROOT))
          || word.endsWith(":")
          || (name.contains("_") && name.equals(name.toUpperCase(Locale.ROOT)));
    }
  }
}
