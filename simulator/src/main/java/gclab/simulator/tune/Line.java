package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.findings.Finding;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.Lines;
import gclab.analysis.flags.internal.Migration;
import gclab.analysis.intent.FlagChange;
import gclab.parser.event.Collector;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.all.CollectorKinds;
import gclab.simulator.tune.Amendment.Plain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The flags of a draft. They are edited out of today's one decision at a time, so each difference
 * has the last decision that touched it for its reason, and no guess of the model gets in.
 */
final class Line {
  private final Draft draft;
  private final TuningContext context;
  private final int jdk;
  private final List<Amendment> edits = new ArrayList<>();
  private FlagLine flags;

  /** What the model supposes of the flags that nobody states, and that no edit has replaced. */
  private FlagLine assumed;

  Line(Draft draft, TuningContext context) {
    this.draft = draft;
    this.context = context;
    jdk = context.machine.jdk();
    flags = context.today;
    assumed = context.assumed;
    draft.collector().filter(next -> !context.uses(next)).ifPresent(this::moveTo);
    if (jdk != context.current.jdk()) {
      int from = context.current.jdk();
      Migration migration = Migration.of(flags.unlockedFor(from).withJdk(from), jdk);
      migration.changes().stream().map(Line::carried).forEach(edits::add);
      flags = migration.flags();
    }
    resizeParts();
    FlagLine unturned = inForce();
    // The most important remedy comes last, and so wins.
    for (int i = draft.remedies().size() - 1; i >= 0; i--) {
      follow(draft.remedies().get(i));
    }
    edit(Plain.HEAP, withHeap());
    draft.turns().forEach((setting, choice) -> turn(setting, choice, unturned));
    // Before JDK 8, a young generation that fills the initial heap stops the JVM.
    long youngBytes = Lines.beyond(flags, context.today).number("NewSize").orElse(0);
    if (youngBytes >= flags.number("InitialHeapSize").orElse(Long.MAX_VALUE)) {
      edit(Plain.HEAP, Lines.withFixedHeap(flags, draft.heapBytes()));
    }
    edit(Plain.GIVEN, flags.plus(draft.given()).effective());
    edit(Plain.CONSEQUENCE, Lines.tidy(flags, context.today, jdk));
  }

  private void edit(Amendment.Reason reason, FlagLine after) {
    edits.add(new Amendment(Lines.beyond(flags, after), Lines.beyond(after, flags), reason));
    flags = after;
  }

  private static Amendment carried(Change change) {
    return new Amendment(
        FlagLine.of(change.removed()), FlagLine.of(change.added()), new Amendment.Carried(change));
  }

  private void moveTo(Collector collector) {
    boolean succeeds = flags.collector().filter(own -> context.current.loses(own, jdk)).isPresent();
    FlagLine companions =
        CollectorKinds.of(collector).map(kind -> kind.forNewcomers(jdk)).orElse(FlagLine.EMPTY);
    FlagLine moved = Lines.under(flags, collector).plus(companions);
    edit(succeeds && collector == Collector.G1 ? Plain.SUCCESSOR : Plain.COLLECTOR, moved);
    assumed = assumed.filter(flag -> flag.topic() == Flag.Topic.HEAP);
  }

  /** A young size that the log only suggests is stated too, or it might fill the smaller heap. */
  private void resizeParts() {
    if (draft.heapBytes() > context.heapBytes) {
      edit(Plain.CONSEQUENCE, flags.without("SoftMaxHeapSize"));
    } else if (draft.heapBytes() < context.heapBytes && flags.isOn("UseG1GC")) {
      edit(Plain.CONSEQUENCE, flags.without("NewSize", "MaxNewSize"));
      assumed = assumed.without("NewSize", "MaxNewSize");
    } else if (draft.heapBytes() < context.heapBytes) {
      // A third of the heap is the JVM's own choice, and needs no flag.
      double share = (double) assumed.number("MaxNewSize").orElse(0) / context.heapBytes;
      assumed = share > 0.3 && share < 0.34 ? assumed.without("NewSize", "MaxNewSize") : assumed;
      FlagLine young =
          Lines.beyond(HeapSizes.shrunk(assumed, context.heapBytes, draft.heapBytes()), assumed);
      FlagLine stated =
          HeapSizes.shrunk(flags.without("OldSize"), context.heapBytes, draft.heapBytes());
      edit(Plain.CONSEQUENCE, stated.plus(young));
    }
  }

  /** The draft has decided the maximum, and a smaller heap commits no more at its start. */
  private void follow(Finding cause) {
    FlagChange cure = context.cureOf(cause, draft.collector());
    long mostBytes = draft.heapBytes() < context.heapBytes ? 0 : draft.heapBytes();
    FlagLine added =
        HeapSizes.shrunk(cure.added(), context.heapAfter(cure), draft.heapBytes())
            .without("MaxHeapSize")
            .filter(Flag::shapesGc)
            .filter(
                flag -> flag.topic() != Flag.Topic.HEAP || flag.number().orElse(0) <= mostBytes);
    edit(new Amendment.Cure(cause), new FlagChange(added, cure.removed()).applyTo(flags));
    assumed = Lines.minus(assumed, cure.removed());
  }

  /**
   * A heap of one size stays one, and so does a heap that the JVM has filled. But a smaller heap
   * commits no more than the process has used.
   */
  private FlagLine withHeap() {
    long heapBytes = draft.heapBytes();
    boolean stays = heapBytes == context.heapBytes;
    long initial = assumed.plus(flags).number("InitialHeapSize").orElse(0);
    if (heapBytes == 0 || (stays && !context.statesMaximum)) {
      return flags;
    } else if (heapBytes < context.heapBytes && initial > 0) {
      long used =
          HeapSizes.roundDown(
              (double) Math.max(HeapSizes.SMALLEST_BYTES, context.touchedHeapBytes));
      // A fixed young size might leave nothing of a smaller start to the old generation.
      boolean young = draft.turns().containsKey(Knob.Setting.YOUNG_SIZE) || flags.has("NewSize");
      boolean less = HeapBounds.STEP * used < heapBytes && !young;
      long least = flags.has("InitialHeapSize") ? initial : HeapSizes.roundUp((double) initial);
      long start = Math.min(least, less ? used : heapBytes);
      FlagLine bare = flags.filter(flag -> flag.topic() != Flag.Topic.HEAP);
      return bare.plus(Flag.size("-Xms", start), Flag.size("-Xmx", heapBytes));
    }
    // Serial and Parallel log their heap without one survivor space.
    boolean filled = HeapBounds.STEP * context.need.committedBytes() >= context.heapBytes;
    return initial >= context.heapBytes || (filled && heapBytes > context.heapBytes)
        ? Lines.withFixedHeap(flags, heapBytes)
        : Lines.withMaxHeap(flags, heapBytes);
  }

  private void turn(Knob.Setting setting, FlagLine choice, FlagLine unturned) {
    FlagLine after = setting.reset(flags).plus(choice);
    boolean raised =
        setting.level(context.resolve(after)) >= setting.level(context.resolve(unturned));
    edit(new Amendment.Turn(setting, raised), after);
    assumed = choice.isEmpty() ? assumed : setting.reset(assumed);
  }

  /** Every heap and GC flag that is stated or chosen. */
  FlagLine gcFlags() {
    return flags;
  }

  boolean starts() {
    return context.current.startsWith(flags, jdk);
  }

  /** What a replay runs with: those, the heap, and the assumptions that they leave standing. */
  FlagLine inForce() {
    FlagLine all =
        assumed.filter(flag -> flag.namesSet().stream().noneMatch(flags::has)).plus(flags);
    FlagLine known = all.filter(flag -> !flag.hasPlaceholder());
    return draft.heapBytes() == 0 ? known : Lines.withMaxHeap(known, draft.heapBytes());
  }

  /** With the other flags that have to be added. */
  FlagLine pasted() {
    return otherChanges().stream().map(Amendment::added).reduce(flags, FlagLine::plus);
  }

  /** Every difference from today's flags, without private values. */
  List<Amendment> changes() {
    FlagLine today = context.today;
    // A logged command line has -Xms under another name, and a log may only show it.
    boolean sameStart =
        flags.number("InitialHeapSize").equals(context.inForce().number("InitialHeapSize"));
    // A flag that a release has renamed still sets the same, but has to go.
    Predicate<Flag> migrated = flag -> edits.stream().anyMatch(edit -> edit.carries(flag));
    FlagLine renamed = today.filter(migrated.and(flag -> !flags.flags().contains(flag)));
    FlagLine removed = Lines.beyond(today, flags).plus(renamed).effective();
    FlagLine added = Lines.beyond(sameStart ? flags.without("InitialHeapSize") : flags, today);
    var changes = new ArrayList<Amendment>();
    for (int i = edits.size() - 1; i >= 0; i--) {
      Amendment edit = edits.get(i);
      List<Flag> touched = edit.removed().plus(edit.added()).flags();
      boolean resizes = edit.reason() == Plain.HEAP && draft.heapBytes() != context.heapBytes;
      Predicate<Flag> own =
          flag ->
              flag.topic() != Flag.Topic.UNLOCK
                  && ((resizes && flag.topic() == Flag.Topic.HEAP)
                      || touched.stream().anyMatch(other -> Lines.overlap(other, flag)));
      changes.add(
          0, new Amendment(removed.filter(own), added.filter(own).unlockedFor(jdk), edit.reason()));
      removed = removed.filter(own.negate());
      added = added.filter(own.negate());
    }
    changes.addAll(otherChanges());
    changes.removeIf(change -> change.removed().isEmpty() && change.added().isEmpty());
    // To state today's heap in other words is no reason for a line.
    boolean restates =
        draft.heapBytes() == context.heapBytes
            && changes.stream().allMatch(change -> change.reason() == Plain.HEAP);
    return restates ? List.of() : List.copyOf(changes);
  }

  /** To flags that do not shape the GC, or that only a finding knows to be set. */
  private List<Amendment> otherChanges() {
    var others = new ArrayList<Amendment>();
    FlagLine stated = context.current.stated();
    FlagLine known = context.today.plus(flags);
    for (Finding cause : draft.remedies()) {
      FlagChange cure = context.cureOf(cause, draft.collector());
      FlagLine more =
          Lines.beyond(cure.added(), stated)
              .filter(flag -> !flag.shapesGc() && flag.topic() != Flag.Topic.UNLOCK);
      FlagLine fewer =
          cure.removed()
              .without(known.flags().stream().map(Flag::name).toArray(String[]::new))
              .plus(stated.filter(flag -> more.has(flag.name())));
      others.add(new Amendment(fewer.redacted(), more, new Amendment.Cure(cause)));
      known = known.plus(fewer);
    }
    for (Change change : context.current.carryOthersTo(jdk)) {
      Amendment carried = carried(change);
      others.add(new Amendment(carried.removed().redacted(), carried.added(), carried.reason()));
    }
    return others;
  }
}
