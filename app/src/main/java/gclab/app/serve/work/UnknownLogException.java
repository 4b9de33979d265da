package gclab.app.serve.work;

/** No log has the id, or no longer. */
public final class UnknownLogException extends RuntimeException {
  UnknownLogException() {
    super("There is no log with this id. It may have been deleted; see the list of stored logs.");
  }

  /** {@code role} says which of a question's logs is meant, as the subject of a sentence. */
  UnknownLogException(String role) {
    super(
        role
            + " is missing: there is no log with this id. It may have been deleted; choose another.");
  }
}
