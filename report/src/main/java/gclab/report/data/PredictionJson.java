package gclab.report.data;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.report.compose.CaveatWords;
import gclab.report.compose.ContainerWords;
import gclab.report.compose.ReasonWords;
import gclab.report.compose.TuningWords;
import gclab.report.model.Origin;
import gclab.report.text.Secrets;
import gclab.simulator.Answer;
import gclab.simulator.Expectation;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Headroom;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.Ranges;
import gclab.simulator.Scenario;
import gclab.simulator.WhatIf;
import gclab.simulator.tune.HeapCurve;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuning;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The JSON of {@code whatif} and {@code tune}. */
public record PredictionJson(Json json) {
  public static void whatIf(WhatIf whatIf, Optional<Scenario> today, Origin origin, Json json) {
    var writer = new PredictionJson(json);
    json.put("load", whatIf.load());
    writer.basis(origin, whatIf.run(), whatIf.logged(), whatIf.fit());
    Consumer<Scenario> fields =
        scenario -> {
          writer.scenario(Secrets.typed(scenario.flags()), scenario.prediction());
          scenario.headroom().ifPresent(writer::headroom);
        };
    json.object("today", today, fields).objects("scenarios", whatIf.scenarios(), fields);
  }

  private void headroom(Answer<Headroom> answer) {
    json.put("headroomDeclined", answer.declined()).object("headroom", answer.value(), this::curve);
  }

  private void curve(Headroom found) {
    json.put("load", found.load())
        .put("limit", found.limit())
        .objects("curve", found.curve(), this::step);
  }

  private void step(Headroom.Step step) {
    Figures figures = step.figures();
    json.put("load", step.load())
        .put("borne", step.borne())
        .put("throughput", figures.throughput());
    StatisticsJson.costs(figures.delay(), figures.concurrent(), figures.gcCores(), json);
  }

  /** What {@code compare} adds: the earlier log's prediction of the later one. */
  public static void expected(Optional<Answer<Expectation>> answer, Json json) {
    json.put("expectedDeclined", answer.flatMap(Answer::declined))
        .object(
            "expected",
            answer.flatMap(Answer::value),
            expected -> {
              new PredictionJson(json.put("load", expected.load())).prediction(expected.scaled());
              json.put("effects", expected.effects());
            });
  }

  public static void tune(Tuning tuning, Origin origin, Json json) {
    var writer = new PredictionJson(json);
    var words = new TuningWords(tuning);
    var caveats = new CaveatWords(tuning);
    TuneRequest request = tuning.request();
    List<String> limits = caveats.limits();
    json.put("outcome", tuning.outcome().id())
        .put("summary", words.summary())
        .put("goal", request.goal().id())
        .object(
            "question",
            () ->
                json.put("goal", request.goal().id())
                    .put("maxPauseMs", request.maxPause().map(it -> Numbers.millis(it.toNanos())))
                    .put("maxHeapBytes", request.maxHeapBytes())
                    .put("memoryLimitBytes", request.memoryLimitBytes())
                    .put("residentBytes", request.residentBytes())
                    .put("load", request.load())
                    .put("jdk", request.jdk())
                    .put("cpus", request.cpus())
                    .put("collector", request.collector())
                    .put("currentFlags", words.givenFlags()))
        .put("currentFlags", tuning.today().flags().words())
        .objects(
            "findings",
            tuning.findings(),
            outcome ->
                AnalysisJson.headline(outcome.finding(), json)
                    .put("outcome", Numbers.id(outcome.result()))
                    .put("simulated", outcome.simulated()))
        .put("limits", limits)
        .put("limitedBy", words.limitedBy())
        .put(
            "notes",
            Stream.of(words.leftToDo(), limits, caveats.notes()).flatMap(List::stream).toList());
    FleetJson.mismatch(tuning.service().flatMap(Tuning.Service::strangers), json);
    json.put("currentContainerLimitBytes", tuning.today().container().map(ContainerLimit::bytes))
        .object("currentAtLoad", tuning.today().atLoad(), writer::prediction);
    Consumer<Recommendation> advice =
        each -> {
          writer.recommendation(each, tuning);
          writer.container(each, request);
        };
    writer.basis(origin, tuning.run(), tuning.logged(), tuning.fit());
    json.objects("recommendations", tuning.recommendations(), advice)
        .objects("collectors", tuning.collectors(), option -> writer.option(option, caveats))
        .object("withMoreMemory", tuning.withMoreMemory(), advice)
        .object(
            "curve",
            tuning.curve(),
            curve ->
                json.put("collector", curve.collector().id())
                    .object("today", () -> writer.point(curve.today()))
                    .objects("points", curve.points(), writer::point));
  }

  private void recommendation(Recommendation recommendation, Tuning tuning) {
    json.put("title", TuningWords.title(recommendation));
    scenario(recommendation.flags(), recommendation.prediction());
    json.put("containerFlags", recommendation.containerLine().map(FlagLine::toString))
        .put("remove", recommendation.remove().words())
        .put("risks", new CaveatWords(tuning).sentences(recommendation.risks()))
        .put("changes", ReasonWords.changes(recommendation, tuning));
  }

  private void container(Recommendation advice, TuneRequest request) {
    Optional<ContainerLimit> limit = advice.container();
    json.put("containerLimitBytes", limit.map(ContainerLimit::bytes))
        .put("containerParts", limit.map(ContainerLimit::shares).orElse(List.of()))
        .put("kubernetes", limit.map(it -> ContainerWords.kubernetes(it, advice.line(), request)));
  }

  private void option(Recommendation option, CaveatWords caveats) {
    Prediction prediction = option.prediction().value().orElseThrow();
    json.put("collector", prediction.settings().collector().id())
        .put("flags", option.flags())
        .put("heapBytes", option.heapBytes())
        .put("containerLimitBytes", option.container().orElseThrow().bytes())
        .put("objection", option.objection().map(caveats::because));
    figures(prediction.figures(), true);
  }

  private void point(HeapCurve.Point point) {
    json.put("heapBytes", point.heapBytes())
        .put("flags", point.flags().toString())
        .put("safe", point.safe());
    figures(point.figures(), true);
  }

  /** What predictions rest on. */
  private void basis(Origin origin, Run run, Figures logged, Answer<Fit> fit) {
    json.object("input", () -> AnalysisJson.input(origin, json))
        .object(
            "logged",
            () -> {
              AnalysisJson.identity(run, json);
              figures(logged, !run.jvm().has(Jvm.Feature.PAUSES_NOT_LOGGED));
            })
        .put("declined", fit.declined())
        .object("fit", fit.value(), this::fit);
  }

  private void fit(Fit fit) {
    json.put("quality", fit.quality())
        .put("expectedError", fit.expectedError())
        .put("countError", fit.countError())
        .put("totalError", fit.totalError())
        .put("assumptions", fit.assumptions())
        .put("wouldNarrow", fit.wouldNarrow())
        .object("replay", () -> prediction(fit.replay()));
  }

  private void scenario(String flags, Answer<Prediction> answer) {
    json.put("flags", flags).put("declined", answer.declined());
    answer.value().ifPresent(this::prediction);
  }

  private void prediction(Prediction prediction) {
    figures(prediction.figures(), true);
    json.put("mayRunOut", prediction.mayRunOut())
        .object("range", () -> ranges(prediction.range()))
        .put("explanation", prediction.explanation())
        .put("ignoredFlags", FlagLine.of(prediction.ignoredFlags()).redacted().words())
        .put("notes", prediction.notes())
        .put("settings", prediction.settings());
  }

  void figures(Figures figures, boolean pausesLogged) {
    json.put("outOfMemory", figures.outOfMemory())
        .object("pauses", () -> StatisticsJson.pauses(figures.pauses(), pausesLogged, json));
    json.put("collections", figures.collections())
        .put("throughput", figures.throughput())
        .put("elapsedSeconds", figures.elapsedSeconds());
    StatisticsJson.costs(figures.delay(), figures.concurrent(), figures.gcCores(), json);
  }

  private void ranges(Ranges ranges) {
    millis("totalMs", ranges.totalNanos());
    millis("p99Ms", ranges.p99Nanos());
    millis("busyMs", ranges.busyNanos());
    range("throughput", ranges.throughput());
    range("elapsedSeconds", ranges.elapsedSeconds());
  }

  private void range(String name, Optional<Range> known) {
    json.put(name, known.map(range -> List.of(range.low(), range.high())));
  }

  private void millis(String name, Range nanos) {
    json.numbers(
        name, Numbers.millis(Math.round(nanos.low())), Numbers.millis(Math.round(nanos.high())));
  }
}
