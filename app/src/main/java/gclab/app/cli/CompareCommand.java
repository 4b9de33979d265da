package gclab.app.cli;

import gclab.app.OpenLog;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Shows whether a change helped, allowing for length, load and noise.",
    footer = {
      "",
      "Examples:",
      "  gclab compare monday.log tuesday.log --from 5m -o change.html",
      "  gclab compare logs/ logs/ --before-run 1 --after-run 2"
    })
final class CompareCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "The log from before the change: a file, a folder, an archive, or -.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "AFTER", description = "The log from after it.")
  private String after = "";

  @Option(names = "--before-run", paramLabel = "N", description = WindowOptions.RUN_HELP)
  private @Nullable Integer beforeRun;

  @Option(names = "--after-run", paramLabel = "N", description = "The same, for the later log.")
  private @Nullable Integer afterRun;

  @Option(names = "--run", paramLabel = "N", description = "The same, for both logs.")
  private @Nullable Integer bothRuns;

  @Mixin private WindowOptions window = new WindowOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    output.check(terminal);
    OpenLog earlier = window.read(List.of(before), terminal);
    OpenLog later = after.equals(before) ? earlier : window.read(List.of(after), terminal);
    output.write(
        OpenLog.compare(
            earlier.run(beforeRun == null ? bothRuns : beforeRun),
            later.run(afterRun == null ? bothRuns : afterRun)),
        Inputs.filesOf(earlier, later),
        terminal);
  }
}
