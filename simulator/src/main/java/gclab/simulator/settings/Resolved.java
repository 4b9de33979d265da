package gclab.simulator.settings;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagCheck;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Migration;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import java.util.ArrayList;
import java.util.List;

/**
 * The JVM that a scenario describes.
 *
 * @param ignoredFlags typed flags that the model does not read
 * @param notes sentences on inherited flags that were changed or dropped
 */
public record Resolved(Config config, List<String> ignoredFlags, List<String> notes) {
  /** A young generation sized for one collector seldom suits another. */
  private static final String[] GENERATION_FLAGS = {
    "NewSize",
    "MaxNewSize",
    "NewRatio",
    "SurvivorRatio",
    "TargetSurvivorRatio",
    "MaxTenuringThreshold",
    "MaxGCPauseMillis",
    "GCTimeRatio",
    "UseParNewGC"
  };

  private static final double SMALLEST_HEAP_MB = 2;
  private static final double LARGEST_HEAP_MB = 64 << 20;

  /** Appends the typed flags to the inherited ones, and applies ergonomics. */
  public static Resolved of(LoggedJvm logged, FlagLine inherited, FlagLine typed) {
    var notes = new ArrayList<String>();
    Machine from = logged.machine();
    int jdk = Math.max(8, typed.jdk().orElse(from.jdk()));
    FlagCheck.requireAccepted(typed, jdk);
    long active = typed.number("ActiveProcessorCount").orElse(0);
    var machine =
        new Machine(
            jdk, active > 0 ? (int) active : typed.cpus().orElse(from.cpus()), from.memoryMb());

    Collector before = logged.config().collector();
    FlagLine kept = inherited;
    Collector named = typed.collector().orElse(null);
    if (named != null) {
      kept =
          named == before
              ? kept.filter(flag -> flag.selects().isEmpty())
              : forAnother(kept, named, notes);
    } else if (!typed.bool(before.flagName()).orElse(true)) {
      kept = forAnother(kept, Ergonomics.defaultCollector(machine), notes);
    }
    if (jdk != from.jdk()) {
      kept = migrated(kept, from.jdk(), jdk, notes);
      FlagTable.releaseNote(jdk).ifPresent(notes::add);
    }
    Collector chosen =
        kept.plus(typed).collector().orElseGet(() -> Ergonomics.defaultCollector(machine));
    if (named == null && chosen != before && kept.collector().isEmpty()) {
      notes.add(
          "No flag names a collector, so this JVM chooses "
              + chosen.label()
              + ". Add -XX:+"
              + before.flagName()
              + " to stay on "
              + before.label()
              + ".");
      kept = forAnother(kept, chosen, notes);
    }
    FlagLine flags = fitHeap(kept, typed, notes).plus(typed.filter(LoggedJvm::matters)).effective();
    Config config = Ergonomics.apply(flags, machine);
    if (config.heap().maxMb() > LARGEST_HEAP_MB
        || config.givenMb("MaxHeapSize").orElse(SMALLEST_HEAP_MB) < SMALLEST_HEAP_MB) {
      throw new BadInputException(
          "'"
              + typed.redacted()
              + "' asks for a heap that no JVM starts with. Give a size from 2m to 64t, with its unit.");
    }
    return new Resolved(
        config, ModelledFlags.ignored(typed, config.collector()), List.copyOf(notes));
  }

  private static FlagLine forAnother(FlagLine flags, Collector collector, List<String> notes) {
    FlagLine kept =
        flags
            .switchedTo(collector)
            .without(GENERATION_FLAGS)
            .filter(flag -> flag.selects().isEmpty());
    FlagLine dropped =
        flags.filter(flag -> flag.selects().isEmpty() && !kept.flags().contains(flag));
    if (!dropped.isEmpty()) {
      notes.add("Dropped with the old collector: " + dropped + ".");
    }
    return kept;
  }

  private static FlagLine migrated(FlagLine flags, int fromJdk, int jdk, List<String> notes) {
    FlagLine result =
        Migration.of(flags.unlockedFor(fromJdk).withJdk(fromJdk), jdk)
            .flags()
            .filter(LoggedJvm::matters);
    FlagLine dropped = flags.filter(flag -> !result.flags().contains(flag));
    FlagLine added = result.filter(flag -> !flags.flags().contains(flag));
    if (!dropped.isEmpty()) {
      notes.add(
          "On JDK "
              + jdk
              + ", "
              + dropped
              + (added.isEmpty() ? " no longer applies." : " became " + added + "."));
    }
    return result;
  }

  /**
   * An inherited bound gives way to a typed one that contradicts it, since the JVM would not start.
   */
  private static FlagLine fitHeap(FlagLine inherited, FlagLine typed, List<String> notes) {
    FlagLine kept = inherited;
    if (!typed.has("MaxHeapSize")
        && (typed.has("MaxRAMPercentage") || typed.has("MaxRAM"))
        && kept.has("MaxHeapSize")) {
      notes.add("The logged -Xmx overrides any share of memory. Give -Xmx to change the heap.");
    }
    long initial = kept.plus(typed).number("InitialHeapSize").orElse(0);
    long max = kept.plus(typed).number("MaxHeapSize").orElse(Long.MAX_VALUE);
    if (initial > max && typed.has("InitialHeapSize") && typed.has("MaxHeapSize")) {
      throw new BadInputException(
          "'"
              + typed.redacted()
              + "' sets -Xms above -Xmx, so the JVM would not start. Lower -Xms or raise -Xmx.");
    } else if (initial > max) {
      Flag changed = typed.has("MaxHeapSize") ? Flag.size("-Xms", max) : Flag.size("-Xmx", initial);
      kept = kept.plus(changed);
      notes.add("Took " + changed + " too, since -Xms may not exceed -Xmx.");
    }
    if (typed.has("MaxHeapSize")
        && !typed.has("MaxNewSize")
        && kept.number("MaxNewSize").orElse(0) >= max) {
      kept = kept.without("NewSize", "MaxNewSize");
      notes.add("Dropped the logged young size, which would fill this heap.");
    }
    return kept;
  }
}
