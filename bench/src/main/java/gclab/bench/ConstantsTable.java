package gclab.bench;

import gclab.simulator.base.Constants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealVector;

/**
 * The rows of {@code constants.txt} that one kind of fit sets. A point gives each one's distance
 * from its prior, in spreads on a log scale.
 */
final class ConstantsTable {
  private static final Path FILE =
      Path.of(
          System.getProperty("gclab.root", "."),
          "simulator/src/main/resources/gclab/simulator/base/constants.txt");

  /** A row's name, the space after it, and the rest after its value, with a prior and a spread. */
  private static final Pattern FITTED =
      Pattern.compile("(\\S+)( +)\\S+ +(fitted:([\\d.]+):([\\d.]+).*)");

  private record Prior(String name, double value, double spread) {}

  private final List<Prior> priors = new ArrayList<>();

  ConstantsTable(Predicate<String> names) throws IOException {
    for (String line : Files.readAllLines(FILE)) {
      Matcher row = FITTED.matcher(line);
      if (row.matches() && names.test(row.group(1))) {
        priors.add(
            new Prior(
                row.group(1), Double.parseDouble(row.group(4)), Double.parseDouble(row.group(5))));
      }
    }
  }

  int size() {
    return priors.size();
  }

  double spread(int index) {
    return priors.get(index).spread;
  }

  OptionalDouble prior(String name) {
    return priors.stream()
        .filter(prior -> prior.name.equals(name))
        .mapToDouble(Prior::value)
        .findFirst();
  }

  RealVector shipped() {
    return new ArrayRealVector(
        priors.stream()
            .mapToDouble(prior -> Math.log(Constants.of(prior.name) / prior.value) / prior.spread)
            .toArray());
  }

  /** The shipped constants, with these rows at a point. */
  Constants constants(RealVector point) {
    Map<String, Double> values = new HashMap<>(Constants.SHIPPED.values());
    for (int i = 0; i < priors.size(); i++) {
      Prior prior = priors.get(i);
      values.put(prior.name, prior.value * Math.exp(prior.spread * point.getEntry(i)));
    }
    return new Constants(values);
  }

  /** Rewrites these rows in the file. */
  void write(Constants constants) throws IOException {
    var lines = new ArrayList<String>();
    for (String line : Files.readAllLines(FILE)) {
      Matcher row = FITTED.matcher(line);
      boolean own =
          row.matches() && priors.stream().anyMatch(prior -> prior.name.equals(row.group(1)));
      lines.add(
          own
              ? String.format(
                  Locale.ROOT,
                  "%s%s%-7.3g %s",
                  row.group(1),
                  row.group(2),
                  constants.get(row.group(1)),
                  row.group(3))
              : line);
    }
    Files.write(FILE, lines);
  }
}
