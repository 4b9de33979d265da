package gclab.simulator;

import gclab.parser.event.Run;
import java.lang.ref.SoftReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A prediction's events. They take far more time and room than its figures, so they wait to be
 * asked for.
 */
public final class Playback {
  private final Supplier<Run> whole;
  private final Supplier<Run> abridged;
  private volatile SoftReference<@Nullable Run> known = new SoftReference<>(null);

  Playback(Supplier<Run> whole, @Nullable Supplier<Run> abridged) {
    this.whole = whole;
    this.abridged = abridged == null ? this::whole : abridged;
  }

  public static Playback of(Run run) {
    return new Playback(() -> run, null);
  }

  Run whole() {
    Run run = known.get();
    if (run == null) {
      run = whole.get();
      known = new SoftReference<>(run);
    }
    return run;
  }

  /** Of a long log only the part that was played for the figures, which has all its rare events. */
  public Run abridged() {
    return abridged.get();
  }
}
