package gclab.simulator.collector.g1;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.Lifetimes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** G1's old regions, in groups that were filled together and so hold alike shares of garbage. */
final class G1OldRegions {
  /** Groups are merged to about this many, so that marking stays cheap. */
  private static final int GROUPS = 32;

  private static final double NEGLIGIBLE_MB = 1e-6;

  private static final double SETTLED_SHARE = Constants.of("g1.settledShare");

  /** Regions and their live data. */
  record Evacuation(double regionsMb, double liveMb) {
    static final Evacuation NONE = new Evacuation(0, 0);
  }

  private static final class Group {
    final Cohort data = new Cohort();
    double sizeMb;
    double agedToMb;
    double markedMb;
    boolean marked;

    double liveShare() {
      return markedMb / sizeMb;
    }
  }

  private final ResolvedJvm jvm;
  private final Lifetimes lifetimes;
  private final double wasteShare;
  private final double clumps;
  private final List<Group> groups = new ArrayList<>();

  /** Worth collecting, the most garbage first. */
  private final List<Group> candidates = new ArrayList<>();

  private final double[] surviving = new double[Cohort.CLASSES];
  private double survivingOverMb = Double.NaN;
  private double usedMb;
  private double retainedMb;
  private double leastPerPauseMb;

  G1OldRegions(ResolvedJvm jvm, Lifetimes lifetimes, double clumpsFactor) {
    wasteShare = jvm.share("G1HeapWastePercent");
    clumps = clumpsFactor * Constants.of("g1.clumpsPerRegion");
    this.jvm = jvm;
    this.lifetimes = lifetimes;
  }

  double usedMb() {
    return usedMb + retainedMb;
  }

  /** Takes the garbage in regions that failed to evacuate, and frees that of the pause before. */
  void retain(double mb) {
    retainedMb = mb;
  }

  /** Adds regions that hold this data, and garbage in the rest. */
  void add(Cohort data, double sizeMb, double clockMb) {
    if (sizeMb < NEGLIGIBLE_MB) {
      return;
    }
    Group last = groups.isEmpty() ? null : groups.get(groups.size() - 1);
    boolean sparse = data.liveMb() < 0.5 * sizeMb;
    if (last == null
        || last.marked
        || sparse
        || last.sizeMb >= Math.max(jvm.regionMb(), usedMb / GROUPS)) {
      last = new Group();
      last.agedToMb = clockMb;
      groups.add(last);
    }
    age(last, clockMb);
    last.data.add(data, 1);
    last.sizeMb += sizeMb;
    usedMb += sizeMb;
  }

  /** After a full collection, or at the start of a replay in mid-life. */
  void reset(double liveMb, double garbageMb, double clockMb) {
    groups.clear();
    candidates.clear();
    usedMb = 0;
    retainedMb = 0;
    double settledMb = SETTLED_SHARE * liveMb;
    add(Cohort.of(Cohort.PERMANENT, settledMb), settledMb, clockMb);
    add(Cohort.of(Cohort.LONG, liveMb - settledMb), liveMb - settledMb + garbageMb, clockMb);
  }

  /**
   * Takes marking's snapshot. The groups' own decay says where the garbage is, and the workload how
   * much there is.
   */
  void snapshot(double liveMb, double clockMb) {
    merge(clockMb);
    double decayedMb = 0;
    for (Group group : groups) {
      age(group, clockMb);
      group.markedMb = Math.min(group.sizeMb, group.data.liveMb());
      group.marked = true;
      decayedMb += group.markedMb;
    }
    double targetMb = Math.min(liveMb, usedMb);
    for (Group group : groups) {
      double garbageMb = group.sizeMb - group.markedMb;
      group.markedMb =
          targetMb <= decayedMb
              ? group.markedMb * targetMb / Math.max(1e-9, decayedMb)
              : group.sizeMb
                  - garbageMb * (usedMb - targetMb) / Math.max(NEGLIGIBLE_MB, usedMb - decayedMb);
    }
  }

  /** Frees the regions that marking found empty. The sparser a group, the more of them it has. */
  void freeEmpty() {
    for (Group group : groups) {
      if (group.marked) {
        double emptyMb =
            0.999 * group.sizeMb * Math.pow(Math.max(0, 1 - group.liveShare()), clumps);
        double freedMb = Math.min(group.sizeMb - group.markedMb, emptyMb);
        group.sizeMb -= freedMb;
        usedMb = Math.max(0, usedMb - freedMb);
      }
    }
    groups.removeIf(group -> group.sizeMb < NEGLIGIBLE_MB);
  }

  /** Ends marking. From JDK 17 the least rewarding regions are dropped, though never all. */
  void chooseCandidates(double capacityMb) {
    double liveLimit = jvm.share("G1MixedGCLiveThresholdPercent");
    candidates.clear();
    for (Group group : groups) {
      group.marked &= group.liveShare() < liveLimit;
      if (group.marked) {
        candidates.add(group);
      }
    }
    candidates.sort(Comparator.comparingDouble(Group::liveShare));
    if (jvm.has(JdkTrait.G1_PRUNES_CANDIDATES)) {
      prune(wasteShare * capacityMb, leastPerPauseMb());
    }
    leastPerPauseMb = leastPerPauseMb();
  }

  private void prune(double wasteMb, double keptMb) {
    double spareMb = candidatesMb() - keptMb;
    while (spareMb > NEGLIGIBLE_MB && wasteMb > NEGLIGIBLE_MB && !candidates.isEmpty()) {
      Group last = candidates.remove(candidates.size() - 1);
      double garbageShare = Math.max(NEGLIGIBLE_MB, 1 - last.liveShare());
      double droppedMb = Math.min(Math.min(spareMb, last.sizeMb), wasteMb / garbageShare);
      if (last.sizeMb - droppedMb > NEGLIGIBLE_MB) {
        candidates.add(split(last, last.sizeMb - droppedMb));
      }
      last.marked = false;
      spareMb -= droppedMb;
      wasteMb -= droppedMb * garbageShare;
    }
  }

  /** Moves part of a group into a marked one of its own. */
  private Group split(Group group, double sizeMb) {
    double share = sizeMb / group.sizeMb;
    var part = new Group();
    part.data.add(group.data, share);
    part.sizeMb = sizeMb;
    part.markedMb = share * group.markedMb;
    part.agedToMb = group.agedToMb;
    part.marked = true;
    group.data.scale(1 - share);
    group.sizeMb -= sizeMb;
    group.markedMb -= part.markedMb;
    groups.add(0, part);
    return part;
  }

  private double leastPerPauseMb() {
    double pauses = Math.max(1, jvm.number("G1MixedGCCountTarget"));
    return Math.ceil(candidatesMb() / jvm.regionMb() / pauses) * jvm.regionMb();
  }

  boolean worthCollecting(double capacityMb) {
    if (jvm.has(JdkTrait.G1_PRUNES_CANDIDATES)) {
      return !candidates.isEmpty();
    }
    return Samples.sum(candidates, group -> group.sizeMb - group.markedMb)
        > wasteShare * capacityMb;
  }

  void dropCandidates() {
    groups.forEach(group -> group.marked = false);
    candidates.clear();
  }

  /** The least that the next mixed pause must take. */
  Evacuation least() {
    double regionsMb = 0;
    double liveMb = 0;
    for (int i = 0; i < candidates.size() && regionsMb < leastPerPauseMb; i++) {
      double takenMb = Math.min(candidates.get(i).sizeMb, leastPerPauseMb - regionsMb);
      regionsMb += takenMb;
      liveMb += takenMb * candidates.get(i).liveShare();
    }
    return new Evacuation(regionsMb, liveMb);
  }

  /**
   * Takes a mixed pause's regions, and puts their live data in new ones.
   *
   * @param predictedMs for regions and their live data
   */
  Evacuation evacuate(
      double capacityMb, double spareMs, DoubleBinaryOperator predictedMs, double clockMb) {
    double regionMb = jvm.regionMb();
    double mostMb =
        Math.max(1, Math.ceil(jvm.share("G1OldCSetRegionThresholdPercent") * capacityMb / regionMb))
            * regionMb;
    mostMb = jvm.has(JdkTrait.G1_PRUNES_CANDIDATES) ? Math.max(mostMb, leastPerPauseMb) : mostMb;
    var moved = new Cohort();
    double regionsMb = 0;
    double liveMb = 0;
    while (worthCollecting(capacityMb)) {
      Group group = candidates.get(0);
      double affordableMb =
          (spareMs - predictedMs.applyAsDouble(regionsMb, liveMb))
              / predictedMs.applyAsDouble(1, group.liveShare());
      double wantedMb = Math.max(affordableMb, leastPerPauseMb - regionsMb);
      double takenMb = Math.min(Math.min(group.sizeMb, mostMb - regionsMb), wantedMb);
      if (takenMb < Math.min(0.5 * regionMb, group.sizeMb) || regionsMb >= mostMb) {
        break;
      }
      double share = takenMb / group.sizeMb;
      age(group, clockMb);
      moved.add(group.data, share);
      regionsMb += takenMb;
      liveMb += share * group.markedMb;
      group.data.scale(1 - share);
      group.markedMb *= 1 - share;
      group.sizeMb -= takenMb;
      if (group.sizeMb < NEGLIGIBLE_MB) {
        candidates.remove(0);
        groups.remove(group);
      }
    }
    usedMb = Math.max(0, usedMb - regionsMb);
    moved.scale(liveMb / Math.max(1e-9, moved.liveMb()));
    add(moved, liveMb, clockMb);
    return new Evacuation(regionsMb, liveMb);
  }

  private double candidatesMb() {
    return Samples.sum(candidates, group -> group.sizeMb);
  }

  /** Joins the groups that are most alike. */
  private void merge(double clockMb) {
    if (groups.size() <= 2 * GROUPS) {
      return;
    }
    groups.forEach(group -> age(group, clockMb));
    groups.sort(Comparator.comparingDouble(group -> group.data.liveMb() / group.sizeMb));
    for (int i = groups.size() - 1; i > 0; i--) {
      Group into = groups.get(i - 1);
      if (into.sizeMb + groups.get(i).sizeMb <= 2 * usedMb / GROUPS) {
        Group gone = groups.remove(i);
        into.data.add(gone.data, 1);
        into.sizeMb += gone.sizeMb;
      }
    }
  }

  private void age(Group group, double clockMb) {
    // Most groups were last aged together, at the previous marking.
    double ageMb = Math.max(0, clockMb - group.agedToMb);
    if (ageMb != survivingOverMb) {
      lifetimes.survivalOver(ageMb, surviving);
      survivingOverMb = ageMb;
    }
    group.data.age(surviving);
    group.agedToMb = clockMb;
  }
}
