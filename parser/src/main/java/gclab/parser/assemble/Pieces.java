package gclab.parser.assemble;

import gclab.parser.LimitExceededException;
import gclab.parser.event.Run;
import gclab.parser.event.Timeline.Anchor;
import gclab.parser.event.Timeline.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects the pieces of all files, and sorts them into runs by their content alone. */
public final class Pieces {
  /** Each file, restart and JVM makes one. */
  public static final int MOST = 10_000;

  private final List<Piece> pieces = new ArrayList<>();
  private int begun;

  void expectAnother(String file) {
    if (++begun > MOST) {
      throw new LimitExceededException(
          file
              + ": the input has more than "
              + MOST
              + " files, restarts or jumps back in time. Give one JVM's logs at a time.");
    }
  }

  void add(Piece piece) {
    if (piece.isLog()) {
      pieces.add(piece);
    }
  }

  public int size() {
    return pieces.size();
  }

  /** The runs, oldest first where all have dates, and otherwise in the order of the input. */
  public List<Run> runs() {
    for (int i = 0; i < pieces.size(); i++) {
      pieces.get(i).order = i;
    }
    if (pieces.size() == 1) {
      return List.of(new RunBuilder(pieces).build());
    }
    List<Chain> chains = chains();
    chains.sort(Comparator.comparingInt(Chain::order));
    List<Run> runs = new ArrayList<>();
    boolean dated = true;
    for (Chain chain : chains) {
      Run run = new RunBuilder(chain.pieces).build();
      dated &= !run.timeline().anchors().isEmpty();
      runs.add(run);
    }
    if (dated) {
      runs.sort(Comparator.comparing(run -> firstAnchor(run).time().toInstant()));
    }
    return runs;
  }

  private List<Chain> chains() {
    List<Piece> inTime = new ArrayList<>(pieces);
    inTime.sort(
        Comparator.<Piece>comparingLong(
                piece -> piece.clock.kind == Clock.NONE ? piece.firstId : piece.clock.firstStamp)
            .thenComparingLong(piece -> -piece.extent.endNanos()));
    List<Chain> chains = new ArrayList<>();
    for (Piece piece : inTime) {
      Chain best = null;
      long least = Chain.UNRELATED;
      for (Chain chain : chains) {
        long distance = chain.distanceTo(piece);
        if (distance < least) {
          least = distance;
          best = chain;
        }
      }
      if (best == null) {
        chains.add(new Chain(piece));
      } else {
        piece.repeats = least == Chain.REPEATS;
        best.add(piece);
      }
    }
    return chains;
  }

  private static Anchor firstAnchor(Run run) {
    return run.timeline().anchors().get(0);
  }
}
