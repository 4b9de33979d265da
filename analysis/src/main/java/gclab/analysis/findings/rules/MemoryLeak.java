package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.DAY;
import static gclab.parser.internal.Units.HOUR;
import static gclab.parser.internal.Units.MB;
import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.duration;
import static gclab.parser.internal.Units.size;

import gclab.analysis.findings.LeakTrend;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.intent.Intent;
import gclab.analysis.stats.LiveSet;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The floor after old collections keeps rising. */
final class MemoryLeak {
  static final String TELL_APART =
      "So early in a run, a leak and a job that loads its data look the same. In the larger heap, a job's live data levels off or the job ends; a leak fills that heap too, and a heap dump then shows what holds the data.";

  /** An application that keeps this much of what it allocates is loading data. */
  private static final double LOADING = 0.2;

  /** G1 leaves regions alone until they hold 15% garbage, so its floor drifts by that alone. */
  private static final double LEAST_GROWTH_UNDER_G1 = 0.1;

  private static final double LEAST_GROWTH = 0.03;
  private static final double FULL = 0.95;

  /** The last floor over the highest in the first two thirds of the log. */
  private static final double STILL_CLIMBING = 1.15;

  /** With no more than these, a fit can miss a rise even in a JVM that is warm. */
  private static final int FEW_FLOORS = 8;

  private final RuleContext context;
  private final Optional<RisingTrend> rise;
  final Optional<LeakTrend> trend;
  private final boolean ranOut;

  MemoryLeak(RuleContext context) {
    this.context = context;
    Optional<OutOfMemoryTrace> full = context.outOfMemory.filter(OutOfMemoryTrace::ofHeap);
    ranOut = full.isPresent();
    long untilNanos = ranOut ? full.get().first().endNanos() : Long.MAX_VALUE;
    boolean drifts = context.uses(Collector.G1) && floorsAreBounds();
    double least =
        context.limits.committedBytes() * (drifts ? LEAST_GROWTH_UNDER_G1 : LEAST_GROWTH);
    // Every young JVM's floor rises; while it is low, that is not worth a finding.
    rise =
        RisingTrend.in(
                context,
                floor -> floor.atNanos() <= untilNanos ? floor.bytes() : 0,
                Math.max(4 * MB, least))
            .filter(it -> !isLoading(it) && (ranOut || isStillRising(it)))
            .filter(it -> it.afterWarmUp() || it.last().bytes() >= context.limits.oldBytes() / 4);
    trend = rise.filter(it -> context.hasClock() && it.nanos() > 0).map(this::trendOf);
  }

  /** Whether some floors are only upper bounds of the live set. */
  private boolean floorsAreBounds() {
    return !context.floors().stream().allMatch(LiveSet.Floor::isExact);
  }

  private boolean isLoading(RisingTrend found) {
    // A JVM that dies in its first minute, holding that much, never had room for its data.
    boolean neverFitted =
        ranOut
            && context.atStartUp(found.last().event())
            && found.last().bytes() >= LOADING / 2 * found.last().work();
    return !found.afterWarmUp()
        && RisingTrend.countsBytes(context)
        && (neverFitted || found.byWork().slope() >= LOADING);
  }

  /** A leak brings old collections ever closer together, and keeps every later pause above it. */
  private boolean isStillRising(RisingTrend found) {
    PauseSet young = context.pauses.young;
    Pause latest = young.isEmpty() ? null : young.get(young.size() - 1);
    if (latest == null || latest.startNanos() < found.last().atNanos()) {
      return true;
    }
    double beyond = Occupancy.share(latest.endNanos() - found.last().atNanos(), found.nanos());
    double due = found.last().bytes() + beyond * (found.last().bytes() - found.first().bytes()) / 4;
    return beyond <= 1 && Occupancy.afterBytes(latest, Space.HEAP) >= 0.9 * due;
  }

  /** Its rate is that between the two stated floors, so that growth, rate and time left agree. */
  private LeakTrend trendOf(RisingTrend found) {
    TheilSenLine fit = found.byTime();
    double rate = found.bytesPerSecond();
    double low = Math.min(rate, fit.lowSlope());
    double high = Math.max(rate, fit.highSlope());
    long limit = context.limits.oldBytes();
    double left = (double) (limit - found.last().bytes()) * SECOND;
    var forecast =
        new LeakTrend.Forecast(
            limit, (long) (left / rate), (long) (left / high), (long) (left / low));
    boolean foreseeable = !ranOut && found.last().bytes() < FULL * limit && low > 0;
    var span = new Span(found.first().atNanos(), found.last().atNanos());
    double start = (double) found.first().bytes();
    return new LeakTrend(
        span, start, rate, low, high, Optional.of(forecast).filter(any -> foreseeable));
  }

  /** Zero if the log does not show the limit. */
  private double filled(RisingTrend found) {
    return Occupancy.share(found.last().bytes(), context.limits.oldMaxBytes().orElse(0));
  }

  private Severity severity(RisingTrend found) {
    long leftNanos =
        trend.flatMap(LeakTrend::untilFull).map(LeakTrend.Forecast::nanos).orElse(Long.MAX_VALUE);
    if (ranOut
        || filled(found) >= 0.9
        || (found.afterWarmUp() && filled(found) > 0.5 && leftNanos < DAY)) {
      return Severity.CRITICAL;
    }
    boolean marked = found.hasGrownByHalf() || leftNanos < 7 * DAY;
    // The floors of ZGC and Shenandoah may hold all that was allocated during a cycle, often more
    // than is live.
    return filled(found) > (context.isPauseless() && floorsAreBounds() ? 0.8 : 0.5)
            || (found.isLasting() && marked)
        ? Severity.WARNING
        : Severity.INFO;
  }

  RuleResult check() {
    if (rise.isEmpty()) {
      return context.floors().size() < RisingTrend.FEWEST_POINTS
          ? Missing.oldCollections(context, RisingTrend.FEWEST_POINTS)
          : uncheckedIfStillRising();
    }
    RisingTrend found = rise.get();
    Severity severity = severity(found);
    boolean early =
        !found.afterWarmUp() && (!ranOut || found.last().atNanos() < LiveSet.WARM_UP_NANOS);
    boolean brief =
        found.nanos() < HOUR && context.shareOfRun(found.nanos()) <= HeapSpike.LONGEST_SHARE;
    Optional<HeapSpike> spike =
        severity.isAlarm() && brief ? HeapSpike.of(context) : Optional.empty();
    String kind = context.onlyBoundsLiveSet() ? "Likely memory leak: " : "Memory leak: ";
    Remedy remedy = heapDumps(found);
    String doubt = "";
    if (!severity.isAlarm()) {
      kind = "";
      doubt =
          early
              ? "So early in a run it could be data that is still being loaded."
              : "It could also be load that rose with the time of day; a longer log will tell.";
      remedy =
          Remedies.investigate(
              "Nothing needs changing yet. Analyze a longer log: a cache or the day's load levels off, and a leak does not.");
    } else if (spike.isPresent()) {
      kind = "One burst of work filled the heap: ";
      remedy = spike.get().remedy(context);
    } else if (early) {
      kind = "A memory leak, or data still being loaded: ";
      remedy = Remedies.largerHeap(context, TELL_APART);
    }
    String grew = context.onlyBoundsLiveSet() ? "heap use after cycles grew " : "live data grew ";
    FindingBuilder finding =
        new FindingBuilder(severity, StringUtils.capitalize(kind + grew + found.describe(context)));
    String space = HeapLimits.hasRegions(context.jvm()) ? "heap" : "old generation";
    found
        .addEvidence(context, finding)
        .summary(
            "What old collections leave behind keeps rising" + trend.map(this::rate).orElse("."))
        .summaryIf(filled(found) >= FULL, "The " + space + " is full.");
    trend.flatMap(LeakTrend::untilFull).ifPresent(forecast -> describe(forecast, finding));
    PauseSet fulls = context.fulls(FullTrigger.ALLOCATION);
    return finding
        .summary(doubt)
        .share("Confidence in the rise", Math.min(0.999, found.confidence()))
        .stopped(fulls.where(full -> full.endNanos() > found.first().atNanos()).totalNanos())
        .explainsOthers(ranOut || found.last().bytes() >= 0.7 * context.limits.oldBytes())
        .mechanism(
            "An old collection leaves only what the application can still reach. When that grows with the work done, something keeps references that it never drops, such as a map, queue, listener list or unbounded cache.")
        .remedy(remedy);
  }

  /** A floor that was still climbing when a short log ended rules no leak out. */
  private RuleResult uncheckedIfStillRising() {
    List<LiveSet.Floor> floors = context.floors();
    long[] bytes = floors.stream().mapToLong(LiveSet.Floor::bytes).toArray();
    int count = bytes.length;
    long last = bytes[count - 1];
    long earlier = Arrays.stream(bytes, 0, count * 2 / 3).max().orElseThrow();
    boolean climbing =
        last >= Math.max(earlier + 4.0 * MB, STILL_CLIMBING * earlier) && last >= 1.5 * bytes[0];
    boolean neverFalls =
        last >= Math.max((double) (bytes[count / 3] + MB), 1.02 * bytes[count / 3])
            && last > bytes[count - 3]
            && IntStream.range(count / 3 + 1, count).allMatch(i -> bytes[i] >= 0.99 * bytes[i - 1]);
    boolean isShort =
        count <= FEW_FLOORS || floors.get(count - 1).atNanos() - floors.get(0).atNanos() < HOUR;
    if (!isShort || !(climbing || neverFalls)) {
      return RuleResult.CLEAR;
    }
    String reason =
        "What old collections leave rose from %s to %s and had not levelled off, but the log is too short to tell a leak from warm-up."
            .formatted(size(bytes[0]), size(last));
    return context.onlyBoundsLiveSet() ? Missing.LIVE_SET : new Missing(reason, "a longer log");
  }

  private Remedy heapDumps(RisingTrend found) {
    String apart = context.hasClock() ? "about " + duration(found.nanos() / 2.0) : "far";
    String at = context.at(found.first().event());
    boolean late = context.hasClock() && context.shareOfRun(found.nanos()) < 0.25;
    return Remedies.investigate(
        "The fault is in the application; a larger heap only puts the failure off. Take two heap dumps (jcmd PID GC.heap_dump FILE), %s apart while the heap grows, and compare their largest retainers in Eclipse MAT. Each dump stops the application.%s"
            .formatted(
                apart, late ? " The growth set in" + at + ", so see what changed then." : ""),
        Intent.Setting.HEAP_DUMP_ON_ERROR);
  }

  private String rate(LeakTrend line) {
    return ", by %s an hour (likely range %s to %s)."
        .formatted(
            size(line.bytesPerSecond() * 3600),
            size(line.lowBytesPerSecond() * 3600),
            size(line.highBytesPerSecond() * 3600));
  }

  private void describe(LeakTrend.Forecast forecast, FindingBuilder finding) {
    String limit =
        size(forecast.limitBytes())
            + (context.limits.maxBytes().isPresent()
                ? " available to it"
                : " committed to it (the log does not state the maximum)");
    String range = duration(forecast.earliestNanos()) + " to " + duration(forecast.latestNanos());
    finding
        .nanos("Time until full", forecast.nanos())
        .summary(
            "At that rate it fills the %s %s after the last old collection (%s)."
                .formatted(limit, duration(forecast.nanos()), range));
  }
}
