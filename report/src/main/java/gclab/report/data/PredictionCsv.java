package gclab.report.data;

import static gclab.report.data.Numbers.millis;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.stats.CollectionCounts;
import gclab.analysis.stats.ConcurrentWork;
import gclab.analysis.stats.Delay;
import gclab.analysis.stats.Distribution;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.report.compose.TuningWords;
import gclab.report.text.Secrets;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Headroom;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.Ranges;
import gclab.simulator.Scenario;
import gclab.simulator.Settings;
import gclab.simulator.WhatIf;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The CSV of {@code whatif} and {@code tune}: a row for the logged run, and each prediction. */
public final class PredictionCsv {
  private static final List<String> COLUMNS =
      List.of(
          "row",
          "flags",
          "predicted",
          "declined",
          "outOfMemory",
          "pauses",
          "totalMs",
          "p50Ms",
          "p95Ms",
          "p99Ms",
          "maxMs",
          "throughput",
          "young",
          "mixed",
          "full",
          "totalMsLow",
          "totalMsHigh",
          "p99MsLow",
          "p99MsHigh",
          "throughputLow",
          "throughputHigh",
          "collector",
          "jdk",
          "maxHeapBytes");

  private static final List<String> COST_COLUMNS =
      List.of("delayMeanMs", "delayP99Ms", "delayP999Ms", "cycles", "busyMs", "stalls", "gcCores");

  /** What only some rows have. */
  private static final List<String> OWN_COLUMNS =
      List.of("headroomLoad", "headroomLimit", "containerLimitBytes");

  private static final List<Object> NONE_OWN =
      List.of(Optional.empty(), Optional.empty(), Optional.empty());

  private final Csv csv;

  /** The values of further columns, which are the same in every row. */
  private final List<Object> asked;

  private PredictionCsv(
      Csv csv, Run run, Figures logged, Answer<Fit> fit, Map<String, Object> question) {
    this.csv = csv;
    this.asked = List.copyOf(question.values());
    csv.row(
        Stream.of(COLUMNS, COST_COLUMNS, OWN_COLUMNS, question.keySet())
            .flatMap(names -> names.stream())
            .toList());
    row(
        "logged",
        "",
        false,
        Optional.empty(),
        figures(logged, !run.jvm().has(Jvm.Feature.PAUSES_NOT_LOGGED)),
        Optional.of(logged),
        NONE_OWN);
    fit.value()
        .ifPresent(
            known ->
                predicted(
                    "replay",
                    String.join(" ", known.replay().settings().flags()),
                    Answer.of(known.replay()),
                    NONE_OWN));
  }

  public static void whatIf(WhatIf whatIf, Optional<Scenario> today, Csv csv) {
    var rows = new PredictionCsv(csv, whatIf.run(), whatIf.logged(), whatIf.fit(), Map.of());
    whatIf.scenarios().forEach(scenario -> rows.scenario("scenario", scenario));
    today.ifPresent(scenario -> rows.scenario("today", scenario));
  }

  private void scenario(String kind, Scenario scenario) {
    Optional<Headroom> headroom = scenario.headroom().flatMap(Answer::value);
    predicted(
        kind,
        Secrets.typed(scenario.flags()),
        scenario.prediction(),
        List.of(
            headroom.map(Headroom::load),
            headroom.map(found -> Numbers.id(found.limit())),
            Optional.empty()));
  }

  public static void tune(Tuning tuning, Csv csv) {
    TuneRequest request = tuning.request();
    Map<String, Object> question = new LinkedHashMap<>();
    question.put("outcome", tuning.outcome().id());
    question.put("goal", request.goal().id());
    question.put("askedMaxPauseMs", request.maxPause().map(limit -> millis(limit.toNanos())));
    question.put("askedMaxHeapBytes", request.maxHeapBytes());
    question.put("askedMemoryLimitBytes", request.memoryLimitBytes());
    question.put("askedJdk", request.jdk().stream().boxed().findFirst());
    question.put("askedCpus", request.cpus().stream().boxed().findFirst());
    question.put("askedCollector", request.collector().map(Collector::id));
    question.put("askedCurrentFlags", new TuningWords(tuning).givenFlags());
    question.put("askedLoad", request.load());
    question.put("limitedBy", new TuningWords(tuning).limitedBy());
    var rows = new PredictionCsv(csv, tuning.run(), tuning.logged(), tuning.fit(), question);
    tuning.recommendations().forEach(advice -> rows.advised("recommendation", advice));
    tuning.withMoreMemory().ifPresent(advice -> rows.advised("more-memory", advice));
  }

  private void advised(String kind, Recommendation advice) {
    predicted(
        kind,
        advice.flags(),
        advice.prediction(),
        List.of(Optional.empty(), Optional.empty(), advice.container().map(ContainerLimit::bytes)));
  }

  private void predicted(String kind, String flags, Answer<Prediction> answer, List<Object> own) {
    row(
        kind,
        flags,
        true,
        answer.declined(),
        answer.value().map(PredictionCsv::prediction).orElse(List.of()),
        answer.value().map(Prediction::figures),
        own);
  }

  private void row(
      String kind,
      String flags,
      boolean predicted,
      Optional<String> declined,
      List<Object> figures,
      Optional<Figures> known,
      List<Object> own) {
    List<Object> cells = new ArrayList<>(List.of(kind, flags, predicted, declined));
    cells.addAll(figures);
    cells.addAll(Collections.nCopies(COLUMNS.size() - cells.size(), Optional.empty()));
    Optional<Delay> delay = known.flatMap(Figures::delay);
    Optional<ConcurrentWork> work = known.map(Figures::concurrent);
    Collections.addAll(
        cells,
        delay.map(all -> millis(all.meanNanos())),
        delay.map(all -> millis(all.p99Nanos())),
        delay.map(all -> millis(all.p999Nanos())),
        work.map(ConcurrentWork::cycles),
        work.filter(all -> all.busyNanos().isPresent())
            .map(all -> millis(all.busyNanos().orElseThrow())),
        work.map(ConcurrentWork::stalls),
        known.map(Figures::gcCores).orElse(OptionalDouble.empty()));
    cells.addAll(own);
    cells.addAll(asked);
    csv.row(cells);
  }

  private static List<Object> figures(Figures figures, boolean pausesLogged) {
    Optional<Distribution> pauses = figures.pauses();
    Optional<Figures> counted =
        Optional.of(figures).filter(any -> pausesLogged || pauses.isPresent());
    CollectionCounts counts = figures.collections();
    return List.of(
        figures.outOfMemory(),
        counted.map(Figures::pauseCount),
        counted.map(known -> millis(known.totalNanos())),
        pauses.map(all -> millis(all.p50Nanos())),
        pauses.map(all -> millis(all.p95Nanos())),
        pauses.map(all -> millis(all.p99Nanos())),
        pauses.map(all -> millis(all.maxNanos())),
        figures.throughput(),
        counts.young(),
        counts.mixed(),
        counts.full());
  }

  private static List<Object> prediction(Prediction prediction) {
    List<Object> cells = new ArrayList<>(figures(prediction.figures(), true));
    Ranges ranges = prediction.range();
    for (Range nanos : List.of(ranges.totalNanos(), ranges.p99Nanos())) {
      cells.addAll(List.of(millis(Math.round(nanos.low())), millis(Math.round(nanos.high()))));
    }
    Settings settings = prediction.settings();
    cells.addAll(
        List.of(
            ranges.throughput().map(Range::low),
            ranges.throughput().map(Range::high),
            settings.collector().id(),
            settings.jdk(),
            settings.maxHeapBytes()));
    return cells;
  }
}
