package gclab.app.serve.work;

import gclab.app.serve.store.DamagedLogException;
import gclab.app.serve.store.Store;
import gclab.app.serve.store.StoredLog;
import gclab.parser.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The summary of each stored log. Those that are missing, damaged or old are made again. */
final class Summaries implements AutoCloseable {
  /** Enough to rebuild a few ordinary logs, and too short to make the list feel stuck. */
  private static final long REBUILD_WAIT_MILLIS = 1500;

  private final Store store;
  private final Map<String, Summary> byId = new ConcurrentHashMap<>();
  private final Thread rebuilder;

  Summaries(Store store, Function<StoredLog, Summary> summarise) {
    this.store = store;
    for (StoredLog log : store.logs()) {
      store
          .summary(log, Summary.class)
          .filter(Summary::isCurrent)
          .ifPresent(summary -> byId.put(log.id(), summary));
    }
    List<StoredLog> lacking = store.logs().stream().filter(log -> of(log).isEmpty()).toList();
    rebuilder = new Thread(() -> rebuild(lacking, summarise), "gclab-summaries");
    rebuilder.setDaemon(true);
  }

  void startRebuilding() {
    rebuilder.start();
  }

  private void rebuild(List<StoredLog> logs, Function<StoredLog, Summary> summarise) {
    for (int i = 0; i < logs.size() && !Thread.currentThread().isInterrupted(); i++) {
      StoredLog log = logs.get(i);
      try {
        put(log, summarise.apply(log));
      } catch (BadInputException | DamagedLogException e) {
        byId.put(log.id(), Summary.unreadable(String.valueOf(e.getMessage())));
      }
    }
  }

  /** Gives the rebuilding a moment to end, if it is under way. */
  void awaitBriefly() {
    try {
      rebuilder.join(REBUILD_WAIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  Optional<Summary> of(StoredLog log) {
    return Optional.ofNullable(byId.get(log.id()));
  }

  void put(StoredLog log, Summary summary) {
    store.saveSummary(log, summary);
    byId.put(log.id(), summary);
  }

  void remove(String id) {
    byId.remove(id);
  }

  @Override
  public void close() {
    rebuilder.interrupt();
    awaitBriefly();
  }
}
