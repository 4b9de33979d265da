package gclab.app.serve.http;

import io.javalin.http.HttpStatus;

/** A request that is answered with a 4xx. The message says what is wrong and what to do. */
public final class RefusedException extends RuntimeException {
  private final HttpStatus status;

  private final String hint;

  public RefusedException(HttpStatus status, String message) {
    this(status, message, "");
  }

  /** See {@link ErrorResponse#hint}. */
  public RefusedException(HttpStatus status, String message, String hint) {
    super(message);
    this.status = status;
    this.hint = hint;
  }

  String hint() {
    return hint;
  }

  public HttpStatus status() {
    return status;
  }
}
