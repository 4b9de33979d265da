package gclab.bench;

import gclab.parser.Units;
import gclab.parser.event.Run;
import gclab.simulator.WhatIf;
import java.util.List;
import java.util.Locale;

/**
 * Times fitting a log of 50,000 pauses and replaying ten scenarios, in a JVM that has not yet
 * warmed up on them: {@code bench/run WhatIfSpeed}.
 */
public final class WhatIfSpeed {
  private static final int PAUSES = 50_000;
  private static final long LIMIT_NANOS = 10 * Units.SECOND;
  private static final List<String> SCENARIOS =
      List.of(
          "-Xms768m -Xmx768m",
          "-Xms300m -Xmx300m",
          "-XX:MaxGCPauseMillis=15",
          "-XX:G1HeapRegionSize=4m",
          "-XX:InitiatingHeapOccupancyPercent=30 -XX:-G1UseAdaptiveIHOP",
          "jdk=21",
          "-XX:+UseParallelGC",
          "-XX:+UseSerialGC",
          "-XX:+UseSerialGC -Xmn192m",
          "jdk=8 -XX:+UseConcMarkSweepGC");

  private WhatIfSpeed() {}

  public static void main(String[] args) {
    Run run = LongRun.of(PAUSES);
    long start = System.nanoTime();
    WhatIf result = WhatIf.of(run, "", SCENARIOS, 1);
    long nanos = System.nanoTime() - start;
    long simulated =
        result.scenarios().stream()
            .mapToLong(
                scenario -> scenario.prediction().value().orElseThrow().figures().pauseCount())
            .sum();
    System.out.printf(
        Locale.ROOT,
        "%,d logged pauses, %d scenarios with %,d pauses, on %d cores: %s (at most %s)%n",
        run.pauses().size(),
        SCENARIOS.size(),
        simulated,
        Runtime.getRuntime().availableProcessors(),
        Units.duration((double) nanos),
        Units.duration((double) LIMIT_NANOS));
    System.exit(nanos <= LIMIT_NANOS ? 0 : 1);
  }
}
