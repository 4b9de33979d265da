package gclab.app.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import gclab.analysis.flags.FlagLine;
import gclab.app.trial.ProcessTree.Usage;
import gclab.parser.BadInputException;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.trial.Trial;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs the command once, in a folder of its own for the logs, and measures it. */
final class Runner {
  private static final long LEAST_POLL_NANOS = 20 * Units.MILLISECOND;

  /** Watching takes one part in so many of a CPU, unless it would miss more of the run. */
  private static final int POLL_RATIO = 40;

  private static final int QUOTED_LINES = 6;
  private static final String RAN_OUT = OutOfMemoryError.class.getName();

  private static final class FailedException extends Exception {
    private static final long serialVersionUID = 1;

    FailedException(String clause) {
      super(clause);
    }
  }

  private final TrialSetup setup;
  private final int number;
  private final Path folder;
  private final long limitNanos;
  private final BooleanSupplier cancelled;
  private final ProcessTree processes = new ProcessTree();
  private final long startNanos = System.nanoTime();
  private OffsetDateTime began = OffsetDateTime.now(UTC);
  private long beganNanos = startNanos;
  private long endedNanos = startNanos;
  private Path output;
  private List<StartedJvm> jvms = List.of();

  /** Once {@code cancelled} holds, {@link #run} throws {@link CancellationException}. */
  Runner(TrialSetup setup, int number, long limitNanos, BooleanSupplier cancelled)
      throws IOException {
    this.setup = setup;
    this.number = number;
    folder = Files.createDirectories(setup.folder().resolve("run-" + number));
    this.limitNanos = limitNanos;
    this.cancelled = cancelled;
    output = printed();
  }

  /** The command's own output. That of its load is apart. */
  private Path printed() {
    return folder.resolve("output.txt");
  }

  /** {@code main} is part of the name of the JVM that matters. Of several, the busiest counts. */
  Trial run(FlagLine flags, String main, boolean jdk8) throws IOException, InterruptedException {
    String failure = null;
    boolean leftRunning = false;
    try (processes) {
      work(setup.with(StartedJvm.logging(folder, jdk8).plus(flags).words()));
      leftRunning = setup.ready().isEmpty() && !processes.living().isEmpty();
    } catch (FailedException e) {
      failure = e.getMessage();
    } finally {
      jvms = StartedJvm.takeFrom(folder);
    }
    // Ctrl-C reaches the command too, which is no fault of its flags.
    if (cancelled.getAsBoolean()) {
      throw new CancellationException();
    }
    // A thread may die alone, or a script hide the status, and then the run only looks quick.
    if (read(printed(), lines -> lines.anyMatch(line -> line.contains(RAN_OUT)))) {
      failure = "it ran out of memory";
    }
    // A JVM that was too quick to be seen has at least a log. "java -version" runs no program.
    jvms.sort(comparingLong(each -> -each.log().toFile().length()));
    Optional<StartedJvm> jvm =
        jvms.stream()
            .filter(each -> each.program().contains(main))
            .max(
                comparingLong(
                    each ->
                        each.program().isEmpty() ? -1 : processes.usageOf(each.pid()).cpuNanos()));
    double metric = read(output, setup::metricIn);
    Trial.Logged logged = null;
    Usage used = processes.usageOf(jvm.map(StartedJvm::pid).orElse(0L));
    // A build tool's daemon also outlives its command, but has done the work.
    if (leftRunning && number == 1 && used.cpuNanos() < Units.SECOND) {
      failure = "it ended at once, and left a process running. A server needs --ready";
    } else if (failure == null && jvms.isEmpty()) {
      failure = "no JVM took the flags. Put {flags} where the command takes JVM options";
    } else if (failure == null && jvm.isEmpty()) {
      failure = "no JVM ran " + main + ", only " + jvms.stream().map(StartedJvm::program).toList();
    } else if (failure == null && Double.isNaN(metric) && setup.metric().isPresent()) {
      failure = "--metric matched no number";
    } else if (failure == null && jvm.get().log().toFile().length() == 0) {
      failure = "its JVM wrote no GC log. Put {flags} after any -Xlog:disable";
    } else if (failure == null) {
      GcLog log = GcLogReader.read(Files.move(jvm.get().log(), folder.resolve("gc.log")));
      Figures figures = Figures.ofLogged(measuredPart(log.runs().get(0)));
      logged = new Trial.Logged(jvm.get().program(), jvm.get().flags(), log, figures);
    }
    return new Trial(
        number,
        Units.seconds((double) (endedNanos - beganNanos)),
        used.cpuNanos() > 0 ? Units.seconds((double) used.cpuNanos()) : Double.NaN,
        used.residentBytes() > 0 ? (double) used.residentBytes() : Double.NaN,
        metric,
        Optional.ofNullable(logged),
        Optional.ofNullable(failure));
  }

  boolean startedNoJvm() {
    return jvms.isEmpty();
  }

  /** The end of what the process that failed has printed, without stack frames. */
  String lastWords() throws IOException {
    List<String> all = read(output, lines -> lines.filter(line -> !line.startsWith("\t")).toList());
    List<String> last = all.subList(Math.max(0, all.size() - QUOTED_LINES), all.size());
    return "See " + output + (last.isEmpty() ? "" : ", which ends:\n" + String.join("\n", last));
  }

  /** Leaves out each JVM's echo of the options that gclab gave it. */
  private static <T> T read(Path file, Function<Stream<String>, T> reader) throws IOException {
    try (var text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      return reader.apply(text.lines().filter(line -> !line.contains("up " + TrialSetup.VARIABLE)));
    }
  }

  /** A server's start and warm-up are no part of it. */
  private Run measuredPart(Run run) {
    return setup
        .drive()
        .flatMap(any -> run.timeline().timeAt(began))
        .map(from -> new Span(from.toNanos(), from.toNanos() + endedNanos - beganNanos))
        .map(run::overlapping)
        .orElse(run);
  }

  private void work(ProcessBuilder command)
      throws IOException, InterruptedException, FailedException {
    if (setup.ready().isEmpty()) {
      finish(processes.start(command, output), "it");
      return;
    } else if (setup.answers()) {
      throw new BadInputException(
          "Something answers at "
              + setup.ready().get()
              + " before the command has started. Stop it, or use another port.");
    }
    Process server = processes.start(command, output);
    // A script may end at once, and leave its server running.
    await(server, () -> setup.answers() || processes.living().isEmpty());
    requireAnswer("before it was ready");
    for (int round = 0; setup.drive().isPresent() && round <= setup.warmUps(); round++) {
      output = folder.resolve(round < setup.warmUps() ? "warm-up.txt" : "drive.txt");
      began = OffsetDateTime.now(UTC);
      beganNanos = System.nanoTime();
      var drive = new ProcessBuilder("sh", "-c", setup.drive().get());
      finish(processes.start(drive, output), "--drive");
      requireAnswer("under load");
    }
    processes.sample();
  }

  private void requireAnswer(String when) throws FailedException {
    if (!setup.answers()) {
      output = printed();
      throw new FailedException("it ended " + when);
    }
  }

  private void finish(Process process, String name)
      throws IOException, InterruptedException, FailedException {
    await(process, () -> !process.isAlive());
    if (process.exitValue() != 0) {
      throw new FailedException(name + " ended with status " + process.exitValue());
    }
  }

  private void await(Process process, BooleanSupplier done)
      throws InterruptedException, FailedException {
    while (!done.getAsBoolean()) {
      long sampledNanos = System.nanoTime();
      if (cancelled.getAsBoolean()) {
        throw new CancellationException();
      } else if (sampledNanos - startNanos > limitNanos) {
        throw new FailedException("it was stopped after " + Units.duration(limitNanos));
      }
      processes.sample();
      long pauseNanos =
          Math.min(
              POLL_RATIO * (System.nanoTime() - sampledNanos),
              (sampledNanos - startNanos) / POLL_RATIO);
      pauseNanos = Math.max(LEAST_POLL_NANOS, pauseNanos);
      if (process.isAlive()) {
        process.waitFor(pauseNanos, NANOSECONDS);
      } else if (!done.getAsBoolean()) {
        NANOSECONDS.sleep(pauseNanos);
      }
      endedNanos = System.nanoTime();
    }
  }
}
