package gclab.analysis.flags.internal;

import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Timeline;
import gclab.parser.internal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A JVM's command line, as far as its log and its user state it.
 *
 * @param stated may hold secrets
 */
public record CurrentLine(Run run, FlagLine stated) {
  /** JDK 8 logs these as if they had been typed. */
  private static final Set<String> ERGONOMIC =
      Set.of(
          "OldSize",
          "OldPLABSize",
          "UseCompressedClassPointers",
          "MinHeapDeltaBytes",
          "MarkStackSize",
          "CompressedClassSpaceSize",
          "UseFastUnorderedTimeStamps");

  /** Of a logged line only the JVM's options count: any other word is the application's. */
  public static CurrentLine of(Run run, FlagLine typed) {
    return new CurrentLine(
        run,
        FlagLine.of(run.jvm().flags().stream().filter(word -> word.startsWith("-X")).toList())
            .plus(typed));
  }

  public int jdk() {
    return run.jvm().jdk().orElse(stated.jdk().orElse(run.jvm().likelyJdk()));
  }

  /** The heap and GC flags, completed from what the log says of the JVM. */
  public FlagLine gcFlags() {
    Jvm jvm = run.jvm();
    var facts = new ArrayList<Flag>();
    // ParNew beside Serial's old generation has a switch of its own, which conflicts with Serial's.
    boolean parNew = jvm.uses(Collector.SERIAL) && jvm.has(Jvm.Feature.PAR_NEW);
    jvm.collector()
        .map(own -> parNew ? Flag.of("UseParNewGC", true) : Flag.selecting(own))
        .ifPresent(facts::add);
    if (jvm.has(Jvm.Feature.INCREMENTAL_CMS)) {
      facts.add(Flag.of("CMSIncrementalMode", true));
    }
    if (jvm.has(Jvm.Feature.GENERATIONAL) && jvm.uses(Collector.SHENANDOAH)) {
      facts.add(Flag.of("ShenandoahGCMode", "generational"));
    } else if (jvm.has(Jvm.Feature.GENERATIONAL)
        && !JdkTrait.ZGC_GENERATIONAL_BY_DEFAULT.in(jdk())) {
      facts.add(Flag.of("ZGenerational", true));
    }
    if (jvm.maxHeapBytes().isPresent() && jvm.initialHeapBytes().equals(jvm.maxHeapBytes())) {
      facts.add(Flag.size("-Xms", jvm.maxHeapBytes().getAsLong()));
    }
    jvm.maxHeapBytes().ifPresent(bytes -> facts.add(Flag.size("-Xmx", bytes)));
    softMaximum(jvm).ifPresent(facts::add);
    pauseGoal(jvm).ifPresent(facts::add);
    FlagLine given = chosen().filter(Flag::shapesGc);
    return Lines.inOrder(
        FlagLine.EMPTY.withFlags(facts).filter(flag -> !given.has(flag.name())).plus(given));
  }

  /** Without a default that JDK 8 logs as if typed, or a heap that a variable hides. */
  public FlagLine knownGcFlags() {
    return gcFlags()
        .filter(flag -> !flag.equals(Flag.of("UseCompressedOops", true)))
        .filter(flag -> !flag.hasPlaceholder() || flag.topic() == Flag.Topic.TUNING);
  }

  /** Whether the maximum heap is known. A logged command line without one has the default. */
  public boolean statesMaximum() {
    return run.jvm().maxHeapBytes().isPresent()
        || !run.jvm().flags().isEmpty()
        || stated.number("MaxHeapSize").isPresent();
  }

  /** Empty where the logged one is the JVM's own choice: the maximum, or nine tenths of it. */
  public static Optional<Flag> softMaximum(Jvm jvm) {
    long softBytes = jvm.softMaxHeapBytes().orElse(0);
    double share = (double) softBytes / (double) jvm.maxHeapBytes().orElse(0);
    boolean chosen = share > 0 && share < 0.99 && Math.abs(share - 0.9) > 0.01;
    return chosen ? Optional.of(Flag.size("-XX:SoftMaxHeapSize=", softBytes)) : Optional.empty();
  }

  /** Empty where the log states none, or G1's default. */
  public static Optional<Flag> pauseGoal(Jvm jvm) {
    long millis = jvm.pauseGoalNanos().orElse(0) / Units.MILLISECOND;
    boolean chosen = millis > 0 && millis != 200;
    return chosen ? Optional.of(Flag.of("MaxGCPauseMillis", millis)) : Optional.empty();
  }

  private FlagLine chosen() {
    return stated.filter(
        flag -> !(ERGONOMIC.contains(flag.name()) && run.jvm().flags().contains(flag.word())));
  }

  /** Whether another release has lost this collector, or warns of it. */
  public boolean loses(Collector collector, int toJdk) {
    var support = FlagTable.find(collector.flagName()).orElseThrow().support(toJdk);
    // A log of a collector that its release need not have comes from a vendor who adds it.
    boolean stays = collector != Collector.CMS && (support.takesEffect() || toJdk > jdk());
    return toJdk != jdk() && support != FlagInfo.Support.OK && !stays;
  }

  /** Whether a release takes a line. The logged update is known to take today's flags. */
  public boolean startsWith(FlagLine line, int toJdk) {
    String version = run.jvm().version().filter(any -> toJdk == jdk()).orElse("");
    FlagLine known = line.filter(flag -> !flag.hasPlaceholder());
    return FlagCheck.problems(known.withUpdate(FlagTable.parseUpdate(version)), toJdk).stream()
        .filter(problem -> problem.severity() == Problem.Severity.ERROR)
        .allMatch(
            error ->
                toJdk == jdk()
                    && error.kind() != Problem.Kind.CONFLICTING
                    && gcFlags().words().contains(error.flag()));
  }

  /** What has to change in the other flags, mostly those for logging, on another release. */
  public List<Change> carryOthersTo(int toJdk) {
    FlagLine others = chosen().filter(flag -> !flag.shapesGc());
    return toJdk == jdk()
        ? List.of()
        : Migration.of(others.plus(unstatedLogging()).withJdk(jdk()), toJdk).changes();
  }

  /** The logging flags that a JDK 8 log shows by its content. It never states its own file. */
  private FlagLine unstatedLogging() {
    if (run.jvm().format() != Jvm.Format.LEGACY) {
      return FlagLine.EMPTY;
    }
    boolean details =
        run.pauses().stream()
            .anyMatch(pause -> pause.space(Space.YOUNG).isPresent() || pause.cpu().isPresent());
    boolean ages = run.pauses().stream().anyMatch(pause -> pause.tenuring().isPresent());
    return FlagLine.of(
            Flag.parse("-Xloggc:gc.log"),
            Flag.of("PrintGCDetails", details),
            Flag.of("PrintGCTimeStamps", run.timeline().clock() == Timeline.Clock.UPTIME),
            Flag.of("PrintGCDateStamps", !run.timeline().anchors().isEmpty()),
            Flag.of("PrintTenuringDistribution", ages),
            Flag.of("PrintGCApplicationStoppedTime", !run.safepoints().isEmpty()))
        .filter(flag -> (flag.isOn() || !flag.isSwitch()) && !stated.has(flag.name()));
  }
}
