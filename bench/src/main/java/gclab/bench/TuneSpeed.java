package gclab.bench;

import gclab.parser.InputSummary;
import gclab.parser.Units;
import gclab.parser.event.Run;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuner;
import gclab.simulator.tune.Tuning;
import java.util.Locale;

/**
 * Times tuning a log of 50,000 pauses, in a JVM that has not yet warmed up on it: {@code bench/run
 * TuneSpeed [throughput|latency|footprint]}. It prints when each stage starts.
 */
public final class TuneSpeed {
  private static final int PAUSES = 50_000;
  private static final long LIMIT_NANOS = 15 * Units.SECOND;

  private TuneSpeed() {}

  public static void main(String[] args) {
    Goal goal = args.length == 0 ? Goal.THROUGHPUT : Goal.valueOf(args[0].toUpperCase(Locale.ROOT));
    Run run = LongRun.of(PAUSES);
    long start = System.nanoTime();
    Tuning tuning =
        Tuner.tune(
            run,
            InputSummary.NONE,
            TuneRequest.of(goal).withMaxHeap(Units.GB),
            (stage, share) -> System.out.println(since(start) + "\t" + stage));
    long nanos = System.nanoTime() - start;
    tuning.recommendations().forEach(advice -> System.out.println(advice.flags()));
    System.out.printf(
        Locale.ROOT,
        "%,d pauses for %s on %d cores: %s (at most %s)%n",
        PAUSES,
        goal.id(),
        Runtime.getRuntime().availableProcessors(),
        Units.duration((double) nanos),
        Units.duration((double) LIMIT_NANOS));
    System.exit(nanos <= LIMIT_NANOS ? 0 : 1);
  }

  private static String since(long startNanos) {
    return Units.duration((double) (System.nanoTime() - startNanos));
  }
}
