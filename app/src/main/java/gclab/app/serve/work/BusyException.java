package gclab.app.serve.work;

/** A queue is full. */
public final class BusyException extends RuntimeException {
  BusyException(String message) {
    super(message);
  }
}
