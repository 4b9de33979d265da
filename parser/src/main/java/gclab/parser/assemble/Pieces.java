package gclab.parser.assemble;

import gclab.parser.event.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Collects the pieces of all files, and sorts them into runs by their content alone. */
public final class Pieces {
  /** Ends a reading that has too many pieces by throwing. */
  public interface Limit {
    void anotherPiece(String file);
  }

  /** What had to be assumed about a file. */
  public record Guess(String file, String assumption) {}

  /** A Deployment's name, its template's hash and a suffix, both in an alphabet without vowels. */
  private static final Pattern POD_NAME =
      Pattern.compile("[a-z0-9-]{1,50}-[b-df4-9]{6,10}-[b-df-hj-np-tv-xz24-9]{5}");

  private final List<Piece> pieces = new ArrayList<>();
  private final Guesses guesses = new Guesses();
  private final Limit limit;

  public Pieces(Limit limit) {
    this.limit = limit;
  }

  void expectAnother(String file) {
    limit.anotherPiece(file);
  }

  void add(Piece piece) {
    if (piece.isLog()) {
      pieces.add(piece);
    }
  }

  public int size() {
    return pieces.size();
  }

  /** The runs, in the order of the input. */
  public List<Run> runs() {
    for (int i = 0; i < pieces.size(); i++) {
      pieces.get(i).order = i;
    }
    if (pieces.size() == 1) {
      return List.of(new RunBuilder(pieces).build());
    }
    List<Chain> chains = chains();
    chains.sort(Comparator.comparingInt(Chain::order));
    labelByPrefix(chains);
    List<Run> runs = new ArrayList<>();
    for (Chain chain : chains) {
      runs.add(new RunBuilder(chain.pieces).build());
    }
    return runs;
  }

  /** Once the runs have been made. */
  public List<Guess> guesses() {
    return guesses.told();
  }

  /**
   * A prefix may hold a user's name or a token, so a run gets only a number for it. The exception
   * is a first word that Kubernetes generated as a pod's name, which is what {@code stern} prints.
   */
  private static void labelByPrefix(List<Chain> chains) {
    List<JvmFacts> prefixed =
        chains.stream()
            .map(chain -> chain.pieces.get(0).facts)
            .filter(facts -> !facts.prefix.isEmpty())
            .toList();
    Map<List<String>, String> names = new HashMap<>();
    for (JvmFacts facts : prefixed) {
      String first = facts.prefix.get(0);
      names.putIfAbsent(
          facts.prefix, POD_NAME.matcher(first).matches() ? first : "JVM " + (names.size() + 1));
    }
    if (names.size() > 1) {
      for (JvmFacts facts : prefixed) {
        facts.label = (facts.label == null ? "" : facts.label + " ") + names.get(facts.prefix);
      }
    }
  }

  private List<Chain> chains() {
    List<Piece> inTime = new ArrayList<>(pieces);
    inTime.sort(
        Comparator.comparingLong(Piece::sortKey)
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
        for (Chain chain : chains) {
          chain.noteWhyApart(piece, guesses);
        }
        chains.add(new Chain(piece));
      } else {
        best.join(piece, least, guesses);
      }
    }
    return chains;
  }
}
