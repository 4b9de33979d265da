package gclab.simulator.tune;

import gclab.analysis.flags.Change;
import gclab.simulator.Answer;
import gclab.simulator.Prediction;
import java.util.List;
import java.util.Optional;

/**
 * One set of flags to run with.
 *
 * @param title such as "G1 with a 2 GB heap"
 * @param flags every heap and GC flag, ready to paste
 * @param containerFlags the same with the heap as a share of the memory limit, if one was given
 * @param remove the old flags to take off the command line
 * @param prediction declined for advice that is not simulated
 * @param risks sentences
 */
public record Recommendation(
    String title,
    String flags,
    Optional<String> containerFlags,
    List<String> remove,
    List<Change> changes,
    Answer<Prediction> prediction,
    List<String> risks) {
  public Recommendation {
    remove = List.copyOf(remove);
    changes = List.copyOf(changes);
    risks = List.copyOf(risks);
  }
}
