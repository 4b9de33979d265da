package gclab.parser.syntax;

import static gclab.parser.assemble.JvmFacts.LATEST;
import static gclab.parser.syntax.ShapeText.MILLI;
import static gclab.parser.syntax.ShapeText.SECOND;
import static gclab.parser.syntax.ShapeText.amount;
import static gclab.parser.syntax.UnifiedPlanner.timed;

import gclab.parser.assemble.OpenSegment;
import gclab.parser.event.Collector;
import gclab.parser.event.Notice;
import gclab.parser.event.Stall;
import gclab.parser.syntax.Plan.Kind;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Words;
import gclab.parser.syntax.UnifiedParser.*;
import org.antlr.v4.runtime.tree.RuleNode;

/** Plans the unified messages that belong to no collection: safepoints, stalls and notices. */
final class RuntimePlanner extends UnifiedBaseVisitor<Plan> {
  private static final double EPSILON_FULL = 0.99;

  private final ShapeText text;
  private final Amount gcId;
  private final Plan otherwise;

  RuntimePlanner(ShapeText text, Amount gcId, Plan otherwise) {
    this.text = text;
    this.gcId = gcId;
    this.otherwise = otherwise;
  }

  @Override
  public Plan visitChildren(RuleNode message) {
    return otherwise;
  }

  @Override
  public Plan visitStall(StallContext message) {
    Stall.Type type =
        text.of(message.kind).equals("Allocation") ? Stall.Type.ALLOCATION : Stall.Type.RELOCATION;
    Amount took = text.quantity(message.duration());
    Words thread = text.words(message.from, message.to);
    return timed(
        (line, channel) -> channel.segment().zgc.stalled(thread.key(line), type, took.in(line)));
  }

  @Override
  public Plan visitPacing(PacingContext message) {
    Amount delay = amount(message.delay, MILLI);
    if (message.sum == null) {
      // A thread's name is the application's, so its line is never shown.
      return new Plan(
          Kind.OTHER_LOGGING,
          (line, channel) -> channel.segment().shenandoah.threadPaced(delay.in(line)));
    }
    return message.nonZero == null
        ? Plan.IGNORED
        : timed((line, channel) -> channel.segment().shenandoah.paced(delay.in(line)));
  }

  @Override
  public Plan visitFailedToAllocate(FailedToAllocateContext message) {
    Amount bytes = text.quantity(message.size());
    return new Plan(
        Kind.USED,
        (line, channel) -> channel.segment().shenandoah.failedToAllocate(bytes.in(line)));
  }

  @Override
  public Plan visitMetaspaceExhausted(MetaspaceExhaustedContext message) {
    return notice(
        Notice.Type.OUT_OF_MEMORY,
        text.of(message.kind).equals("class") ? "Metaspace (class)" : "Metaspace");
  }

  @Override
  public Plan visitOverheadExceeded(OverheadExceededContext message) {
    return notice(Notice.Type.OUT_OF_MEMORY, "GC overhead limit exceeded");
  }

  @Override
  public Plan visitSafepoint(SafepointContext message) {
    String operation = text.of(message.operation());
    Amount total = field(message, "Total");
    Amount reaching = field(message, "Reaching safepoint");
    return !total.isPresent()
        ? Plan.UNREAD
        : timed(
            (line, channel) -> {
              OpenSegment segment = channel.segment();
              segment.facts.writtenBy(13, LATEST);
              segment.events.safepointOperation(operation);
              segment.events.safepoint(total.in(line), reaching.in(line));
            });
  }

  private Amount field(SafepointContext message, String name) {
    for (FieldContext field : message.field()) {
      if (field.name != null && text.of(field.name).equals(name)) {
        return amount(field.INT(), 1);
      }
    }
    return Amount.NONE;
  }

  @Override
  public Plan visitEnteringSafepoint(EnteringSafepointContext message) {
    String operation = text.of(message.operation());
    return new Plan(
        Kind.USED,
        (line, channel) -> {
          channel.segment().facts.writtenBy(9, 12);
          channel.segment().events.safepointOperation(operation);
        });
  }

  @Override
  public Plan visitStopped(StoppedContext message) {
    Amount total = amount(message.total, SECOND);
    Amount reaching = amount(message.reaching, SECOND);
    return timed(
        (line, channel) -> channel.segment().events.safepoint(total.in(line), reaching.in(line)));
  }

  @Override
  public Plan visitZOutOfMemory(ZOutOfMemoryContext message) {
    return notice(Notice.Type.OUT_OF_MEMORY, "Java heap space");
  }

  @Override
  public Plan visitLockerRetry(LockerRetryContext message) {
    return notice(Notice.Type.GC_LOCKER_RETRY, "Retried waiting for GCLocker too often");
  }

  private static Plan notice(Notice.Type type, String detail) {
    return timed((line, channel) -> channel.segment().events.notice(type, detail, 1));
  }

  @Override
  public Plan visitDropped(DroppedContext message) {
    Amount count = amount(message.INT(), 1);
    return timed(
        (line, channel) ->
            channel
                .segment()
                .events
                .notice(
                    Notice.Type.MESSAGES_DROPPED,
                    "messages dropped due to async logging",
                    count.in(line)));
  }

  @Override
  public Plan visitExit(ExitContext message) {
    return gcId.isPresent()
        ? Plan.IGNORED
        : timed((line, channel) -> channel.segment().events.heapSummary());
  }

  @Override
  public Plan visitEpsilonUse(EpsilonUseContext message) {
    Amount reserved = text.quantity(message.reserved);
    Amount used = text.quantity(message.used);
    return timed(
        (line, channel) -> {
          channel.segment().facts.collector(Collector.EPSILON);
          // Epsilon frees nothing, and leaves no other trace of its end.
          if (used.in(line) >= EPSILON_FULL * (double) reserved.in(line)) {
            channel.segment().events.notice(Notice.Type.OUT_OF_MEMORY, "Java heap space", 1);
          }
        });
  }
}
