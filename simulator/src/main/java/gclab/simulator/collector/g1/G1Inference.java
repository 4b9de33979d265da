package gclab.simulator.collector.g1;

import static gclab.analysis.jvm.ResolvedJvm.MB;
import static gclab.simulator.observe.LoggedSizes.afterMb;
import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.CurrentLine;
import gclab.analysis.jvm.Bounds;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.Inference;
import java.util.function.DoubleUnaryOperator;

/** G1 logs its regions, and the young size that it aims at after each pause. */
final class G1Inference extends Inference {
  G1Inference(Run run, FlagLine known, Machine machine) {
    super(run, known, machine);
  }

  @Override
  protected double[] committedMb() {
    return run.pauses().stream()
        .mapToDouble(pause -> capacityMb(pause, Space.HEAP))
        .filter(mb -> mb > 0)
        .toArray();
  }

  @Override
  protected void stated() {
    concurrentRequests();
    CurrentLine.pauseGoal(run.jvm()).ifPresent(this::add);
    long regionBytes = run.jvm().regionBytes().orElse(0);
    if (regionBytes > 0 && regionBytes / MB != jvm().regionMb()) {
      add(size("-XX:G1HeapRegionSize=", regionBytes / MB));
    }
  }

  @Override
  protected void suggested() {
    double[] targets =
        run.pauses().stream()
            // A full collection teaches G1 nothing, so it only repeats the target.
            .filter(pause -> pause.kind().collectsYoung() && capacityMb(pause, Space.EDEN) > 0)
            .mapToDouble(pause -> capacityMb(pause, Space.EDEN) + afterMb(pause, Space.SURVIVOR))
            .toArray();
    if (targets.length < ENOUGH_SAMPLES || known.has("NewRatio")) {
      return;
    }
    Bounds young = jvm().young();
    double slackMb = 1.5 * jvm().regionMb();
    DoubleUnaryOperator at = share -> Samples.quantile(targets, share, 0);
    double leastMb = at.applyAsDouble(0.02);
    double usualMb = at.applyAsDouble(0.5);
    double mostMb = at.applyAsDouble(1);
    boolean atDefaultBound =
        Math.abs(usualMb - young.maxMb()) <= slackMb
            || Math.abs(usualMb - young.initialMb()) <= slackMb;
    // Adaptive sizing starts at the minimum and returns to it, so a target that stays is fixed.
    if (mostMb - leastMb <= slackMb && !atDefaultBound) {
      add(size("-Xmn", usualMb));
      return;
    }
    boolean lasting = targets.length > 5 * ENOUGH_SAMPLES && !atDefaultBound;
    if (mostMb > young.maxMb() + slackMb
        || (lasting && mostMb - at.applyAsDouble(0.4) <= slackMb && mostMb < 0.8 * young.maxMb())) {
      add(size("-XX:MaxNewSize=", mostMb));
    }
    if (lasting
        && at.applyAsDouble(0.15) - at.applyAsDouble(0) <= slackMb
        && leastMb > 1.5 * Ergonomics.g1YoungMb(known, jvm().heap().maxMb(), false)) {
      add(size("-XX:NewSize=", leastMb));
    }
  }
}
