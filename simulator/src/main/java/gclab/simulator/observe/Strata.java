package gclab.simulator.observe;

import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.observe.LogBlocks.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sorts blocks into a few groups of like ones, and picks the most usual of each to stand for it.
 * Extreme and rare blocks stand for themselves, and an old collection or a failure is never merged
 * with blocks that lack one.
 */
final class Strata {
  private static final int GROUPS = (int) Constants.of("sample.groups");
  private static final int START_UP_BLOCKS =
      (int) Math.ceil(Constants.of("lifetime.window") / Constants.of("sample.block"));
  private static final int RARE = (int) Constants.of("sample.rare");
  private static final int SPLIT_ROUNDS = 4;
  private static final double MOST_MADE_UP = 0.25;

  /** What makes blocks alike. */
  private static final List<ToDoubleFunction<Block>> LIKENESS =
      List.of(
          block -> block.ranNanos / block.collections,
          block -> block.allocatedBytes / block.collections,
          block -> block.youngNanos / block.collections,
          block -> block.grownBytes / block.collections,
          block -> block.cycleNanos / block.collections,
          Strata::rate,
          block -> block.liveBytes,
          block -> block.requests,
          block -> block.fulls,
          block -> block.failures);

  /** The blocks that have the most of these are kept. */
  private static final List<ToDoubleFunction<Block>> EXTREMES =
      List.of(
          Strata::rate,
          block -> block.grownBytes,
          block -> (double) block.longestNanos,
          block -> (double) block.capacityBytes,
          block -> (double) block.youngCapacityBytes,
          block -> block.fulls + block.failures);

  /** Some blocks, and the measure in which they differ most. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Group(int[] members, int widest, double spread) {}

  /** By measure and block, over the mean of the blocks that have any. */
  private final double[][] amounts;

  /** The same on a scale where like factors count alike, and none at all is not infinitely far. */
  private final double[][] places;

  private Strata(List<Block> blocks) {
    amounts = new double[LIKENESS.size()][];
    places = new double[LIKENESS.size()][blocks.size()];
    for (int m = 0; m < amounts.length; m++) {
      amounts[m] = blocks.stream().mapToDouble(LIKENESS.get(m)).toArray();
      double sum = 0;
      int some = 0;
      for (double amount : amounts[m]) {
        sum += amount;
        some += amount > 0 ? 1 : 0;
      }
      for (int b = 0; b < blocks.size() && some > 0; b++) {
        amounts[m][b] *= some / sum;
        places[m][b] = Math.log(1 + amounts[m][b]);
      }
    }
  }

  /** By block, the one that stands for it. Those at the {@code keptNanos} stand for themselves. */
  static int[] standIns(List<Block> blocks, Stream<Long> keptNanos) {
    Set<Integer> kept = new TreeSet<>(List.of(blocks.size() - 1));
    IntStream.range(0, Math.min(START_UP_BLOCKS, blocks.size())).forEach(kept::add);
    keptNanos.forEach(nanos -> kept.add(most(blocks, block -> block.toNanos > nanos ? 1 : 0)));
    EXTREMES.forEach(measure -> kept.add(most(blocks, measure)));

    var strata = new Strata(blocks);
    Map<Integer, List<Integer>> byEvents =
        IntStream.range(0, blocks.size())
            .boxed()
            .filter(b -> !kept.contains(b))
            .collect(
                Collectors.groupingBy(
                    b -> events(blocks.get(b)), TreeMap::new, Collectors.toList()));
    var groups = new ArrayList<Group>();
    byEvents.values().stream()
        .filter(some -> some.size() > RARE)
        .forEach(some -> groups.add(strata.group(some.stream().mapToInt(b -> b))));
    for (int count = groups.size(); count > 0 && count < GROUPS; count++) {
      Group widest = Collections.max(groups, Comparator.comparingDouble(Group::spread));
      groups.removeIf(group -> group.members[0] == widest.members[0]);
      groups.addAll(strata.halves(widest));
    }

    int[] standIns = IntStream.range(0, blocks.size()).toArray();
    var owed = new double[LIKENESS.size()];
    groups.sort(Comparator.comparingInt(group -> group.members.length));
    for (Group group : groups) {
      int usual = strata.mostUsual(group.members, owed);
      for (int member : group.members) {
        standIns[member] = usual;
      }
    }
    return standIns;
  }

  private static double rate(Block block) {
    return block.ranNanos > 0 ? block.allocatedBytes / block.ranNanos : 0;
  }

  private static int events(Block block) {
    return (block.remarks > 0 ? 1 : 0)
        + (block.requests > 0 ? 2 : 0)
        + (block.fulls > 0 ? 4 : 0)
        + (block.failures > 0 ? 8 : 0);
  }

  /** The first block that has the most. */
  private static int most(List<Block> blocks, ToDoubleFunction<Block> measure) {
    int best = 0;
    double most = Double.NEGATIVE_INFINITY;
    for (int b = 0; b < blocks.size(); b++) {
      double amount = measure.applyAsDouble(blocks.get(b));
      best = amount > most ? b : best;
      most = Math.max(most, amount);
    }
    return best;
  }

  private Group group(IntStream blocks) {
    int[] members = blocks.toArray();
    var widest = new Group(members, 0, 0);
    for (int m = 0; m < places.length; m++) {
      double mean = mean(places[m], members);
      double spread = 0;
      for (int member : members) {
        spread += (places[m][member] - mean) * (places[m][member] - mean);
      }
      widest = spread > widest.spread ? new Group(members, m, spread) : widest;
    }
    return widest;
  }

  /** Starting from the middle of the range, a few blocks far out get a half of their own. */
  private List<Group> halves(Group group) {
    double[] place = places[group.widest];
    var range = IntStream.of(group.members).mapToDouble(b -> place[b]).summaryStatistics();
    if (range.getMax() - range.getMin() < 1e-9) {
      return List.of(new Group(group.members, 0, 0));
    }
    double border = (range.getMin() + range.getMax()) / 2;
    for (int round = 0; round < SPLIT_ROUNDS; round++) {
      var sums = new double[2];
      var counts = new int[2];
      for (int member : group.members) {
        int side = place[member] > border ? 1 : 0;
        sums[side] += place[member];
        counts[side]++;
      }
      border = (sums[0] / counts[0] + sums[1] / counts[1]) / 2;
    }
    double last = border;
    return List.of(
        group(IntStream.of(group.members).filter(b -> place[b] <= last)),
        group(IntStream.of(group.members).filter(b -> place[b] > last)));
  }

  /**
   * Nearest to the mean amounts, so that it gives about the group's sums.
   *
   * @param owed by measure, what the groups so far fall short of theirs; this one makes up for it
   */
  private int mostUsual(int[] members, double[] owed) {
    var distances = new double[members.length];
    for (int m = 0; m < places.length; m++) {
      double mean = mean(amounts[m], members);
      double usual =
          Math.log(
              1
                  + mean
                  + Samples.clamp(
                      owed[m] / members.length, -MOST_MADE_UP * mean, MOST_MADE_UP * mean));
      for (int i = 0; i < members.length; i++) {
        distances[i] += (places[m][members[i]] - usual) * (places[m][members[i]] - usual);
      }
    }
    int best = 0;
    for (int i = 1; i < members.length; i++) {
      best = distances[i] < distances[best] ? i : best;
    }
    for (int m = 0; m < owed.length; m++) {
      owed[m] += members.length * (mean(amounts[m], members) - amounts[m][members[best]]);
    }
    return members[best];
  }

  private static double mean(double[] values, int[] members) {
    double sum = 0;
    for (int member : members) {
      sum += values[member];
    }
    return sum / members.length;
  }
}
