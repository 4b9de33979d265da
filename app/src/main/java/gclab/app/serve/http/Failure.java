package gclab.app.serve.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import gclab.app.serve.work.BusyException;
import gclab.app.serve.work.UnknownLogException;
import gclab.parser.BadInputException;
import gclab.parser.LimitExceededException;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.MethodNotAllowedResponse;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/** Why a request got no result. */
public record Failure(HttpStatus status, String message) {
  public static final Failure BUG =
      new Failure(
          HttpStatus.INTERNAL_SERVER_ERROR,
          "This is a bug in gclab. The server has printed a trace; please report it.");

  private static final String RETRY_SECONDS = "5";

  /** Empty for a bug. */
  public static Optional<Failure> of(Throwable thrown, Context request) {
    String message = String.valueOf(thrown.getMessage());
    if (thrown instanceof Refusal refusal) {
      return of(refusal.status(), message);
    } else if (thrown instanceof LimitExceededException) {
      return of(HttpStatus.CONTENT_TOO_LARGE, message);
    } else if (thrown instanceof BadInputException) {
      return of(HttpStatus.BAD_REQUEST, message);
    } else if (thrown instanceof UnknownLogException) {
      return of(HttpStatus.NOT_FOUND, message);
    } else if (thrown instanceof NoSuchFileException) {
      return of(HttpStatus.NOT_FOUND, "The log has just been deleted.");
    } else if (thrown instanceof BusyException) {
      return of(HttpStatus.TOO_MANY_REQUESTS, message);
    } else if (thrown instanceof OutOfMemoryError) {
      return of(
          HttpStatus.TOO_MANY_REQUESTS,
          "The server is short of memory. Try again in a few seconds.");
    } else if (thrown instanceof MethodNotAllowedResponse wrong) {
      String allowed = String.join(", ", wrong.getDetails().values());
      request.header("Allow", allowed);
      return of(
          HttpStatus.METHOD_NOT_ALLOWED,
          "This address does not take " + request.req().getMethod() + ". Use " + allowed + ".");
    } else if (thrown instanceof HttpResponseException other) {
      HttpStatus status = HttpStatus.forStatus(other.getStatus());
      return of(
          status,
          status == HttpStatus.NOT_FOUND
              ? "There is nothing at this address. Start from / or /api/logs."
              : message);
    }
    return Optional.empty();
  }

  private static Optional<Failure> of(HttpStatus status, String message) {
    return Optional.of(new Failure(status, message));
  }

  public String json() {
    return JsonNodeFactory.instance.objectNode().put("error", message) + "\n";
  }

  /** Sets the status and its headers, and takes back those of a download that had begun. */
  public void begin(Context request) {
    request.res().resetBuffer();
    request.removeHeader("Content-Disposition").removeHeader("Content-Length").status(status);
    if (status == HttpStatus.TOO_MANY_REQUESTS) {
      request.header("Retry-After", RETRY_SECONDS);
    } else if (status == HttpStatus.UNAUTHORIZED) {
      request.header("WWW-Authenticate", "Bearer realm=\"gclab\"");
    }
  }
}
