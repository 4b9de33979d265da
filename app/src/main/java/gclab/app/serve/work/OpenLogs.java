package gclab.app.serve.work;

import gclab.app.OpenLog;
import gclab.app.ask.FitCache;
import gclab.app.serve.store.StoredLog;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.ReadOptions;
import gclab.parser.Units;
import gclab.parser.event.FlightData;
import gclab.report.Report;
import gclab.report.model.Origin;
import java.util.List;
import java.util.Optional;

/**
 * Reads stored logs, and keeps the latest with their fits and results, so that a download follows a
 * page at once.
 */
final class OpenLogs {
  static final String READING = "Reading the log";

  private static final int RESULTS_PER_LOG = 4;

  /** About what a detailed G1 pause takes once it is read; other events take less. */
  private static final long BYTES_PER_EVENT = 128;

  private static final long BYTES_PER_RESULT = 2 * Units.MB;

  /** A result names its logs, so it is no answer once one is renamed. */
  private record ResultKey(Question question, List<String> names) {
    static ResultKey of(Question question, List<StoredLog> logs) {
      return new ResultKey(question, logs.stream().map(log -> log.notes().name()).toList());
    }
  }

  private record CachedLog(GcLog log, LruCache<ResultKey, Report> results) {}

  private final LruCache<String, CachedLog> kept =
      new LruCache<>(Runtime.getRuntime().maxMemory() / 4);
  private final LruFitCache fits = new LruFitCache(Runtime.getRuntime().maxMemory() / 4);
  private final long maxExpandedBytes;

  OpenLogs(long maxExpandedBytes) {
    this.maxExpandedBytes = maxExpandedBytes;
  }

  /** From the disk, and without keeping it. */
  GcLog read(StoredLog log, Requester requester) {
    requester.advance(READING, 0);
    log.checkContent();
    return GcLogReader.read(
        log.inputs(),
        ReadOptions.DEFAULT
            .withMaxExpandedBytes(maxExpandedBytes)
            .withProgress(
                (done, total) ->
                    requester.advance(READING, (double) done / (double) Math.max(1, total))));
  }

  OpenLog open(StoredLog log, Requester requester) {
    // Each log has one list of files, so those who ask together wait for one reading.
    synchronized (log.files()) {
      GcLog read =
          kept.get(log.id()).map(CachedLog::log).orElseGet(() -> keep(log, read(log, requester)));
      return named(log, read);
    }
  }

  static OpenLog named(StoredLog log, GcLog read) {
    return new OpenLog(log.inputs(), read, Origin.of(log.name(read.input().files()), read.input()));
  }

  boolean isOpen(StoredLog log) {
    return kept.get(log.id()).isPresent();
  }

  GcLog keep(StoredLog log, GcLog read) {
    long events =
        read.runs().stream()
            .mapToLong(
                run ->
                    (long) run.pauses().size()
                        + run.concurrentPhases().size()
                        + run.safepoints().size()
                        + run.stalls().size()
                        + run.flightData().map(FlightData::size).orElse(0))
            .sum();
    kept.put(
        log.id(),
        new CachedLog(read, new LruCache<>(RESULTS_PER_LOG)),
        RESULTS_PER_LOG * BYTES_PER_RESULT + BYTES_PER_EVENT * events);
    return read;
  }

  Optional<Report> result(Question question, List<StoredLog> logs) {
    return kept.get(question.logId())
        .flatMap(log -> log.results().get(ResultKey.of(question, logs)));
  }

  void keepResult(Question question, List<StoredLog> logs, Report report) {
    kept.get(question.logId())
        .ifPresent(log -> log.results().put(ResultKey.of(question, logs), report, 1));
  }

  FitCache fits(String id) {
    return fits.of(id);
  }

  boolean isFitted(Question question) {
    return fits.isFitted(question.logId(), question.values());
  }

  void forget(String id) {
    fits.forget(id);
    kept.remove(id);
  }
}
