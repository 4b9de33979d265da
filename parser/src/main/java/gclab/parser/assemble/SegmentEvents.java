package gclab.parser.assemble;

import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.Notice;
import gclab.parser.event.Safepoint;
import gclab.parser.event.Stall;
import gclab.parser.event.internal.EventList;
import gclab.parser.event.internal.PauseList;

/** A finished segment's events, in the order in which they were logged. */
record SegmentEvents(
    PauseList pauses,
    EventList<ConcurrentPhase> phases,
    EventList<Cycle> cycles,
    EventList<Safepoint> safepoints,
    EventList<Safepoint> safepointRows,
    EventList<Stall> stalls,
    EventList<Notice> notices) {
  boolean hasCollections() {
    return !pauses.isEmpty() || !cycles.isEmpty();
  }
}
