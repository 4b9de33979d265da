package gclab.app.cli;

import gclab.app.ask.Field;
import gclab.app.ask.Kind;
import gclab.app.ask.Values;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Shows whether a change helped, allowing for length, load and noise.",
    footer = {
      "",
      "Examples:",
      "  gclab compare monday.log tuesday.log --from 5m -o change.html",
      "  gclab compare logs/ logs/ --before-run 1 --after-run 2",
      "  gclab compare main.log branch.log --fail-if worse --fail-if 'p99>+20%%' -o comment.md"
    })
final class CompareCommand extends AskingCommand {
  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "The log from before the change: a file, a folder, an archive, or -.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "AFTER", description = "The log from after it.")
  private String after = "";

  CompareCommand(Terminal terminal) {
    super(terminal, Kind.COMPARE.fields());
  }

  @Override
  public Integer call() {
    Values values = fields.values(flagFiles);
    // Here, unlike in a request, a run that is named once is that of both logs.
    Values both =
        values.has(Field.AFTER_RUN) ? values : values.with(Field.AFTER_RUN, values.all(Field.RUN));
    return status(ask(Kind.COMPARE, both, List.of(List.of(before), List.of(after))));
  }
}
