package gclab.analysis.stats;

import gclab.parser.event.GcEvent;
import gclab.parser.event.Run;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What stayed in the heap after old collections. A young pause says nothing about it, since it
 * leaves the old generation's garbage in place.
 *
 * @param floors at least one, in order of time
 * @param typicalBytes the median over the later half of the floors, which leaves warm-up out
 */
public record LiveSet(List<Floor> floors, long typicalBytes, long peakBytes, long lastBytes) {
  /** Heap use once an old collection had done its work, and the event that shows it. */
  public record Floor(GcEvent event, long bytes, Basis basis) {
    public long atNanos() {
      return event.endNanos();
    }
  }

  /** How a floor was seen, which says how far to trust it. */
  public enum Basis {
    /** After a full collection: the live set, and a little dead space at most. */
    FULL_COLLECTION,
    /** Counted by marking, as ZGC does. */
    MARKED,
    /** After a concurrent cycle: an upper bound, with the garbage that the cycle left. */
    CONCURRENT_CYCLE
  }

  /** Empty when the log shows no old collection. */
  public static Optional<LiveSet> of(Run run) {
    List<Floor> floors = Floors.of(run);
    if (floors.isEmpty()) {
      return Optional.empty();
    }
    long[] bytes = floors.stream().mapToLong(Floor::bytes).toArray();
    long lastBytes = bytes[bytes.length - 1];
    long[] later = Arrays.copyOfRange(bytes, bytes.length / 2, bytes.length);
    Arrays.sort(later);
    return Optional.of(
        new LiveSet(
            floors, later[later.length / 2], Arrays.stream(bytes).max().orElse(0), lastBytes));
  }
}
