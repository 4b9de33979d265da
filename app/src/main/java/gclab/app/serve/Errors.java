package gclab.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.app.serve.guard.Guard;
import gclab.app.serve.http.ErrorResponse;
import gclab.app.serve.http.LingeringClose;
import gclab.app.serve.pages.SignIn;
import gclab.app.serve.pages.Views;
import gclab.report.Format;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Objects;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Answers every failure: with a page for a browser that navigates, and otherwise with JSON. */
final class Errors {
  private final PrintStream bugs;
  private final LingeringClose lingering = new LingeringClose();

  Errors(PrintStream bugs) {
    this.bugs = bugs;
  }

  void addTo(JavalinConfig config) {
    config.routes.exception(Exception.class, this::answer);
    config.routes.exception(HttpResponseException.class, this::answer);
    config.router.handlerWrapper(
        endpoint ->
            request -> {
              try {
                endpoint.handler.handle(request);
              } catch (Error e) {
                answer(e, request);
              }
            });
    config.jetty.modifyServer(jetty -> jetty.setErrorHandler(this::answerMalformed));
  }

  private void answer(Throwable thrown, Context request) {
    ErrorResponse failure = ErrorResponse.of(thrown, request).orElse(ErrorResponse.BUG);
    boolean readerLeft = thrown instanceof IOException && request.res().isCommitted();
    if (failure.equals(ErrorResponse.BUG) && !readerLeft) {
      thrown.printStackTrace(bugs);
    }
    if (request.res().isCommitted()) {
      // Cuts the connection, so that part of a download is not taken for the whole.
      ServletContextRequest.getServletContextRequest(request.req())
          .getServletChannel()
          .abort(thrown);
      return;
    }
    failure.begin(request);
    if (!wantsPage(request)) {
      lingering.refuse(
          request.contentType(Format.JSON.mediaType()),
          failure.json(isApi(request)).getBytes(UTF_8));
    } else if (failure.status() == HttpStatus.UNAUTHORIZED) {
      SignIn.ask(request);
    } else {
      Views.notice(
          request,
          failure,
          failure.status() == HttpStatus.FORBIDDEN && Guard.isForeignLink(request));
    }
  }

  private static boolean isApi(Context request) {
    return request.path().startsWith("/api");
  }

  private static boolean wantsPage(Context request) {
    return request.header("Upgrade-Insecure-Requests") != null
        || (!isApi(request)
            && Objects.requireNonNullElse(request.header("Accept"), "").contains("text/html"));
  }

  /** For what Jetty refuses before Javalin sees it. */
  private boolean answerMalformed(Request request, Response response, Callback done) {
    HttpStatus status = HttpStatus.forStatus(response.getStatus());
    Views.SECURITY_HEADERS.forEach(response.getHeaders()::put);
    response.getHeaders().put("Content-Type", Format.JSON.mediaType());
    String message =
        "The request cannot be read (%s). Check its address and headers."
            .formatted(status.getMessage());
    Content.Sink.write(response, true, new ErrorResponse(status, message).json(false), done);
    return true;
  }
}
