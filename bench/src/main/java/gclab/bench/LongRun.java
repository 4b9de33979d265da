package gclab.bench;

import gclab.parser.GcLogReader;
import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.PauseList;
import gclab.parser.event.Run;
import gclab.parser.event.Timeline;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A long G1 run, made by repeating the steady part of a recording from one marking cycle to a later
 * one.
 */
final class LongRun {
  private LongRun() {}

  static Run of(int pauseCount) {
    Run real =
        GcLogReader.read(
                Path.of(
                    System.getProperty("gclab.root", "."),
                    "bench/recordings/first/cache/17-g1-tight.log.gz"))
            .runs()
            .get(0);
    List<Pause> pauses = real.pauses();
    int[] remarks =
        IntStream.range(0, pauses.size())
            .filter(i -> pauses.get(i).kind() == PauseKind.REMARK)
            .toArray();
    int from = remarks[2];
    int to = remarks[remarks.length - 1];
    long periodNanos = pauses.get(to).startNanos() - pauses.get(from).startNanos();
    var repeated = PauseList.builder();
    long endNanos = 0;
    for (int i = 0; i < pauseCount; i++) {
      Pause pause = pauses.get(i < from ? i : from + (i - from) % (to - from));
      long shiftNanos = i < from ? 0 : (i - from) / (to - from) * periodNanos;
      repeated.add(pause.toDraft().startNanos(pause.startNanos() + shiftNanos));
      endNanos = pause.endNanos() + shiftNanos;
    }
    return new Run(real.jvm(), Timeline.uptime(endNanos), repeated.build(), List.<Cycle>of());
  }
}
