package gclab.simulator.observe;

import static gclab.simulator.base.Samples.clamp;

import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.observe.LogBlocks.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Stratified sampling of blocks: it clusters them by bisecting k-means, and picks a representative
 * of each stratum. Extreme and rare blocks represent themselves, and a block with an old collection
 * or a failure never shares a stratum with one that has none.
 */
final class Strata {
  private static final int GROUPS = (int) Constants.of("sample.groups");
  private static final int START_UP_BLOCKS =
      (int) Math.ceil(Constants.of("lifetime.window") / Constants.of("sample.block"));
  private static final int RARE = (int) Constants.of("sample.rare");
  private static final int SPLIT_ROUNDS = 4;
  private static final double MOST_MADE_UP = 0.25;

  /** What makes blocks alike. */
  private static final List<ToDoubleFunction<Block>> FEATURES =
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
  private record Stratum(List<Integer> members, int widest, double spread) {}

  /** By measure and block, over the mean of the blocks that have any. */
  private final double[][] amounts;

  /** The same on a scale where like factors count alike, and none at all is not infinitely far. */
  private final double[][] logAmounts;

  private Strata(List<Block> blocks) {
    amounts = new double[FEATURES.size()][];
    logAmounts = new double[FEATURES.size()][];
    for (int m = 0; m < amounts.length; m++) {
      double[] raw = blocks.stream().mapToDouble(FEATURES.get(m)).toArray();
      double mean = DoubleStream.of(raw).filter(amount -> amount > 0).average().orElse(1);
      amounts[m] = DoubleStream.of(raw).map(amount -> amount / mean).toArray();
      logAmounts[m] = DoubleStream.of(amounts[m]).map(Math::log1p).toArray();
    }
  }

  /** By block, the one that stands for it. Those at the {@code keptNanos} stand for themselves. */
  static int[] representatives(List<Block> blocks, Stream<Long> keptNanos) {
    Set<Integer> kept = new TreeSet<>(List.of(blocks.size() - 1));
    IntStream.range(0, Math.min(START_UP_BLOCKS, blocks.size())).forEach(kept::add);
    keptNanos.forEach(nanos -> kept.add(most(blocks, block -> block.toNanos > nanos ? 1 : 0)));
    EXTREMES.forEach(measure -> kept.add(most(blocks, measure)));
    var sampler = new Strata(blocks);
    var byEvents = new TreeMap<Integer, List<Integer>>();
    for (int b = 0; b < blocks.size(); b++) {
      if (!kept.contains(b)) {
        byEvents.computeIfAbsent(events(blocks.get(b)), any -> new ArrayList<>()).add(b);
      }
    }
    byEvents.values().removeIf(some -> some.size() <= RARE);
    var strata = new ArrayList<>(byEvents.values().stream().map(sampler::stratum).toList());
    for (int count = strata.size(); count > 0 && count < GROUPS; count++) {
      Stratum widest = Collections.max(strata, Comparator.comparingDouble(Stratum::spread));
      strata.remove(widest);
      strata.addAll(sampler.halves(widest));
    }
    int[] representatives = IntStream.range(0, blocks.size()).toArray();
    var owed = new double[FEATURES.size()];
    strata.sort(Comparator.comparingInt(stratum -> stratum.members.size()));
    for (Stratum stratum : strata) {
      int usual = sampler.representative(stratum.members, owed);
      stratum.members.forEach(member -> representatives[member] = usual);
    }
    return representatives;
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
    return least(blocks.size(), b -> -measure.applyAsDouble(blocks.get(b)));
  }

  private static int least(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count)
        .reduce((a, b) -> value.applyAsDouble(b) < value.applyAsDouble(a) ? b : a)
        .orElseThrow();
  }

  private Stratum stratum(List<Integer> members) {
    var spreads = new double[logAmounts.length];
    for (int m = 0; m < logAmounts.length; m++) {
      double[] position = logAmounts[m];
      double mean = mean(position, members);
      spreads[m] = Samples.sum(members, b -> Math.pow(position[b] - mean, 2));
    }
    int widest = least(spreads.length, m -> -spreads[m]);
    return new Stratum(members, widest, spreads[widest]);
  }

  /** Starting from the middle of the range, a few blocks far out get a half of their own. */
  private List<Stratum> halves(Stratum stratum) {
    double[] position = logAmounts[stratum.widest];
    var range = stratum.members.stream().mapToDouble(b -> position[b]).summaryStatistics();
    if (range.getMax() - range.getMin() < 1e-9) {
      return List.of(new Stratum(stratum.members, 0, 0));
    }
    List<List<Integer>> sides = split(stratum, (range.getMin() + range.getMax()) / 2);
    for (int round = 0; round < SPLIT_ROUNDS; round++) {
      sides = split(stratum, (mean(position, sides.get(0)) + mean(position, sides.get(1))) / 2);
    }
    return sides.stream().map(this::stratum).toList();
  }

  private List<List<Integer>> split(Stratum stratum, double border) {
    double[] position = logAmounts[stratum.widest];
    return List.of(
        stratum.members.stream().filter(b -> position[b] <= border).toList(),
        stratum.members.stream().filter(b -> position[b] > border).toList());
  }

  /**
   * Nearest to the mean amounts, so that it gives about the stratum's sums.
   *
   * @param owed by measure, what the strata so far fall short of theirs; this one makes up for it
   */
  private int representative(List<Integer> members, double[] owed) {
    var distances = new double[members.size()];
    for (int m = 0; m < logAmounts.length; m++) {
      double mean = mean(amounts[m], members);
      double madeUp = clamp(owed[m] / members.size(), -MOST_MADE_UP * mean, MOST_MADE_UP * mean);
      for (int i = 0; i < distances.length; i++) {
        distances[i] += Math.pow(logAmounts[m][members.get(i)] - Math.log1p(mean + madeUp), 2);
      }
    }
    int best = members.get(least(distances.length, i -> distances[i]));
    for (int m = 0; m < owed.length; m++) {
      owed[m] += members.size() * (mean(amounts[m], members) - amounts[m][best]);
    }
    return best;
  }

  private static double mean(double[] values, List<Integer> members) {
    return Samples.sum(members, b -> values[b]) / members.size();
  }
}
