package gclab.bench;

import gclab.simulator.Model;
import gclab.simulator.Simulator;
import gclab.simulator.base.Constants;
import gclab.simulator.fit.Fitted;
import gclab.simulator.internal.FittedModel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** A model fitted to one run, and the other runs of its group that it is to predict. */
record Trial(Measured source, FittedModel model, List<Measured> targets) {
  /**
   * Another JDK's class library allocates another amount. Up to this factor it is scaled out;
   * beyond, the case is left out.
   */
  private static final double COMPARABLE_ALLOCATION = 1.15;

  /**
   * @param learning whether each model also learns from the other sources of its group, which it
   *     then does not predict
   */
  static List<Trial> of(List<Recording> recordings, boolean learning) {
    Map<String, List<Measured>> groups =
        recordings.parallelStream()
            .map(Measured::of)
            .collect(
                Collectors.groupingBy(
                    run -> run.recording().group(), TreeMap::new, Collectors.toList()));
    return groups.values().parallelStream()
        .flatMap(
            group ->
                group.stream().filter(Trial::isSource).map(source -> of(source, group, learning)))
        .toList();
  }

  private static Trial of(Measured source, List<Measured> group, boolean learning) {
    List<Measured> others =
        group.stream()
            .filter(other -> learning && isSource(other) && !other.equals(source))
            .toList();
    Model model =
        Simulator.fit(
                source.recording().runAsInProduction(),
                "",
                others.stream().map(other -> other.recording().runAsInProduction()).toList())
            .value()
            .orElseThrow(() -> new IllegalStateException("No fit to " + source.recording().log()));
    return new Trial(
        source,
        (FittedModel) model,
        group.stream()
            .filter(
                target ->
                    !others.contains(target) && isTarget(source.recording(), target.recording()))
            .toList());
  }

  /** The same lifetimes, with their costs fitted again under other constants. */
  FittedModel modelWith(Constants constants, boolean likeliestAlone) {
    Fitted costed = model.fitted().with(constants, likeliestAlone);
    return new FittedModel(
        model.run(),
        model.jvm(),
        costed,
        model.asLogged(),
        List.of(),
        costed.workloads(),
        new AtomicReference<>());
  }

  String program() {
    return source.recording().program();
  }

  /** What to multiply a target's counts and totals by, so that they are for the source's bytes. */
  double scale(Measured target) {
    return scale(source.recording(), target.recording());
  }

  private static double scale(Recording source, Recording target) {
    return source.jdk() == target.jdk() || source.allocatedBytes() * target.allocatedBytes() == 0
        ? 1
        : target.load() * source.allocatedBytes() / target.allocatedBytes();
  }

  private static boolean isSource(Measured run) {
    return run.recording().source() && run.isScored();
  }

  private static boolean isTarget(Recording source, Recording target) {
    boolean other =
        target.name().endsWith("-again")
            ? target.name().equals(source.name() + "-again")
            : !target.equals(source);
    return other && Math.abs(Math.log(scale(source, target))) < Math.log(COMPARABLE_ALLOCATION);
  }
}
