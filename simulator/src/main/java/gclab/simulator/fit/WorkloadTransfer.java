package gclab.simulator.fit;

import static gclab.simulator.workload.Cohort.CLASSES;

import gclab.simulator.base.Samples;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.CostResiduals;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.Retention;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Puts what one log shows of an application under another log's load. The bytes allocated are the
 * common clock: from the start where both logs have it, and otherwise in the donor's settled part.
 */
final class WorkloadTransfer {
  /** So much of a long donor is laid out. */
  private static final int MOST_STEPS = 8000;

  /** A part of one of the donor's steps. */
  private record Part(int step, double mb) {}

  private final Observation host;
  private final Observation donor;

  /** By the host's step. */
  private final List<List<Part>> parts = new ArrayList<>();

  /** The host's steps before this one are as far into the JVM's life as their parts. */
  private int alignedTo;

  WorkloadTransfer(Observation host, Observation donor) {
    this.host = host;
    this.donor = donor;
    int[] order =
        donor.schedule().thinned(MOST_STEPS).legs().stream()
            .flatMapToInt(leg -> IntStream.range(leg.from(), leg.to()))
            .toArray();
    boolean aligned = host.load().fromStart() && donor.load().fromStart();
    int at = aligned ? 0 : order.length / 2;
    double leftMb = donorStep(order[at]).allocatedMb();
    for (LoadProfile.Step step : host.load().steps()) {
      var some = new ArrayList<Part>();
      for (double wantedMb = step.allocatedMb(); wantedMb > 0 && some.size() <= order.length; ) {
        if (leftMb <= 0) {
          aligned &= ++at < order.length;
          at = at < order.length ? at : order.length / 2;
          leftMb = donorStep(order[at]).allocatedMb();
        }
        double mb = Math.min(wantedMb, leftMb);
        some.add(new Part(order[at], mb));
        wantedMb -= mb;
        leftMb -= mb;
      }
      parts.add(some);
      alignedTo += aligned && !host.isSample() && !donor.isSample() ? 1 : 0;
    }
  }

  /** Whether only the donor saw the live set, and in a part of a JVM's life that both cover. */
  boolean revealsLiveSet() {
    return alignedTo > 0 && donor.showsLiveSet() && !host.showsLiveSet();
  }

  /** Beyond the part that both cover, the difference between the two stays. */
  Workload withLiveSet(Workload hosts, Workload donors) {
    Retention own = hosts.retention();
    var addedMb = new double[parts.size()];
    for (int i = 0; i < addedMb.length; i++) {
      List<Part> some = parts.get(i);
      addedMb[i] =
          i < alignedTo
              ? donors.retention().liveMb(some.get(some.size() - 1).step, 1) - own.liveMb(i, 1)
              : addedMb[i - 1];
    }
    return new Workload(hosts.application(), hosts.load(), own.plus(addedMb), hosts.residuals());
  }

  /** The host's live set and stalls stay. */
  Workload of(Workload hosts, Workload donors) {
    int count = parts.size();
    Retention other = donors.retention();
    var births = new double[CLASSES][count];
    var steps = new ArrayList<LoadProfile.Step>();
    var young = new ArrayList<CostResiduals.Young>();
    for (int i = 0; i < count; i++) {
      for (int k = 0; k < CLASSES; k++) {
        int lifetimeClass = k;
        births[k][i] = mean(i, step -> other.births(lifetimeClass, step));
      }
      LoadProfile.Step step = host.load().steps().get(i);
      double mb = step.allocatedMb();
      double large = mean(i, s -> donorStep(s).largeMb() / donorStep(s).allocatedMb());
      double direct = mean(i, s -> donorStep(s).directMb() / donorStep(s).allocatedMb());
      steps.add(new LoadProfile.Step(mb, mb * large, mb * direct, step.mutatorMs()));
      double modelMs = mean(i, s -> donors.residuals().at(s).modelMs());
      double tookMs = mean(i, s -> donors.residuals().at(s).tookMs());
      young.add(new CostResiduals.Young(modelMs, tookMs, hosts.residuals().at(i).stallMs()));
    }
    return new Workload(
        donors.application().inJvmOf(hosts.application()),
        host.load().withSteps(steps),
        hosts.retention().withBirths(births),
        donors.residuals().over(young));
  }

  private double mean(int hostStep, IntToDoubleFunction byDonorStep) {
    List<Part> some = parts.get(hostStep);
    return Samples.sum(some, part -> part.mb * byDonorStep.applyAsDouble(part.step))
        / Samples.sum(some, Part::mb);
  }

  private LoadProfile.Step donorStep(int step) {
    return donor.load().steps().get(step);
  }
}
