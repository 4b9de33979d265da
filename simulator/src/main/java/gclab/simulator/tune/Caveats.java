package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Lines;
import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.Units;
import java.util.ArrayList;
import java.util.List;

/** Finds what could go wrong with a line, and what an answer rests on. */
final class Caveats {
  private final List<Caveat> found = new ArrayList<>();

  private Caveats() {}

  private void note(boolean holds, Caveat caveat) {
    if (holds) {
      found.add(caveat);
    }
  }

  /** The gravest first. */
  static List<Caveat> risks(Candidate candidate, TuningContext context) {
    var risks = new Caveats();
    FlagLine line = candidate.line();
    FlagLine set = Lines.beyond(line, context.today);
    long heapBytes = candidate.heapBytes();
    boolean shrinks = heapBytes < context.heapBytes;
    boolean moves = !line.collector().equals(context.today.collector());
    risks.note(
        heapBytes > context.heapBytes && !context.statesMaximum() && !context.isCrowded(),
        new Caveat.MaximumUnstated(context.heapBytes));
    risks.note(context.isCrowded(), Caveat.Plain.HEAP_WAS_FULL);
    risks.note(!context.steady && !context.need.isShort(), Caveat.Plain.NO_STEADY_STATE);
    risks.note(
        shrinks && context.neediest().liveBytes() > 0,
        new Caveat.SmallerHeap(context.neediest().liveBytes()));
    risks.note(candidate.prediction().isEmpty(), Caveat.Plain.NOT_SIMULATED);
    risks.note(
        candidate.compacts()
            && (moves
                ? !Candidate.compacts(context.today.collector())
                : set.has("MaxNewSize")
                    && candidate
                        .forecast()
                        .filter(own -> own.line().collections().full() == 0)
                        .isPresent()),
        Caveat.Plain.FULL_TO_COME);
    risks.note(moves, Caveat.Plain.OTHER_COLLECTOR);
    risks.note(
        heapBytes > context.heapBytes && context.request.memoryLimitBytes().isEmpty(),
        Caveat.Plain.MORE_MEMORY);
    risks.note(
        shrinks && !context.current.stated().has("MaxDirectMemorySize"),
        new Caveat.DirectMemory(context.heapBytes));
    risks.note(
        set.has("UseAdaptiveSizePolicy") || set.has("NewSize") || set.has("MaxNewSize"),
        Caveat.Plain.FIXED_YOUNG);
    int fromJdk = context.current.jdk();
    int toJdk = context.machine.jdk();
    risks.note(toJdk != fromJdk, new Caveat.OtherRelease(fromJdk, toJdk));
    long observedNanos = context.analysis.run().timeline().observedNanos();
    risks.note(observedNanos < Units.DAY, new Caveat.ShortLog(observedNanos));
    risks.note(
        !context.current.stated().has("-Xloggc")
            && JdkTrait.UNIFIED_LOGGING.in(toJdk)
            && !JdkTrait.UNIFIED_LOGGING.in(fromJdk),
        Caveat.Plain.LOG_PATH);
    return risks.found;
  }

  static List<Caveat> notes(TuningContext context) {
    var notes = new Caveats();
    TuneRequest request = context.request;
    int jdk = context.machine.jdk();
    notes.note(context.current.stated().isEmpty(), Caveat.Plain.FLAGS_UNKNOWN);
    notes.note(
        context.analysis.run().jvm().jdk().isEmpty()
            && context.current.stated().jdk().isEmpty()
            && request.jdk().isEmpty(),
        new Caveat.ReleaseGuessed(jdk));
    return notes.found;
  }
}
