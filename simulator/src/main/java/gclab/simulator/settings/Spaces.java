package gclab.simulator.settings;

import gclab.parser.event.Pause;
import gclab.parser.event.Space;

/** A logged pause's sizes in MB. Each is zero where the log does not give it. */
public final class Spaces {
  private Spaces() {}

  public static double capacityMb(Pause pause, Space space) {
    return pause
        .space(space)
        .map(change -> change.capacityBytes().orElse(0) / Config.MB)
        .orElse(0.0);
  }
}
