package gclab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.analysis.flags.Flag;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Asks one installed JVM about its flags. */
record FlagTableJvm(Path home, Path workingDirectory) {
  private static final Pattern PRINTED =
      Pattern.compile("(?m)^ *(\\w+) +(\\w+) +:?= ?(\\S*?) *(\\{.*)$");
  private static final Pattern RANGE =
      Pattern.compile("(?m)^ *\\w+ +(\\w+) +\\[ *(\\S+) +\\.\\.\\. +(\\S+) *]");
  private static final Pattern DEPRECATED =
      Pattern.compile(
          "(?:Option |-XX:[+-]?|warning: (?:Using )?)(\\w+)(?: flag| as [\\w ]+)? (?:was|is) deprecated");
  private static final Pattern IGNORED = Pattern.compile("[Ii]gnoring option (\\w+)");

  /** One line of {@code -XX:+PrintFlagsFinal}. */
  record Printed(String type, String value, String kind) {}

  private record Answer(boolean started, String output) {}

  /** Every flag with its value under these options; empty if the JVM refuses them. */
  Map<String, Printed> flags(String... options) {
    var all = new ArrayList<>(List.of(options));
    all.add("-XX:+PrintFlagsFinal");
    Answer answer = start(all);
    var flags = new TreeMap<String, Printed>();
    for (Matcher line = PRINTED.matcher(answer.output()); answer.started() && line.find(); ) {
      flags.put(line.group(2), new Printed(line.group(1), line.group(3), line.group(4)));
    }
    return flags;
  }

  /** "low..high" by flag. JDK 8 does not print ranges. */
  Map<String, String> ranges() {
    var ranges = new TreeMap<String, String>();
    for (Matcher line = RANGE.matcher(start(List.of("-XX:+PrintFlagsRanges")).output());
        line.find(); ) {
      ranges.put(line.group(1), line.group(2) + ".." + line.group(3));
    }
    return ranges;
  }

  /**
   * "warns" or "ignored" for each flag that the JVM complains about when given these options, and
   * "ok" for a single option that it takes in silence.
   */
  Map<String, String> reactions(List<String> options) {
    // JDK 8 says nothing about an obsolete flag when it is told to skip unknown ones.
    var all =
        new ArrayList<String>(
            options.size() > 1 ? List.of("-XX:+IgnoreUnrecognizedVMOptions") : List.of());
    all.addAll(options);
    Answer answer = start(all);
    var reactions = new TreeMap<String, String>();
    DEPRECATED
        .matcher(answer.output())
        .results()
        .forEach(found -> reactions.put(found.group(1), "warns"));
    IGNORED
        .matcher(answer.output())
        .results()
        .forEach(found -> reactions.put(found.group(1), "ignored"));
    if (answer.started() && options.size() == 1) {
      reactions.putIfAbsent(Flag.parse(options.get(0)).name(), "ok");
    } else if (!answer.started() && options.size() > 1) {
      // A JVM that stops early has not looked at the later options.
      reactions.putAll(reactions(options.subList(0, options.size() / 2)));
      reactions.putAll(reactions(options.subList(options.size() / 2, options.size())));
    }
    return reactions;
  }

  /** Such as "1.8.0_472" or "21.0.10". */
  String version() {
    return launch(List.of()).output().split("[\"-]", -1)[1];
  }

  /** What the JVM says if it does not start with exactly these options. */
  Optional<String> refusal(List<String> options) {
    Answer answer = launch(options);
    return answer.started()
        ? Optional.empty()
        : Optional.of(StringUtils.abbreviate(StringUtils.normalizeSpace(answer.output()), 400));
  }

  private Answer start(List<String> options) {
    var unlocked =
        new ArrayList<>(
            List.of("-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"));
    unlocked.addAll(options);
    return launch(unlocked);
  }

  private Answer launch(List<String> options) {
    var command = new ArrayList<>(List.of(home.resolve("bin/java").toString()));
    command.addAll(options);
    command.add("-version");
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(workingDirectory.toFile())
              .redirectErrorStream(true)
              .start();
      // Some flags leave a JVM hanging as it starts.
      CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(process::destroyForcibly);
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Answer(process.waitFor() == 0, output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
