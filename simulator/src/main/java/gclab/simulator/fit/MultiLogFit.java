package gclab.simulator.fit;

import gclab.simulator.base.Constants;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.Replay;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.CostLevels;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each log shows an application from one side, and with the luck of its run. So each lends its
 * workloads to the ensemble, under the main log's load, and the middle of them all is the answer.
 */
public final class MultiLogFit {
  /** Each log lends a low, a middle and a high one. */
  private static final int MEMBERS = 3;

  private static final double MOST_ERROR = Constants.of("hidden.plainMiss");

  /** Another log's workloads, and the way from its load to the main one. */
  private record Donor(List<Workload> workloads, WorkloadTransfer transfer) {
    List<Workload> beside(List<Workload> own, BinaryOperator<Workload> joined) {
      return IntStream.range(0, MEMBERS)
          .mapToObj(i -> joined.apply(own.get(i), workloads.get(i)))
          .toList();
    }
  }

  private MultiLogFit() {}

  /**
   * A borrowed workload has to replay the main log too, or quiet days would outvote its trouble.
   *
   * @param asLogged the main log's JVM
   */
  public static List<Workload> ensemble(Fitted main, List<Fitted> others, Fitted.Target asLogged) {
    Observation log = main.source().observation();
    var pooled =
        new CostLevels(
            main.constants(),
            Stream.concat(Stream.of(main), others.stream()).map(Fitted::measured).toList());
    List<Donor> donors =
        Tasks.map(
            others,
            other ->
                new Donor(
                    spread(other.with(pooled)),
                    new WorkloadTransfer(log, other.source().observation())));
    List<Workload> guessed = spread(main.with(pooled));
    List<Workload> own =
        donors.stream()
            .filter(donor -> donor.transfer.revealsLiveSet())
            .findFirst()
            .map(donor -> donor.beside(guessed, donor.transfer::withLiveSet))
            .orElse(guessed);
    List<Workload> borrowed =
        donors.stream().flatMap(donor -> donor.beside(own, donor.transfer::of).stream()).toList();
    List<Double> errors =
        Tasks.map(
            borrowed,
            each ->
                Agreement.of(log, Replay.of(main.experiment(each, asLogged), Replay.Effort.FIT))
                    .worst()
                    .error());
    var ensemble = new ArrayList<>(own);
    IntStream.range(0, borrowed.size())
        .filter(i -> errors.get(i) < MOST_ERROR)
        .forEach(i -> ensemble.add(borrowed.get(i)));
    return List.copyOf(ensemble);
  }

  private static List<Workload> spread(Fitted fitted) {
    List<Workload> all = fitted.workloads();
    return IntStream.range(0, MEMBERS)
        .mapToObj(i -> all.get((int) ((i + 0.5) * all.size() / MEMBERS)))
        .toList();
  }
}
