package gclab.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.parser.BadInputException;
import gclab.parser.internal.Units;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments, runs the command, and turns each failure into one message and a status. */
@Command(
    name = "gclab",
    mixinStandardHelpOptions = true,
    versionProvider = Cli.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Reads HotSpot GC logs, says what is wrong, and predicts what other JVM flags would do.")
public final class Cli {
  private static final List<String> COMMANDS =
      List.of("analyze", "whatif", "tune", "compare", "flags", "capture", "try", "serve");

  private Cli() {}

  /** Returns the exit status. */
  public static int run(Terminal terminal, String... arguments) {
    if (arguments.length > 0 && arguments[0].equals("help")) {
      return arguments.length > 1 && COMMANDS.contains(arguments[1])
          ? run(terminal, arguments[1], "--help")
          : run(terminal, "--help");
    }
    try {
      CommandLine line = commandLine(terminal, arguments);
      ParseResult parsed = line.parseArgs(arguments);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return ExitStatus.DONE;
      } else if (!parsed.hasSubcommand()) {
        terminal.err().print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
        return ExitStatus.BAD_INPUT;
      }
      return new CommandLine.RunLast().execute(parsed);
    } catch (ParameterException e) {
      return misused(terminal, e);
    } catch (ExecutionException e) {
      return failed(terminal, Objects.requireNonNullElse(e.getCause(), e));
    } catch (RuntimeException | Error e) {
      return failed(terminal, e);
    }
  }

  static CommandLine commandLine(Terminal terminal, String... arguments) {
    var line = new CommandLine(new Cli());
    // Describing a command takes reflection, so only the one that was named is described.
    boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
    for (String name : named ? List.of(arguments[0]) : COMMANDS) {
      Object command = command(name, terminal);
      var sub = new CommandLine(command);
      if (command instanceof AskingCommand asking) {
        asking.fields.addTo(sub.getCommandSpec());
      }
      line.addSubcommand(name, sub);
    }
    line.getCommandSpec()
        .usageMessage()
        .footer(
            "",
            "Try: gclab analyze gc.log -o report.html      More: gclab COMMAND --help",
            "Exit status: 0 done, 1 a --fail-if condition was met, 2 bad input, 3 a bug.");
    line.setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
    CommandLine flags = line.getSubcommands().get("flags");
    if (flags != null) {
      flags.setUnmatchedOptionsArePositionalParams(true);
    }
    line.setColorScheme(
        CommandLine.Help.defaultColorScheme(
            terminal.wantsColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
    return line.setOut(new PrintWriter(terminal.out(), true, UTF_8));
  }

  private static Object command(String name, Terminal terminal) {
    return switch (name) {
      case "analyze" -> new AnalyzeCommand(terminal);
      case "whatif" -> new WhatIfCommand(terminal);
      case "tune" -> new TuneCommand(terminal);
      case "flags" -> new FlagsCommand(terminal);
      case "compare" -> new CompareCommand(terminal);
      case "capture" -> new CaptureCommand(terminal);
      case "try" -> new TryCommand(terminal);
      case "serve" -> new ServeCommand(terminal);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static int misused(Terminal terminal, ParameterException e) {
    CommandLine command = e.getCommandLine();
    String message = String.valueOf(e.getMessage());
    if (e instanceof UnmatchedArgumentException unknown && !unknown.getUnmatched().isEmpty()) {
      String word = unknown.getUnmatched().get(0);
      if (word.startsWith("-X") && command.getParent() != null) {
        message =
            "Unknown option: '"
                + word
                + "'. JVM flags go in quotes as an option's value, as in --flags='-Xmx4g -Xms4g'";
      } else if (command.getParent() == null && !word.startsWith("-")) {
        message =
            "Unknown command: '" + word + "'. The commands are " + String.join(", ", COMMANDS);
      } else if (unknown.isUnknownOption()) {
        message =
            "Unknown option: '"
                + word
                + "'"
                + unknown.getSuggestions().stream()
                    .findFirst()
                    .map(near -> " (did you mean " + near + "?)")
                    .orElse("");
      }
    }
    terminal.tell(message + ". See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.BAD_INPUT;
  }

  private static int failed(Terminal terminal, Throwable failure) {
    if (failure instanceof BadInputException) {
      terminal.tell(String.valueOf(failure.getMessage()));
    } else if (failure instanceof OutOfMemoryError) {
      terminal.tell(
          "This input needs more than gclab's heap of %s. Allow more, as in JAVA_OPTS=-Xmx4g."
              .formatted(Units.size(Runtime.getRuntime().maxMemory())));
    } else {
      terminal.tell("This is a bug in gclab. Please report it with the command and this trace:");
      failure.printStackTrace(terminal.err());
      return ExitStatus.BUG;
    }
    return ExitStatus.BAD_INPUT;
  }

  /** Reads the version from the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "gclab "
            + Objects.requireNonNullElse(
                Cli.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }
}
