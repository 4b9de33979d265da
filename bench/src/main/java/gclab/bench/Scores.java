package gclab.bench;

import gclab.simulator.Fit;
import gclab.simulator.base.Samples;
import gclab.simulator.fit.Agreement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Prints how close some predictions came. An error is the larger of two over the smaller, less one.
 */
final class Scores {
  /** Real costs closer than this factor are too alike to rank. */
  private static final double CLEARLY_APART = 1.5;

  private Scores() {}

  static void print(String title, List<Outcome> all) {
    List<Outcome> scored = where(all, Outcome::isScored);
    System.out.printf(
        Locale.ROOT,
        "%n%s: %d predictions for %d programs; median and 90th percentile of error%n",
        title,
        all.size(),
        all.stream().map(each -> each.trial().program()).distinct().count());
    for (boolean inCycles : List.of(false, true)) {
      for (boolean same : List.of(true, false)) {
        List<Outcome> tier =
            where(scored, each -> each.inCycles() == inCycles && each.isSameCollector() == same);
        String to =
            (inCycles ? "to ZGC or Shenandoah" : "to a pausing collector")
                + (same ? " from the same" : " from another");
        errors(to + ", count", tier, Outcome::countRatio);
        errors(to + ", cost", tier, Outcome::costRatio);
        errors(to + ", p99", tier, Outcome::p99Ratio);
        errors(to + ", run time", tier, Outcome::runTimeRatio);
        errors(
            to + ", cost if mostly young",
            where(
                tier,
                each ->
                    !inCycles
                        && each.real().isMostlyYoung()
                        && each.trial().source().isMostlyYoung()),
            Outcome::costRatio);
      }
    }
    for (Fit.Quality quality : Fit.Quality.values()) {
      errors(
          "cost within a collector, from a fit that is " + quality,
          where(scored, each -> each.isSameCollector() && each.fit().quality() == quality),
          Outcome::costRatio);
    }
    ranges(scored);
    failures(all, where(scored, Outcome::inCycles));
    List<Outcome> byLog =
        List.copyOf(
            all.stream()
                .collect(
                    Collectors.toMap(
                        each -> each.trial().source().recording().log(), each -> each, (a, b) -> a))
                .values());
    share(
        "replays with half to twice the log's ten or more markings",
        where(
            byLog,
            each ->
                !each.trial().source().recording().inCycles()
                    && each.trial().source().markings() >= 10),
        each ->
            Math.abs(Math.log1p(each.fit().whole().gap(Agreement.Measure.MARKINGS).change()))
                <= Math.log(2));
  }

  private static void ranges(List<Outcome> scored) {
    var ranked = new ArrayList<Boolean>();
    for (List<Outcome> some :
        scored.stream()
            .collect(
                Collectors.groupingBy(
                    each -> List.of(each.trial().source().recording().log(), each.inCycles())))
            .values()) {
      for (Outcome a : some) {
        where(some, b -> a.realCostMs() * CLEARLY_APART <= b.realCostMs())
            .forEach(
                b -> ranked.add(a.costRatio() * a.realCostMs() < b.costRatio() * b.realCostMs()));
      }
    }
    share("flags whose cost differs by half put in the right order", ranked, right -> right);
    share(
        "cost inside its 80% range",
        scored, each -> each.costRangeMs().contains(each.realCostMs()));
    share(
        "p99 inside its 80% range",
        where(scored, each -> !each.inCycles()),
        each ->
            each.prediction()
                .range()
                .p99Nanos()
                .contains((double) each.real().figures().p99Nanos()));
    share(
        "run time inside its 80% range",
        where(scored, each -> !Double.isNaN(each.runTimeRatio())),
        each ->
            each.prediction()
                .range()
                .elapsedSeconds()
                .filter(range -> range.contains(each.real().recording().seconds()))
                .isPresent());
    System.out.printf(
        Locale.ROOT,
        "  %-66s %.2f%n",
        "median high/low of the cost's range",
        Samples.quantile(
            scored.stream()
                .mapToDouble(each -> each.costRangeMs().high() / each.costRangeMs().low()),
            0.5,
            0));
  }

  private static void failures(List<Outcome> all, List<Outcome> inCycles) {
    List<Outcome> died = where(all, each -> each.real().recording().outOfMemory());
    List<Outcome> lived = where(all, each -> !each.real().recording().outOfMemory());
    share("OutOfMemoryError foreseen", died, each -> each.predicted().outOfMemory());
    share(
        "foreseen, or named as a risk",
        died,
        each -> each.predicted().outOfMemory() || each.prediction().mayRunOut());
    share("foreseen where there was none", lived, each -> each.predicted().outOfMemory());
    share("named as a risk where there was none", lived, each -> each.prediction().mayRunOut());
    Predicate<Outcome> stalls =
        each -> each.predicted().outOfMemory() || each.predicted().concurrent().stalls() > 0;
    share(
        "stalls foreseen where they took over a second",
        where(inCycles, each -> each.real().stalledMs() > 1000),
        stalls);
    share(
        "stalls foreseen where there were none",
        where(inCycles, each -> each.real().figures().concurrent().stalls() == 0),
        stalls);
  }

  private static void errors(
      String label, List<Outcome> outcomes, ToDoubleFunction<Outcome> ratio) {
    double[] errors =
        outcomes.stream()
            .mapToDouble(ratio)
            .filter(each -> !Double.isNaN(each))
            .map(each -> 100 * (Math.max(each, 1 / each) - 1))
            .sorted()
            .toArray();
    if (errors.length > 0) {
      System.out.printf(
          Locale.ROOT,
          "  %-66s %.1f%%, %.0f%% of %d%n",
          label,
          errors[(errors.length - 1) / 2],
          errors[(int) Math.ceil(0.9 * errors.length) - 1],
          errors.length);
    }
  }

  private static <T> void share(String label, List<T> cases, Predicate<T> holds) {
    if (!cases.isEmpty()) {
      System.out.printf(
          Locale.ROOT,
          "  %-66s %.1f%% of %d%n",
          label,
          100.0 * where(cases, holds).size() / cases.size(),
          cases.size());
    }
  }

  private static <T> List<T> where(List<T> all, Predicate<T> test) {
    return all.stream().filter(test).toList();
  }
}
