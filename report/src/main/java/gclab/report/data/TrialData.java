package gclab.report.data;

import gclab.simulator.trial.Contender;
import gclab.simulator.trial.Measure;
import gclab.simulator.trial.Standings;
import gclab.simulator.trial.Trial;
import java.nio.file.Path;

/** The JSON and CSV of {@code try}. A measure of time is in milliseconds. */
public final class TrialData {
  private TrialData() {}

  public static void json(Standings standings, Path folder, Json json) {
    double unit = unit(standings);
    json.put("outcome", standings.outcome())
        .put("winner", standings.winner().map(best -> best.line().toString()))
        .put("measure", standings.measure())
        .put("cutShort", standings.cutShort())
        .put("folder", folder.toString())
        .objects(
            "candidates",
            standings.contenders(),
            line ->
                json.put("flags", line.line().toString())
                    .put("origin", line.origin())
                    .put("disqualified", standings.disqualification(line))
                    .put("predicted", unit * line.predicted())
                    .put("measured", unit * line.mean(standings.measure()))
                    .put("low", standings.interval(line).map(range -> unit * range.low()))
                    .put("high", standings.interval(line).map(range -> unit * range.high()))
                    .objects("trials", line.trials(), trial -> trial(trial, json)));
  }

  private static void trial(Trial trial, Json json) {
    json.put("run", trial.number())
        .put("seconds", trial.seconds())
        .put("cpuSeconds", trial.cpuSeconds())
        .put("residentBytes", trial.residentBytes())
        .put("metric", trial.metric());
    trial.jvm().ifPresent(jvm -> new PredictionJson(json).figures(jvm.figures(), true));
  }

  private static double unit(Standings standings) {
    return standings.measure() == Measure.TIME || standings.measure() == Measure.DELAY ? 1e-6 : 1;
  }

  /** One row for each run. */
  public static void csv(Standings standings, Csv csv) {
    csv.row(
        (Object[])
            "run flags origin winner disqualified predicted seconds cpuSeconds residentBytes metric totalMs tailDelayMs"
                .split(" "));
    for (Contender line : standings.contenders()) {
      for (Trial trial : line.trials()) {
        csv.row(
            trial.number(),
            line.line().toString(),
            line.origin(),
            standings.winner().filter(line::equals).isPresent(),
            standings.disqualification(line),
            unit(standings) * line.predicted(),
            trial.seconds(),
            trial.cpuSeconds(),
            trial.residentBytes(),
            trial.metric(),
            trial.jvm().map(jvm -> Numbers.millis(jvm.figures().totalNanos())),
            trial.jvm().map(jvm -> Numbers.millis((long) Measure.DELAY.of(trial))));
      }
    }
  }
}
