package gclab.app.serve.work;

/** No log has the id, or no longer. */
public final class UnknownLogException extends RuntimeException {
  UnknownLogException() {
    super("There is no log with this id. It may have been deleted; see the list of stored logs.");
  }
}
