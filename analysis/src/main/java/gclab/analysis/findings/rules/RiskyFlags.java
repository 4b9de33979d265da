package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.size;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.analysis.flags.internal.FlagCheck;
import gclab.analysis.hotspot.CompressedReferences;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent;
import gclab.analysis.intent.IntentFlags;
import gclab.analysis.stats.LiveSet;
import java.util.ArrayList;
import java.util.List;

/** Flags that do harm or nothing, and a heap that has lost compressed references for nothing. */
record RiskyFlags(RuleContext context) {
  RuleResult check() {
    List<Problem> problems = new ArrayList<>();
    // The table of flags starts at JDK 8, where those of PermGen are already obsolete.
    if (context.has(JdkTrait.METASPACE) && !context.flags.isEmpty()) {
      FlagLine line =
          context.flags.collector().isPresent() || !context.collectorKnown()
              ? context.flags
              : context.flags.plus(Flag.selecting(context.jvm().collector().orElseThrow()));
      problems.addAll(FlagCheck.problems(line, context.target.jdk()));
      problems.removeIf(problem -> !matters(problem));
    }
    long heap = context.limits.maxBytes().orElse(0);
    long smallestWide = HeapSizes.smallestWideBytes(context.target.references());
    boolean wide = heap >= GB && heap < smallestWide && !compresses(heap);
    if (wide) {
      problems.removeIf(problem -> Flag.parse(problem.flag()).name().equals("MaxHeapSize"));
    } else if (problems.isEmpty()) {
      return Missing.FLAGS.when(context.flags.isEmpty());
    }
    boolean harmful =
        problems.stream()
            .map(Problem::kind)
            .anyMatch(kind -> kind == Problem.Kind.RISKY || kind == Problem.Kind.CONFLICTING);
    var droppable = problems.stream().filter(RiskyFlags::canBeDropped);
    var remove = new Intent.Remove(droppable.map(Problem::flag).distinct().toList());
    FindingBuilder finding =
        wide ? uncompressed(heap, harmful, remove) : flagsOnly(problems, harmful, remove);
    problems.forEach(problem -> finding.summary(problem.message()));
    return finding.count("Flags", problems.size() + (wide ? 1 : 0));
  }

  private static FindingBuilder flagsOnly(List<Problem> problems, boolean harmful, Intent remove) {
    String which =
        problems.size() == 1 ? problems.get(0).flag() + " is " : problems.size() + " flags are ";
    String cure =
        problems.size() == 1 ? problems.get(0).message() : "Take out or correct the flags named.";
    boolean pins = problems.stream().allMatch(one -> IntentFlags.pinsYoung(Flag.parse(one.flag())));
    return FindingBuilder.warningIf(
            harmful, which + (harmful ? "risky" : "obsolete or without effect"))
        .becauseIf(pins, FindingId.GENERATION_MISFIT)
        .mechanism(
            "Flags tend to outlive the JDK and the workload that they were chosen for. Some then override what the JVM would do better, and a removed one stops the next JDK from starting.")
        .remedy(Remedies.set(cure, remove));
  }

  private FindingBuilder uncompressed(long heap, boolean harmful, Intent remove) {
    CompressedReferences references = context.target.references();
    long largest = context.target.largestCompressedBytes();
    // In a small heap they are usually off on purpose, and in a nearly empty one they cost nothing.
    boolean nearlyEmpty =
        context.observedNanos() > LiveSet.WARM_UP_NANOS
            && context.liveBytes() > 0
            && context.liveBytes() < heap / 20;
    String title =
        heap > largest
            ? "The heap is just too large for compressed references"
            : "The heap of " + size(heap) + " has lost compressed references";
    FindingBuilder finding =
        FindingBuilder.warningIf(harmful || (heap >= largest / 2 && !nearlyEmpty), title)
            .mechanism(
                "Below about 32 GB a reference takes four bytes, and above it eight. Objects grow so much that the larger heap holds fewer of them.");
    if (heap > largest) {
      String text =
          "Use a heap of at most %s, or go to %s or more."
              .formatted(size(largest), size(HeapSizes.smallestWideBytes(references)));
      return finding
          .summary(
              "A heap of %s is too large for compressed references, and holds less than one of %s."
                  .formatted(size(heap), size(largest)))
          .remedy(Remedies.tune(text, Intent.Setting.COMPRESSED_REFERENCES, remove));
    }
    long byShare = references.largestShareBytes();
    String text =
        "Give the heap's size with -Xmx, not as a percentage, and leave compressed references on.";
    return finding
        .summary("A heap of " + size(heap) + " could have compressed references, but runs without.")
        .summary(
            context.flags.has("UseCompressedOops") || heap < byShare
                ? "They are switched off."
                : "A heap that is given as a share of memory loses them from %s."
                    .formatted(size(byShare)))
        .remedy(Remedies.set(text, Intent.Setting.COMPRESSED_REFERENCES, remove));
  }

  /** As the JVM states it, or else as its flags and its heap decide. */
  private boolean compresses(long heap) {
    boolean fits = heap <= context.target.references().largestHeapBytes();
    boolean byFlags = fits && context.flags.bool("UseCompressedOops").orElse(true);
    return context.jvm().compressedOops().orElse(byFlags);
  }

  /** JDK 8 logs what ergonomics chose as if it were typed, which looks needless but is no risk. */
  private boolean matters(Problem problem) {
    // A logged flag that OpenJDK refuses is a vendor's own, since this JVM did start.
    boolean vendors =
        problem.severity() == Problem.Severity.ERROR
            && context.jvm().flags().contains(problem.flag());
    return !vendors
        && !problem.kind().mayNotStart()
        && problem.severity() != Problem.Severity.INFO
        && Flag.parse(problem.flag()).shapesGc();
  }

  private static boolean canBeDropped(Problem problem) {
    Flag.Topic topic = Flag.parse(problem.flag()).topic();
    return topic != Flag.Topic.COLLECTOR
        && (topic != Flag.Topic.HEAP || problem.kind() == Problem.Kind.REMOVED);
  }
}
