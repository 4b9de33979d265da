package gclab.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.app.ask.Kind;
import gclab.app.ask.QuestionResult;
import gclab.parser.BadInputException;
import gclab.parser.source.StoredFiles;
import gclab.simulator.Prediction;
import gclab.simulator.Scenario;
import gclab.simulator.logs.LogWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Predicts what other flags, another JDK or more load would do.",
    footer = {
      "",
      "Examples:",
      "  gclab whatif gc.log --flags='-Xmx4g' --flags='jdk=21 -XX:+UseG1GC'",
      "  gclab whatif gc.log --load 1.5"
    })
final class WhatIfCommand extends AskingCommand {
  @Parameters(arity = "1..*", paramLabel = "LOG", description = LOG_HELP)
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--write-logs",
      paramLabel = "DIR",
      order = OutputOptions.PLACE,
      description = "Write each scenario as a simulated GC log.")
  private @Nullable Path logFolder;

  WhatIfCommand(Terminal terminal) {
    super(terminal, Kind.WHATIF.fields());
  }

  @Override
  public Integer call() {
    QuestionResult result = ask(Kind.WHATIF, fields.values(flagFiles), List.of(logs));
    if (logFolder != null) {
      writeLogs(result.scenarios(), logFolder, inputs());
    }
    return status(result);
  }

  private void writeLogs(List<Scenario> scenarios, Path folder, List<Path> inputs) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      String reason =
          e instanceof FileAlreadyExistsException ? "it is a file" : StoredFiles.reason(e);
      throw new BadInputException("Cannot write logs into " + folder + ": " + reason + ".", e);
    }
    for (int i = 0; i < scenarios.size(); i++) {
      Prediction prediction = scenarios.get(i).prediction().value().orElse(null);
      if (prediction != null) {
        Path file = folder.resolve("simulated-" + (i + 1) + ".log");
        new OutputFile(file)
            .write(
                inputs,
                out -> {
                  var text = new OutputStreamWriter(out, UTF_8);
                  LogWriter.write(prediction.run(), prediction.settings().flags(), text);
                  text.flush();
                });
        terminal.tell("wrote " + file);
      }
    }
  }
}
