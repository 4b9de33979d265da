package gclab.app.trial;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.CurrentLine;
import gclab.analysis.flags.internal.Lines;
import gclab.parser.BadInputException;
import gclab.parser.internal.Units;
import gclab.report.compose.TrialDocument;
import gclab.simulator.Figures;
import gclab.simulator.trial.Contender;
import gclab.simulator.trial.Contender.Origin;
import gclab.simulator.trial.Measure;
import gclab.simulator.trial.Standings;
import gclab.simulator.trial.Trial;
import gclab.simulator.tune.TuneRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * One search. It runs today's flags and the user's own, spends up to half of its runs on proposals
 * that each build on the best line so far, and then repeats the best. Runs that are left once the
 * order is clear go to further proposals.
 */
public final class TrialSearch {
  /** A judgement: noise has doubled a run's time, but not tripled it. */
  private static final int TIME_OUT_FACTOR = 3;

  private static final long TIME_OUT_SLACK_NANOS = 10 * Units.SECOND;

  private final TrialSetup setup;
  private final TuneRequest request;
  private final BooleanSupplier cancelled;
  private final Consumer<String> progress;
  private final long budgetNanos;
  private final long beganNanos = System.nanoTime();
  private Standings standings;
  private boolean jdk8;

  /** Of the first run, from start to stop. */
  private long runNanos;

  public TrialSearch(
      TrialSetup setup,
      TuneRequest request,
      long budgetNanos,
      BooleanSupplier interrupted,
      Consumer<String> progress) {
    this.setup = setup;
    // A server that only starts shows nothing of what its work needs.
    this.request =
        setup.ready().isPresent() && setup.drive().isEmpty() ? request : request.forTrial();
    this.budgetNanos = budgetNanos;
    this.progress = progress;
    cancelled = () -> interrupted.getAsBoolean() || System.nanoTime() - beganNanos > budgetNanos;
    standings =
        new Standings(Measure.of(request.goal(), setup.metric().isPresent()), List.of(), false);
  }

  /** Each of the {@code given} lines goes on top of today's flags. */
  public Standings run(List<FlagLine> given, int mostStarts)
      throws IOException, InterruptedException {
    runToday();
    int mostRuns = jdk8 ? mostStarts - 1 : mostStarts;
    long runs = Math.min(mostRuns, budgetNanos / runNanos);
    Trial.Logged jvm = standings.today().logged();
    progress.accept(
        "Measuring the JVM of %s, on JDK %d. All runs will take up to about %s."
            .formatted(
                jvm.program(),
                jvm.run().jvm().likelyJdk(),
                Units.duration((double) runs * runNanos)));
    try {
      if (!given.isEmpty()) {
        var fromToday = new Proposer(standings, request);
        for (FlagLine flags : given) {
          runOnce(fromToday.given(flags, standings.contenders().size() + 1));
        }
      }
      while (standings.runs() < mostRuns) {
        Optional<Contender> next = next(runs);
        if (next.isEmpty()) {
          break;
        }
        runOnce(next.get());
      }
      return standings;
    } catch (CancellationException | BadInputException | IOException e) {
      // The runs so far were dear, so they are reported whatever ends the search.
      Optional.ofNullable(e.getMessage()).ifPresent(progress);
      return new Standings(standings.measure(), standings.contenders(), true);
    }
  }

  /** What runs next, in a search that has so many runs in all. */
  private Optional<Contender> next(long runs) {
    if (2L * standings.runs() < runs || standings.contenders().size() == 1) {
      return proposal().or(standings::toRepeat);
    }
    // A new line can only win if there is room to repeat it.
    boolean spare = standings.runs() + 2 <= runs && !standings.today().hasFailed();
    return standings.toRepeat().or(() -> spare ? proposal() : Optional.empty());
  }

  private Optional<Contender> proposal() {
    return new Proposer(standings, request).next(setup.ready().isEmpty());
  }

  private void runToday() throws IOException, InterruptedException {
    var runner = new Runner(setup, 1, Long.MAX_VALUE, cancelled);
    Trial first;
    try {
      first = runner.run(FlagLine.EMPTY, setup.main(), jdk8);
    } catch (CancellationException e) {
      String hint = setup.ready().isEmpty() ? "A server needs --ready. " : "";
      throw new BadInputException(
          "The first run did not finish, so there is no answer. " + hint + runner.lastWords(), e);
    }
    // Only the script knows which Java it starts, and JDK 8 refuses -Xlog.
    if (!jdk8 && runner.startedNoJvm()) {
      progress.accept("No JVM started. The run is repeated without -Xlog, which a JDK 8 refuses.");
      jdk8 = true;
      runToday();
    } else if (first.failure().isPresent()) {
      throw new BadInputException(
          "With its own flags the command gives no result: "
              + first.failure().get()
              + ". "
              + runner.lastWords());
    } else if (Double.isNaN(standings.measure().of(first))) {
      throw new BadInputException(
          "That JVM's memory cannot be read: it takes Linux, and no container around the JVM.");
    } else {
      runNanos = System.nanoTime() - beganNanos;
      FlagLine line =
          first.jvm().map(jvm -> CurrentLine.of(jvm.run(), jvm.flags()).gcFlags()).orElseThrow();
      record(new Contender(1, Origin.TODAY, line, Double.NaN, Optional.empty(), List.of()), first);
    }
  }

  private void runOnce(Contender line) throws IOException, InterruptedException {
    // A line that cannot win is still measured for its author, if it takes less memory than
    // today's.
    if (line.disqualified().isPresent() && heapBytes(line) >= heapBytes(standings.today())) {
      standings = standings.with(line);
      return;
    } else if (cancelled.getAsBoolean()
        || System.nanoTime() - beganNanos + runNanos > budgetNanos) {
      throw new CancellationException();
    }
    Contender today = standings.today();
    FlagLine flags =
        line.origin() == Origin.TODAY ? FlagLine.EMPTY : new Overrides(today, line.line()).flags();
    long limitNanos = TIME_OUT_FACTOR * runNanos + TIME_OUT_SLACK_NANOS;
    var runner = new Runner(setup, standings.runs() + 1, limitNanos, cancelled);
    record(line, runner.run(flags, today.logged().program(), jdk8));
  }

  private void record(Contender line, Trial trial) {
    Optional<String> fault = trial.failure().or(() -> fault(line, trial));
    standings = standings.with(line.after(trial, fault));
    String result =
        fault.orElseGet(
            () -> TrialDocument.words(standings.measure(), standings.measure().of(trial)));
    String which = line.trials().isEmpty() ? "(" + TrialDocument.flags(line) + ")" : "again";
    progress.accept(
        "Run %d, line %d %s: %s".formatted(trial.number(), line.number(), which, result));
  }

  /** What a run that did its work has shown against its line. */
  private Optional<String> fault(Contender line, Trial trial) {
    Trial.Logged jvm = trial.jvm().orElseThrow();
    boolean isToday = line.origin() == Origin.TODAY;
    long waitNanos = jvm.figures().asFelt().maxNanos();
    FlagLine lost =
        Lines.beyond(line.line(), jvm.flags()).filter(flag -> flag.isHotSpot() && !isToday);
    String fault = null;
    if (!lost.isEmpty()) {
      fault = "the command overrides " + lost.redacted();
    } else if (trial.residentBytes() > (double) request.memoryLimitBytes().orElse(Long.MAX_VALUE)) {
      fault = "it took " + Units.size(trial.residentBytes()) + ", over --memory-limit";
    } else if (heapBytes(line) > request.maxHeapBytes().orElse(Long.MAX_VALUE)) {
      fault = "its heap is over --max-heap";
    } else if (waitNanos > request.maxPause().map(Duration::toNanos).orElse(Long.MAX_VALUE)) {
      fault = "it paused for " + Units.duration(waitNanos) + ", over --max-pause";
    } else if (!isToday
        && !line.compacts()
        && failures(jvm.figures()) > 2 * failures(standings.today().logged().figures())) {
      // Where today's flags have some, their count varies from run to run.
      fault = "it added stalls, failed pauses or full collections";
    }
    return Optional.ofNullable(fault);
  }

  private static long heapBytes(Contender line) {
    return line.line().number("MaxHeapSize").orElse(0);
  }

  private static int failures(Figures run) {
    return run.collections().full() + run.concurrent().stalls() + run.failedPauses();
  }
}
