package gclab.parser.event;

import java.util.List;

/**
 * What a young collection decided about ages.
 *
 * @param ageBytes survivor bytes by age, from age 1; empty when no age table was logged
 */
public record Tenuring(
    long desiredSurvivorBytes, int threshold, int maxThreshold, List<Long> ageBytes) {
  public Tenuring {
    ageBytes = List.copyOf(ageBytes);
  }
}
