package gclab.app.serve.work;

import gclab.app.OpenLog;
import gclab.app.serve.store.Store;
import gclab.app.serve.store.StoredLog;
import gclab.app.serve.store.Upload;
import gclab.parser.ReadOptions;
import gclab.parser.Units;
import gclab.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The stored logs and all that can be done with them, for the API and the pages alike. */
public final class Library implements AutoCloseable {
  private static final int WORKERS =
      Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));
  private static final int RESULTS_PER_LOG = 4;

  /** About what a detailed G1 pause takes once it is read; other events take less. */
  private static final long BYTES_PER_EVENT = 128;

  private static final long BYTES_PER_RESULT = 2 * Units.MB;

  /**
   * A log that has been read, with its latest results, so that a download follows a page at once.
   */
  private record Kept(OpenLog log, Recent<Question, Report> results) {}

  // Each kind of work has its own queue, so that a report never waits for a search or an upload.
  private final WorkQueue uploads = new WorkQueue("uploads", WORKERS, 64);
  private final WorkQueue reports = new WorkQueue("reports", WORKERS, 64);
  private final WorkQueue simulations = new WorkQueue("simulations", WORKERS, 32);
  private final SharedHeap heap = new SharedHeap();
  private final Recent<String, Kept> kept = new Recent<>(Runtime.getRuntime().maxMemory() / 4);
  private final Limits limits;
  private final Store store;
  private final Summaries summaries;

  public Library(Path folder, Limits limits) {
    this.limits = limits;
    store = Store.open(folder, limits.storageBytes());
    summaries = new Summaries(store, log -> heap.run(() -> Summary.of(read(log).log())));
    summaries.startRebuilding();
  }

  public Limits limits() {
    return limits;
  }

  public long freeBytes() {
    return store.freeBytes();
  }

  /** Newest first. */
  public List<Listed> list() {
    summaries.awaitBriefly();
    return store.logs().stream().map(log -> new Listed(log, summaries.of(log))).toList();
  }

  /** Throws {@link UnknownLogException} if there is none. */
  public Listed get(String id) {
    StoredLog log = store.find(id).orElseThrow(UnknownLogException::new);
    return new Listed(log, summaries.of(log));
  }

  /** Stores what {@code sender} writes, if it is a GC log. A slow sender holds up no one else. */
  public Listed add(Consumer<Upload> sender) {
    return uploads.admit(
        () -> {
          try (Upload upload = store.begin()) {
            sender.accept(upload);
            StoredLog received = upload.received();
            return uploads.inTurn(() -> accept(upload, received));
          }
        });
  }

  private Listed accept(Upload upload, StoredLog received) {
    record Reading(OpenLog open, Summary summary) {}
    Reading reading =
        heap.run(
            () -> {
              OpenLog open = read(received);
              return new Reading(open, Summary.of(open.log()));
            });
    StoredLog log = upload.commit();
    summaries.put(log, reading.summary());
    keep(log, new OpenLog(log.files(), reading.open().log(), reading.open().origin()));
    return new Listed(log, Optional.of(reading.summary()));
  }

  public void delete(String id) {
    if (!store.delete(id)) {
      throw new UnknownLogException();
    }
    summaries.remove(id);
    kept.remove(id);
  }

  /** Waits its turn, and renders within it, since charts and PDFs are heavy work too. */
  public <T> T answer(Question question, Function<Report, T> render) {
    get(question.logId());
    Function<List<OpenLog>, Report> plan = question.plan();
    List<StoredLog> logs = question.logIds().stream().map(id -> get(id).log()).toList();
    Report known =
        kept.get(question.logId()).flatMap(log -> log.results().get(question)).orElse(null);
    boolean simulates =
        known == null && (question.kind() == Kind.WHATIF || question.kind() == Kind.TUNE);
    WorkQueue queue = simulates ? simulations : reports;
    Supplier<T> job = () -> render.apply(known != null ? known : result(question, plan, logs));
    return queue.admit(() -> queue.inTurn(() -> unlessDeleted(logs, () -> heap.run(job))));
  }

  private Report result(
      Question question, Function<List<OpenLog>, Report> plan, List<StoredLog> logs) {
    List<Kept> opened = logs.stream().map(this::open).toList();
    Report report = plan.apply(opened.stream().map(Kept::log).toList());
    // A comparison is cheap, and would keep the other log in memory unweighed.
    if (logs.size() == 1) {
      opened.get(0).results().put(question, report, 1);
    }
    return report;
  }

  /** A log that is deleted meanwhile may have been read only in part, so its result is dropped. */
  private <T> T unlessDeleted(List<StoredLog> logs, Supplier<T> job) {
    try {
      return job.get();
    } finally {
      for (StoredLog log : logs) {
        if (store.find(log.id()).isEmpty()) {
          kept.remove(log.id());
        }
      }
      logs.forEach(log -> get(log.id()));
    }
  }

  private Kept open(StoredLog log) {
    // The store has one instance of each log, so those who ask together wait for one reading.
    synchronized (log) {
      return kept.get(log.id()).orElseGet(() -> keep(log, read(log)));
    }
  }

  private Kept keep(StoredLog log, OpenLog open) {
    var entry = new Kept(open, new Recent<>(RESULTS_PER_LOG));
    long events =
        open.log().runs().stream()
            .mapToLong(
                run ->
                    (long) run.pauses().size()
                        + run.concurrentPhases().size()
                        + run.safepoints().size()
                        + run.stalls().size())
            .sum();
    kept.put(log.id(), entry, RESULTS_PER_LOG * BYTES_PER_RESULT + BYTES_PER_EVENT * events);
    return entry;
  }

  private OpenLog read(StoredLog log) {
    return OpenLog.read(
        log.name(), log.files(), ReadOptions.DEFAULT.withMaxExpandedBytes(limits.expandedBytes()));
  }

  @Override
  public void close() {
    summaries.close();
    store.close();
  }
}
