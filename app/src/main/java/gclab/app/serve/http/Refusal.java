package gclab.app.serve.http;

import io.javalin.http.HttpStatus;

/** A request that is answered with a 4xx. The message says what is wrong and what to do. */
public final class Refusal extends RuntimeException {
  private final HttpStatus status;

  public Refusal(HttpStatus status, String message) {
    super(message);
    this.status = status;
  }

  public HttpStatus status() {
    return status;
  }
}
