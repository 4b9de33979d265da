package gclab.simulator.tune;

import gclab.analysis.advice.Situation;
import gclab.analysis.flags.FlagLine;
import gclab.simulator.collector.CollectorKind;
import java.util.ArrayList;
import java.util.Optional;
import java.util.TreeMap;

/** Draws heap against pauses for the leading collector, with the best flags at each size. */
final class Curves {
  private static final int POINTS = 5;

  private Curves() {}

  static HeapCurve draw(Searches searches, Optional<Finalist> first) {
    Situation now = searches.now;
    CollectorKind kind = first.map(Finalist::kind).orElse(searches.home);
    long safeBytes = Math.max(now.leastBytes(), Math.min(now.heapBytes, now.comfortableBytes()));
    long least = Math.min(safeBytes, (long) (Selection.WORTHWHILE_HEAP_SHARE * now.startBytes()));
    long most = Math.max(now.mostBytes(), 2 * now.heapBytes);
    var lines = new TreeMap<Long, FlagLine>();
    first.ifPresent(best -> lines.put(best.heapBytes(), best.line()));
    for (long heap :
        searches.ladder(least, most, Math.pow((double) most / least, 0.999 / (POINTS - 1)))) {
      if (lines
          .subMap((long) (heap / Searches.FINE_STEP), (long) (heap * Searches.FINE_STEP))
          .isEmpty()) {
        lines.put(heap, searches.descent(kind, heap).best().line());
      }
    }
    var points = new ArrayList<HeapCurve.Point>();
    lines.forEach(
        (heap, line) ->
            points.add(
                new HeapCurve.Point(
                    heap,
                    line,
                    searches.whole.figures(line),
                    heap >= safeBytes && searches.descent(kind, heap).isSafe(line))));
    points.removeIf(point -> point.figures().outOfMemory());
    var today =
        new HeapCurve.Point(now.heapBytes, now.today, searches.logged.today(), !now.need.isShort());
    return new HeapCurve(kind.collector(), points, today);
  }
}
