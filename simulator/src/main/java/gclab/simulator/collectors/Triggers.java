package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.History;
import gclab.simulator.workload.Trigger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Which of a log's outside requests for a collection another JVM would also see. */
final class Triggers {
  private static final Cause METADATA = Cause.of("Metadata GC Threshold");

  private Triggers() {}

  static List<Trigger> of(History history, Config config, Experiment.Habits habits) {
    double firstMb = config.givenMb("MetaspaceSize").orElse(History.FIRST_METASPACE_MB);
    double loggedFirstMb =
        history.config().givenMb("MetaspaceSize").orElse(History.FIRST_METASPACE_MB);
    var triggers =
        new ArrayList<Trigger>(habits.loggedCycles() ? history.cycleStarts() : List.of());
    for (Trigger trigger : history.triggers()) {
      boolean seen =
          switch (trigger.cause().type()) {
            case METADATA -> firstMb <= loggedFirstMb || trigger.metaspaceMb() >= firstMb;
            case EXPLICIT -> !config.isOn("DisableExplicitGC");
            case GC_LOCKER -> config.jdk() <= Math.min(21, history.config().jdk());
            case CODE_CACHE -> config.jdk() >= 20;
            default -> true;
          };
      if (seen) {
        triggers.add(trigger);
      }
    }
    // Thresholds that the logged JVM started above are crossed while classes load, early in the
    // run.
    double atMb = 0;
    for (double mb = firstMb;
        history.fromStart() && mb < Math.min(loggedFirstMb, history.peakMetaspaceMb());
        mb *= History.METASPACE_GROWTH) {
      atMb += history.typicalIntervalMb() / 2;
      triggers.add(new Trigger(atMb, METADATA, mb));
    }
    triggers.sort(Comparator.comparingDouble(Trigger::atMb));
    return triggers;
  }
}
