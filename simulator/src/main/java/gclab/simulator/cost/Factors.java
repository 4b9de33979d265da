package gclab.simulator.cost;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/**
 * What carries pause costs from one collector, release or thread count to another. {@code bench/run
 * Calibration} derives them.
 */
public record Factors(Map<String, Double> values) {
  public static final Factors CALIBRATED = load();

  public Factors {
    values = Map.copyOf(values);
  }

  double get(String name) {
    return Objects.requireNonNull(values.get(name), name);
  }

  private static Factors load() {
    try (InputStream in =
        Objects.requireNonNull(Factors.class.getResourceAsStream("factors.properties"))) {
      var properties = new Properties();
      properties.load(in);
      var values = new HashMap<String, Double>();
      properties
          .stringPropertyNames()
          .forEach(name -> values.put(name, Double.valueOf(properties.getProperty(name))));
      return new Factors(values);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
