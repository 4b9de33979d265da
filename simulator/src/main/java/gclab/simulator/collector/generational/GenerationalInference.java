package gclab.simulator.collector.generational;

import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.observe.LoggedSizes.afterMb;
import static gclab.simulator.observe.LoggedSizes.beforeMb;
import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.Inference;
import gclab.simulator.observe.LoggedSizes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the plainest flags under which the generations would have had their logged sizes. */
public class GenerationalInference extends Inference {
  private static final double TOLERANCE = Constants.of("infer.sizeTolerance");

  /**
   * The committed generations after a collection.
   *
   * @param sizedByMb the old one at the latest full collection; zero before the first, and NaN if
   *     that is not in the log
   */
  protected record Layout(double youngMb, double oldMb, double sizedByMb) {}

  /** A collection, and the eden that it left; zero where nothing filled it. */
  protected record Filled(Pause pause, double edenMb) {
    /** The occupied survivor space, which the logged capacity includes; NaN if it is not known. */
    public double survivorMb() {
      double capacityMb = capacityMb(pause, Space.YOUNG);
      return 2.1 * edenMb >= capacityMb && capacityMb > 0
          ? Math.max(0, capacityMb - edenMb)
          : Double.NaN;
    }
  }

  protected final List<Filled> collections = new ArrayList<>();
  private @Nullable List<Layout> layouts;

  public GenerationalInference(Run run, FlagLine known, Machine machine) {
    super(run, known, machine);
    List<Pause> pauses =
        run.pauses().stream()
            .filter(pause -> pause.kind().collectsYoung() && capacityMb(pause, Space.HEAP) > 0)
            .toList();
    for (int i = 0; i < pauses.size(); i++) {
      Pause pause = pauses.get(i);
      double edenMb = capacityMb(pause, Space.EDEN);
      if (edenMb == 0
          && i + 1 < pauses.size()
          && !isGapBetween(pause, pauses.get(i + 1))
          && fillsEden(pauses.get(i + 1), pauses.get(Math.min(i + 2, pauses.size() - 1)))) {
        Pause next = pauses.get(i + 1);
        Space space = next.space(Space.YOUNG).isPresent() ? Space.YOUNG : Space.HEAP;
        boolean emptied = pause.kind() == PauseKind.FULL && space == Space.YOUNG;
        edenMb = beforeMb(next, space) - (emptied ? 0 : afterMb(pause, space));
      }
      collections.add(new Filled(pause, Math.max(0, edenMb)));
    }
  }

  private boolean isGapBetween(Pause earlier, Pause later) {
    return run.timeline().stretchAt(earlier.startNanos())
        != run.timeline().stretchAt(later.startNanos());
  }

  /** Whether a full eden is what usually starts such a pause. */
  protected boolean fillsEden(Pause pause, Pause next) {
    return pause.kind() == PauseKind.YOUNG
        && (pause.cause().type() == Cause.Type.ALLOCATION
            || (pause.cause().type() == Cause.Type.UNSTATED && next.kind() != PauseKind.FULL));
  }

  /** Eden over one survivor space; eden is as large as what filled it most often. */
  protected final long survivorRatio(long usual) {
    double[] shares =
        collections.stream()
            .mapToDouble(filled -> filled.survivorMb() / capacityMb(filled.pause, Space.YOUNG))
            .filter(Double::isFinite)
            .toArray();
    return shares.length < 3
        ? known.number("SurvivorRatio").orElse(usual)
        : Math.max(1, Math.round(1 / Math.max(1e-4, Samples.quantile(shares, 0.25, 0)) - 1));
  }

  /** The empty survivor space after each collection, which no logged capacity includes. */
  protected IntToDoubleFunction toSpaceMb() {
    long ratio = survivorRatio(8);
    return i -> capacityMb(collections.get(i).pause, Space.YOUNG) / (ratio + 1);
  }

  /** The young generation that this JVM would have beside that old one. */
  protected double youngMb(ResolvedJvm jvm, Layout layout) {
    double wantedMb = Math.max(jvm.young().initialMb(), layout.sizedByMb / jvm.number("NewRatio"));
    return jvm.young().clamp(Double.isNaN(wantedMb) ? layout.youngMb : wantedMb);
  }

  /** Infers what the sizes of the survivor spaces show. */
  protected void survivors() {
    if (survivorRatio(8) != jvm().number("SurvivorRatio")) {
      add(Flag.of("SurvivorRatio", survivorRatio(8)));
    }
  }

  private List<Layout> layouts() {
    if (layouts != null) {
      return layouts;
    }
    layouts = new ArrayList<>();
    IntToDoubleFunction toSpaceMb = toSpaceMb();
    double sizedByMb = LoggedSizes.fromStart(run) ? 0 : Double.NaN;
    for (int i = 0; i < collections.size(); i++) {
      Pause pause = collections.get(i).pause;
      double loggedMb = capacityMb(pause, Space.YOUNG);
      double toMb = toSpaceMb.applyAsDouble(i);
      if (loggedMb == 0) {
        // Of heap totals, sweeps and arrays disturb some fills, so the usual one nearby counts.
        DoubleStream near =
            collections.subList(i, Math.min(collections.size(), i + 7)).stream()
                .mapToDouble(Filled::edenMb);
        toMb = Samples.quantile(near.filter(mb -> mb > 0), 0.6, 0) / 8;
        loggedMb = 9 * toMb;
      }
      double oldMb =
          capacityMb(pause, Space.OLD) > 0
              ? capacityMb(pause, Space.OLD)
              : capacityMb(pause, Space.HEAP) - loggedMb;
      sizedByMb =
          pause.kind() == PauseKind.FULL
              ? oldMb
              : i > 0 && isGapBetween(collections.get(i - 1).pause, pause) ? Double.NaN : sizedByMb;
      if (loggedMb > 0 && oldMb > 0) {
        layouts.add(new Layout(loggedMb + toMb, oldMb, sizedByMb));
      }
    }
    return layouts;
  }

  protected final boolean oldResizes() {
    return layouts().stream().anyMatch(layout -> !close(layout.oldMb, layouts().get(0).oldMb));
  }

  @Override
  protected final double[] committedMb() {
    return layouts().stream().mapToDouble(layout -> layout.youngMb + layout.oldMb).toArray();
  }

  @Override
  protected final double largestHeapMb() {
    double spacesMb = showsYoung() ? youngMb(1) + oldMb() : super.largestHeapMb();
    return Math.max(largestMb(Space.HEAP), spacesMb);
  }

  private double largestMb(Space space) {
    return Samples.max(collections, filled -> capacityMb(filled.pause, space));
  }

  private boolean showsYoung() {
    return collections.stream().anyMatch(filled -> capacityMb(filled.pause, Space.YOUNG) > 0);
  }

  /** At a quantile; the ends leave out the estimates that are most off. */
  private double youngMb(double quantile) {
    double[] sizes = layouts().stream().mapToDouble(Layout::youngMb).toArray();
    double trim = showsYoung() ? 0.01 : 0.03;
    double mb = Samples.quantile(sizes, clamp(quantile, trim, 1 - trim), 0);
    return quantile == 1 ? Math.max(largestMb(Space.YOUNG), mb) : mb;
  }

  private double oldMb() {
    return Samples.max(layouts(), Layout::oldMb);
  }

  @Override
  protected void stated() {
    if (run.jvm().has(Jvm.Feature.PAR_NEW) && !jvm().parNew()) {
      add(Flag.of("UseParNewGC", true));
    } else if (run.jvm().has(Jvm.Feature.SERIAL_OLD)
        && jvm().collector() == Collector.PARALLEL
        && run.jvm().format() == Jvm.Format.LEGACY) {
      add(Flag.of("UseParallelOldGC", false));
    }
  }

  @Override
  protected final void suggested() {
    if (!layouts().isEmpty()) {
      inferred = plainest(candidates());
      survivors();
    }
  }

  /** From the plainest to the most particular. */
  private List<FlagLine> candidates() {
    double mostMb =
        close(jvm().heap().maxMb(), youngMb(1) + oldMb()) && showsYoung()
            ? jvm().heap().maxMb() - oldMb()
            : youngMb(1);
    Flag most = size("-XX:MaxNewSize=", mostMb);
    Flag least = size("-XX:NewSize=", Math.min(youngMb(0), mostMb));
    List<Layout> resized = layouts().stream().filter(layout -> layout.sizedByMb > 0).toList();
    double usual = Samples.median(resized, it -> it.sizedByMb / it.youngMb, oldMb() / mostMb);
    Flag ratio = Flag.of("NewRatio", Math.max(1, Math.round(usual)));
    List<FlagLine> sizes =
        List.of(
            FlagLine.EMPTY,
            FlagLine.of(size("-Xmn", mostMb)),
            FlagLine.of(ratio),
            FlagLine.of(most),
            FlagLine.of(least),
            FlagLine.of(least, most),
            FlagLine.of(most, ratio),
            FlagLine.of(least, most, ratio),
            FlagLine.of(size("-XX:NewSize=", Math.min(youngMb(0.4), mostMb)), most, ratio));
    // Without -Xms a heap can shrink below where it began.
    FlagLine unpinned = inferred.without("InitialHeapSize");
    if (inferred.has("InitialHeapSize") && LoggedSizes.fromStart(run)) {
      unpinned = unpinned.plus(size("-XX:InitialHeapSize=", jvm().heap().initialMb()));
    }
    return Stream.of(inferred, run.jvm().minHeapBytes().isPresent() ? inferred : unpinned)
        .distinct()
        .flatMap(heap -> sizes.stream().filter(more -> allows(heap, more)).map(heap::plus))
        .toList();
  }

  private FlagLine plainest(List<FlagLine> candidates) {
    double[] errors = candidates.stream().mapToDouble(this::error).toArray();
    double least = DoubleStream.of(errors).min().orElse(0);
    return IntStream.range(0, errors.length)
        .filter(i -> errors[i] <= least + tolerance())
        .mapToObj(candidates::get)
        .findFirst()
        .orElse(inferred);
  }

  /** How far sizes may be off, on a log scale, before another flag is called for. */
  protected double tolerance() {
    return showsYoung() ? TOLERANCE : 3 * TOLERANCE;
  }

  private double error(FlagLine flags) {
    ResolvedJvm jvm = Ergonomics.apply(flags.plus(known), machine);
    double error =
        layouts().stream()
            .mapToDouble(layout -> Samples.apart(youngMb(jvm, layout), layout.youngMb))
            .average()
            .orElse(0);
    // Where both generations were seen at their largest, the boundary is where they say.
    double oldError = Math.log(oldMb() / jvm.old().maxMb());
    boolean filled = jvm.heap().maxMb() < (1 + tolerance()) * (youngMb(1) + oldMb());
    return error
        + (filled
            ? Math.abs(oldError) + Samples.apart(youngMb(1), jvm.young().maxMb())
            : Math.max(0, oldError));
  }
}
