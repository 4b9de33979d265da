package gclab.simulator;

import static gclab.simulator.workload.Cohort.BRIEF;
import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.MEDIUM;
import static gclab.simulator.workload.Cohort.PERMANENT;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.GcLogReader;
import gclab.parser.event.Run;
import gclab.parser.event.Timeline;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.all.CollectorKinds;
import gclab.simulator.internal.RunRecorder;
import gclab.simulator.logs.LogWriter;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.Application;
import gclab.simulator.workload.CostLevels;
import gclab.simulator.workload.CostResiduals;
import gclab.simulator.workload.LargeObjects;
import gclab.simulator.workload.Lifetimes;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.Retention;
import gclab.simulator.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An application whose every trait is chosen here, and the logs that it would leave. */
public final class KnownApplication {
  public static final Lifetimes LIFETIMES = new Lifetimes(12, 400, 2000, 1);

  // The shares of allocation that are born into each class.
  public static final double BRIEF_BIRTHS = 0.05;
  public static final double MEDIUM_BIRTHS = 0.02;
  public static final double LASTING_BIRTHS = 0.004;
  public static final double START_UP_MB = 60;
  public static final double ROOTS = 2;
  public static final double DENSITY = 1.5;

  private static final int STEPS = 300;
  private static final int START_UP_STEPS = 3;
  private static final double STEP_MB = 100;

  private KnownApplication() {}

  public static Workload workload() {
    var births = new double[CLASSES][STEPS];
    Arrays.fill(births[BRIEF], BRIEF_BIRTHS);
    Arrays.fill(births[MEDIUM], MEDIUM_BIRTHS);
    Arrays.fill(births[LONG], LASTING_BIRTHS);
    Arrays.fill(births[PERMANENT], 0, START_UP_STEPS, START_UP_MB / START_UP_STEPS / STEP_MB);
    var liveMb = new double[STEPS];
    for (int i = 0; i < STEPS; i++) {
      liveMb[i] = START_UP_MB * Math.min(1, (i + 1.0) / START_UP_STEPS);
      for (int k = 0; k < PERMANENT; k++) {
        liveMb[i] -=
            births[k][i]
                * LIFETIMES.meanMb(k)
                * Math.expm1(-(i + 1) * STEP_MB / LIFETIMES.meanMb(k));
      }
    }
    ResolvedJvm jvm = jvm("-XX:+UseSerialGC");
    var usual = new CostLevels(Constants.SHIPPED, List.of());
    return new Workload(
        new Application(
            LIFETIMES,
            new LargeObjects(0.5, 1, 1, 1, 0),
            ROOTS,
            DENSITY,
            0.2,
            jvm,
            Integer.MAX_VALUE),
        new LoadProfile(
            Collections.nCopies(STEPS, new LoadProfile.Step(STEP_MB, 0, 0, 400)),
            List.of(),
            true,
            0,
            List.of()),
        new Retention(births, liveMb, new double[STEPS]),
        new CostResiduals(
            new CostResiduals.Timed(
                jvm, List.of(CostResiduals.Young.UNTIMED), 1, 1, Map.of(), usual),
            usual,
            1));
  }

  public static ResolvedJvm jvm(String flags) {
    FlagLine line = FlagLine.parse(flags);
    return Ergonomics.apply(line, new Machine(line.jdk().orElse(17), line.cpus().orElse(2), 8192));
  }

  public static Run run(Workload workload, String flags) {
    return RunRecorder.of(experiment(workload, flags), Timeline.uptime(1), 0, false);
  }

  public static Experiment experiment(Workload workload, String flags) {
    ResolvedJvm jvm = jvm(flags);
    var all = ReplaySchedule.of(0, workload.load().steps().size());
    CollectorKind kind = CollectorKinds.of(jvm.collector()).orElseThrow();
    return new Experiment(
        kind, jvm, Map.of(), Constants.SHIPPED, workload, 1, all, Optional.empty(), 1_000_000, 1);
  }

  /** Its run, written as a log and read again. */
  public static Run logged(String flags, Path folder) throws IOException {
    Path log = Files.createTempFile(folder, "gc", ".log");
    try (var out = Files.newBufferedWriter(log)) {
      LogWriter.write(run(workload(), flags), List.of(), out);
    }
    return GcLogReader.read(log).runs().get(0);
  }

  public static Observation observed(String flags, Path folder) throws IOException {
    CollectorKind kind = CollectorKinds.of(jvm(flags).collector()).orElseThrow();
    return kind.extractor(logged(flags, folder), jvm(flags)).observe().orElseThrow();
  }
}
