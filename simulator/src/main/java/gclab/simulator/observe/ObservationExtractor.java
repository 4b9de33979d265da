package gclab.simulator.observe;

import java.util.Optional;

/** Reads one run as an observation. Used once. */
public interface ObservationExtractor {
  /** Empty if the log has no collection with sizes. */
  Optional<Observation> observe();
}
