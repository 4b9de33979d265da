package gclab.bench;

import gclab.parser.BadInputException;
import gclab.parser.GcLogReader;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Simulator;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Replays each log under its own flags, and counts how many resemble themselves: {@code bench/run
 * Replays LOG...}.
 */
public final class Replays {
  private Replays() {}

  public static void main(String[] args) {
    Map<String, Integer> counts = new TreeMap<>();
    for (String name : args) {
      counts.merge(replay(name), 1, Integer::sum);
    }
    System.out.println(counts);
  }

  private static String replay(String name) {
    Answer<Model> answer;
    try {
      Run run =
          GcLogReader.read(Path.of(name)).runs().stream()
              .max(Comparator.comparingInt(each -> each.pauses().size()))
              .orElseThrow();
      answer = Simulator.fit(run, "");
    } catch (BadInputException e) {
      answer = Answer.decline(String.valueOf(e.getMessage()));
    }
    if (answer.value().isEmpty()) {
      System.out.println("declined " + name + ": " + answer.declined().orElseThrow());
      return "declined";
    }
    Fit fit = answer.value().get().fit();
    System.out.printf(
        Locale.ROOT,
        "%-8s %s: count %+.0f%%, total %+.0f%%%n",
        fit.quality(),
        name,
        100 * fit.countError(),
        100 * fit.totalError());
    return fit.quality().toString();
  }
}
