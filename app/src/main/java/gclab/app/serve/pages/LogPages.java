package gclab.app.serve.pages;

import static gclab.app.serve.http.Routes.read;

import gclab.app.ask.Field;
import gclab.app.ask.Kind;
import gclab.app.ask.Values;
import gclab.app.serve.http.ErrorResponse;
import gclab.app.serve.http.Fields;
import gclab.app.serve.http.HttpRequester;
import gclab.app.serve.http.ProgressStream;
import gclab.app.serve.work.LogService;
import gclab.app.serve.work.Question;
import gclab.report.Report;
import gclab.report.html.Frame;
import gclab.report.html.Pages;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A log's questions. A form is posted, and leads to the address of its result. */
public final class LogPages {
  private static final String ID = "{id}";

  private final LogService service;

  public LogPages(LogService service) {
    this.service = service;
  }

  public void addTo(JavalinDefaultRoutingApi routes) {
    for (Kind kind : Kind.values()) {
      read(routes, Addresses.form(kind, ID), request -> show(request, linked(request, kind)));
      routes.post(Addresses.form(kind, ID), request -> submit(request, kind));
      routes.post(Addresses.work(kind, ID), request -> work(request, kind));
    }
  }

  /**
   * The question in an address. One that gives no current flags gets those that the log was given.
   */
  private Question linked(Context request, Kind kind) {
    Row log = row(request);
    Values values = Fields.ofLink(request, kind.fields());
    String remembered = log.listed().log().notes().currentFlags();
    if (!values.has(Field.CURRENT_FLAGS) && !remembered.isEmpty()) {
      values = values.with(Field.CURRENT_FLAGS, List.of(remembered)).only(kind.fields());
    }
    return new Question(kind, log.id(), values);
  }

  private void submit(Context request, Kind kind) {
    var typed = new Question(kind, row(request).id(), Fields.ofForm(request, kind.fields()));
    orShowError(
        request,
        typed,
        () -> {
          Values shared = SharedFlags.of(typed.values());
          String address = Addresses.answering(new Question(kind, typed.logId(), shared));
          if (typed.values().has(Field.CURRENT_FLAGS)) {
            service.rememberFlags(typed.logId(), shared.textOrEmpty(Field.CURRENT_FLAGS));
          }
          Views.goTo(request, address);
        });
  }

  private void show(Context request, Question question) {
    orShowError(
        request,
        question,
        () -> {
          if (!question.isAsked()) {
            showAlone(request, form(question, Form.State.BLANK, Optional.empty()));
          } else if (showsProgress(request) && !service.answersAtOnce(question)) {
            showAlone(request, form(question, Form.State.WORKING, Optional.empty()));
          } else {
            Frame frame =
                Views.frame(
                    request,
                    "log",
                    Map.of("form", form(question, Form.State.ANSWERED, Optional.empty())));
            Views.send(
                request,
                service.answer(
                    question,
                    new HttpRequester(request),
                    report -> Pages.framed(report.document(), frame)));
          }
        });
  }

  private static boolean showsProgress(Context request) {
    return Objects.requireNonNullElse(request.header("Accept"), "").contains("text/html")
        && !Fields.ofLink(request, List.of(Field.WAIT)).has(Field.WAIT);
  }

  private void work(Context request, Kind kind) {
    var question = new Question(kind, row(request).id(), Fields.ofLink(request, kind.fields()));
    ProgressStream.on(
        request,
        progress -> {
          service.answer(question, progress, Report::document);
          return Addresses.awaited(question);
        });
  }

  /** A mistake is shown in the form, with all that was typed. */
  private void orShowError(Context request, Question question, Runnable answer) {
    try {
      answer.run();
    } catch (RuntimeException e) {
      ErrorResponse failure = ErrorResponse.of(e, request).orElseThrow(() -> e);
      failure.begin(request);
      showAlone(request, form(question, Form.State.BLANK, Optional.of(failure.message())));
    }
  }

  private static void showAlone(Context request, Form form) {
    Views.show(
        request, Form.title(form.kind()) + ": " + form.log().name(), "log", Map.of("form", form));
  }

  private Form form(Question question, Form.State state, Optional<String> error) {
    List<Row> choices =
        Form.choosesLogs(question.kind())
            ? service.list().stream().map(Row::new).toList()
            : List.of();
    return new Form(question, new Row(service.get(question.logId())), choices, state, error);
  }

  private Row row(Context request) {
    return new Row(service.get(request.pathParam("id")));
  }
}
