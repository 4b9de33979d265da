package gclab.bench;

import gclab.simulator.base.Constants;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Predictions for each program from constants and range widths that were fitted without it.
 *
 * @param constants fitted to all the programs
 */
record CrossValidation(List<Outcome> outcomes, Constants constants) {
  private static final int FOLDS = 8;

  /** With {@code fitsCosts} off, only the ranges are fitted, which is quick. */
  static CrossValidation of(List<Trial> trials, boolean fitsCosts) throws IOException {
    List<String> programs = trials.stream().map(Trial::program).distinct().sorted().toList();
    List<Set<String>> folds =
        IntStream.range(0, FOLDS)
            .mapToObj(
                fold ->
                    IntStream.range(0, programs.size())
                        .filter(i -> i % FOLDS == fold)
                        .mapToObj(programs::get)
                        .collect(Collectors.toSet()))
            .toList();
    Function<Set<String>, Constants> without =
        fitsCosts
            ? new Calibration(new ConstantsTable(name -> !isRange(name)), trials)::without
            : any -> Constants.SHIPPED;
    List<Constants> costs = folds.stream().map(without).toList();
    List<Outcome> errors = predict(trials, folds, costs);
    var widths = new ConstantsTable(CrossValidation::isRange);
    List<Constants> all =
        IntStream.range(0, FOLDS)
            .parallel()
            .mapToObj(
                fold ->
                    RangeCalibration.fit(
                        costs.get(fold),
                        widths,
                        errors.stream()
                            .filter(each -> !folds.get(fold).contains(each.trial().program()))
                            .toList()))
            .toList();
    return new CrossValidation(
        predict(trials, folds, all), RangeCalibration.fit(without.apply(Set.of()), widths, errors));
  }

  private static boolean isRange(String name) {
    return name.startsWith("range.");
  }

  private static List<Outcome> predict(
      List<Trial> trials, List<Set<String>> folds, List<Constants> constants) {
    return trials.parallelStream()
        .flatMap(
            trial ->
                IntStream.range(0, FOLDS)
                    .filter(fold -> folds.get(fold).contains(trial.program()))
                    .boxed()
                    .flatMap(
                        fold ->
                            Outcome.of(trial, trial.modelWith(constants.get(fold), false))
                                .stream()))
        .toList();
  }
}
