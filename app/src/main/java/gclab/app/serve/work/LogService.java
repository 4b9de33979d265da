package gclab.app.serve.work;

import gclab.analysis.Analysis;
import gclab.analysis.Analyzer;
import gclab.app.OpenLog;
import gclab.app.ask.Field;
import gclab.app.ask.Kind;
import gclab.app.ask.ValidatedRequest;
import gclab.app.ask.Values;
import gclab.app.serve.store.LogNotes;
import gclab.app.serve.store.Store;
import gclab.app.serve.store.StoredLog;
import gclab.app.serve.store.Upload;
import gclab.parser.BadInputException;
import gclab.parser.GcLog;
import gclab.parser.LimitExceededException;
import gclab.parser.Units;
import gclab.report.Report;
import gclab.report.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The stored logs and all that can be done with them, for the API and the pages alike. */
public final class LogService implements AutoCloseable {
  public static final int LONGEST_NAME = 200;

  private static final int WORKERS =
      Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));

  /** A job's size is how many pauses it goes through. These sizes are judged to take seconds. */
  private static final long LARGE_PAUSES = 1_000_000;

  private static final long LARGE_UPLOAD_BYTES = 16 * Units.MB;

  /** What reading a log costs, in passes over its pauses. */
  private static final int PASSES_TO_READ = 5;

  /** For a log without a summary: few enough for a compressed one. */
  private static final int BYTES_PER_PAUSE = 50;

  private static final int REMEMBERED_DELETIONS = 100;

  // Each kind of work has its own queue, so that a report never waits for a search or an upload.
  private final WorkQueue uploads = new WorkQueue("uploads", WORKERS, 64);
  private final WorkQueue reports = new WorkQueue("reports", WORKERS, 64);
  private final WorkQueue simulations = new WorkQueue("simulations", WORKERS, 32);
  private final SharedHeap heap = new SharedHeap();
  private final LruCache<String, String> deletedNames = new LruCache<>(REMEMBERED_DELETIONS);
  private final Limits limits;
  private final Store store;
  private final OpenLogs opened;
  private final Summaries summaries;

  public LogService(Store store, Limits limits) {
    this.store = store;
    this.limits = limits;
    opened = new OpenLogs(limits.expandedBytes());
    summaries =
        new Summaries(
            store,
            log ->
                heap.run(
                    () -> {
                      GcLog read = opened.read(log, Requester.SERVER);
                      return Summary.of(read, Analyzer.analyze(read));
                    }));
    summaries.startRebuilding();
  }

  public Limits limits() {
    return limits;
  }

  public long freeBytes() {
    return store.freeBytes();
  }

  public void checkRoom(long bytes) {
    store.checkRoom(bytes);
  }

  /** Newest first. */
  public List<ListedLog> list() {
    summaries.awaitBriefly();
    return store.logs().stream().map(this::listed).toList();
  }

  /** Throws {@link UnknownLogException} if there is none. */
  public ListedLog get(String id) {
    return listed(stored(id));
  }

  /** The same, with an error that starts with the log's role in a question. */
  public ListedLog get(String id, String role) {
    return listed(
        store
            .find(id)
            .orElseThrow(
                () ->
                    new UnknownLogException(
                        role + deletedName(id).map(name -> ", " + name + ",").orElse(""))));
  }

  private StoredLog stored(String id) {
    return store.find(id).orElseThrow(UnknownLogException::new);
  }

  private ListedLog listed(StoredLog log) {
    return new ListedLog(log, log.damage().map(Summary::unreadable).or(() -> summaries.of(log)));
  }

  /**
   * Stores what {@code sender} writes, if it is a GC log and the requester waits for the answer. A
   * slow sender holds up no one else.
   */
  public ListedLog add(Requester requester, Consumer<Upload> sender) {
    return uploads.admit(
        false,
        () -> {
          try (Upload upload = store.begin()) {
            sender.accept(upload);
            StoredLog received = upload.received();
            return uploads.onWorker(
                received.bytes() >= LARGE_UPLOAD_BYTES,
                requester,
                () -> accept(upload, received, requester));
          }
        });
  }

  private ListedLog accept(Upload upload, StoredLog received, Requester requester) {
    GcLog read = heap.run(() -> opened.read(received, requester));
    requester.advance("Looking for trouble", 1);
    Analysis analysis = heap.run(() -> Analyzer.analyze(read));
    Summary summary = heap.run(() -> Summary.of(read, analysis));
    requester.checkCancelled();
    StoredLog log = upload.commit();
    summaries.put(log, summary);
    opened.keep(log, read);
    // Its report is opened next, and need not analyse every run again.
    Report report = OpenLogs.named(log, read).report(analysis).withRequest(Map.of(), "");
    opened.keepResult(new Question(Kind.REPORT, log.id(), Values.NONE), List.of(log), report);
    if (requester.isCancelled()) {
      remove(log.id());
      throw new CancellationException();
    }
    return new ListedLog(log, Optional.of(summary));
  }

  public void delete(String id) {
    deletedNames.put(id, get(id).name(), 1);
    if (!remove(id)) {
      throw new UnknownLogException();
    }
  }

  private boolean remove(String id) {
    boolean found = store.delete(id);
    summaries.remove(id);
    opened.forget(id);
    return found;
  }

  /** What a log was called, if it has lately been deleted. */
  public Optional<String> deletedName(String id) {
    return store.find(id).isPresent() ? Optional.empty() : deletedNames.get(id);
  }

  /** A blank name brings back that of its files. */
  public ListedLog rename(String id, String name) {
    if (name.length() > LONGEST_NAME) {
      throw new BadInputException("A name may have " + LONGEST_NAME + " characters at most.");
    }
    return annotate(id, notes -> new LogNotes(SafeText.line(name.strip()), notes.currentFlags()));
  }

  public void rememberFlags(String id, String currentFlags) {
    annotate(id, notes -> new LogNotes(notes.name(), currentFlags));
  }

  /** Whether the whole log can be simulated as having run with these flags, as every link asks. */
  public boolean accepts(String id, String currentFlags, Requester requester) {
    Values values =
        Values.NONE.with(Field.FLAGS, List.of("")).with(Field.CURRENT_FLAGS, List.of(currentFlags));
    try {
      return answer(new Question(Kind.WHATIF, id, values), requester, report -> true);
    } catch (LimitExceededException e) {
      throw e;
    } catch (BadInputException refused) {
      return false;
    }
  }

  private ListedLog annotate(String id, UnaryOperator<LogNotes> change) {
    return listed(store.annotate(id, change).orElseThrow(UnknownLogException::new));
  }

  /** Whether {@link #answer} would take only a moment. It throws what that would throw at once. */
  public boolean answersAtOnce(Question question) {
    question.validate();
    List<StoredLog> logs = logsOf(question);
    return opened.result(question, logs).isPresent()
        || ((!question.kind().simulates() || onlyReplays(question))
            && logs.stream().allMatch(opened::isOpen)
            && !isLarge(question, logs));
  }

  private boolean onlyReplays(Question question) {
    return question.kind() == Kind.WHATIF
        && !question.values().isOn(Field.HEADROOM)
        && opened.isFitted(question);
  }

  /** Waits its turn, and renders within it, since charts and PDFs are heavy work too. */
  public <T> T answer(Question question, Requester requester, Function<Report, T> render) {
    stored(question.logId());
    ValidatedRequest validated = question.validate();
    List<StoredLog> logs = logsOf(question);
    Optional<Report> known = opened.result(question, logs);
    boolean large = known.isEmpty() && isLarge(question, logs);
    WorkQueue queue = known.isEmpty() && question.kind().simulates() ? simulations : reports;
    Supplier<T> job =
        () -> {
          Report report = known.orElseGet(() -> result(question, validated, logs, requester));
          requester.advance("Drawing the result", 1);
          return CancellationWatcher.run(requester, () -> render.apply(report));
        };
    return queue.admit(
        large,
        () -> queue.onWorker(large, requester, () -> unlessDeleted(logs, () -> heap.run(job))));
  }

  private List<StoredLog> logsOf(Question question) {
    List<StoredLog> logs = new ArrayList<>(List.of(stored(question.logId())));
    question.values().filled(Field.AFTER).forEach(id -> logs.add(get(id, "The later log").log()));
    question
        .values()
        .filled(Field.LEARN_FROM)
        .forEach(id -> logs.add(get(id, "A log to learn from").log()));
    return unlessDeleted(
        logs,
        () -> {
          logs.forEach(StoredLog::checkSizes);
          return logs;
        });
  }

  private boolean isLarge(Question question, List<StoredLog> logs) {
    long size = 0;
    for (StoredLog log : logs) {
      long pauses = summaries.of(log).map(Summary::pauses).orElse(log.bytes() / BYTES_PER_PAUSE);
      size +=
          pauses
              * (question.passes(opened.isFitted(question))
                  + (opened.isOpen(log) ? 0 : PASSES_TO_READ));
    }
    return size >= LARGE_PAUSES;
  }

  private Report result(
      Question question, ValidatedRequest validated, List<StoredLog> logs, Requester requester) {
    List<OpenLog> open = logs.stream().map(log -> opened.open(log, requester)).toList();
    requester.advance(question.kind().simulates() ? "Simulating" : "Analysing", 0);
    Report report =
        CancellationWatcher.run(
            requester,
            () ->
                validated.answer(open, opened.fits(question.logId()), requester::advance).report());
    requester.checkCancelled();
    opened.keepResult(question, logs, report);
    return report;
  }

  /** A log that is deleted meanwhile may have been read only in part, so its result is dropped. */
  private <T> T unlessDeleted(List<StoredLog> logs, Supplier<T> job) {
    try {
      return job.get();
    } finally {
      for (StoredLog log : logs) {
        if (store.find(log.id()).isEmpty()) {
          opened.forget(log.id());
        }
      }
      logs.forEach(log -> stored(log.id()));
    }
  }

  @Override
  public void close() {
    summaries.close();
  }
}
