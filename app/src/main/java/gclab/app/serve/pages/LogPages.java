package gclab.app.serve.pages;

import static gclab.app.serve.http.Routes.read;

import gclab.app.ask.Field;
import gclab.app.ask.Kind;
import gclab.app.ask.Values;
import gclab.app.serve.guard.PrivateFlags;
import gclab.app.serve.http.ErrorResponse;
import gclab.app.serve.http.Fields;
import gclab.app.serve.http.HttpRequester;
import gclab.app.serve.http.ProgressStream;
import gclab.app.serve.work.LogService;
import gclab.app.serve.work.Question;
import gclab.app.serve.work.Requester;
import gclab.parser.BadInputException;
import gclab.report.Report;
import gclab.report.html.Frame;
import gclab.report.html.Pages;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A log's questions. A form is answered as it was typed, and then leads to its result's address.
 */
public record LogPages(LogService service, PrivateFlags privateFlags) {
  private static final String ID = "{id}";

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
    if (!values.has(Field.CURRENT_FLAGS) && !log.currentFlags().isEmpty()) {
      values = values.with(Field.CURRENT_FLAGS, log.currentFlags());
    }
    return new Question(kind, log.id(), values);
  }

  private void submit(Context request, Kind kind) {
    Values form = Fields.ofForm(request, kind.fields());
    Question typed =
        privateFlags.fillIn(request, new Question(kind, row(request).id(), form.withoutBlanks()));
    ProgressStream.on(
        request,
        progress -> {
          service.answer(typed, progress, Report::document);
          Question shared = privateFlags.hide(request, typed);
          String address = Addresses.answering(shared);
          String flags = shared.values().textOrEmpty(Field.CURRENT_FLAGS);
          String typedFlags = typed.values().textOrEmpty(Field.CURRENT_FLAGS);
          boolean changed =
              form.has(Field.CURRENT_FLAGS) && !flags.equals(row(request).currentFlags());
          if (changed
              && (flags.isEmpty() || service.accepts(typed.logId(), typedFlags, progress))) {
            service.rememberFlags(typed.logId(), flags);
          }
          return address;
        });
  }

  /** A mistake is shown in the form, under the values that the address has. */
  private void show(Context request, Question question) {
    Question typed = privateFlags.restore(request, question);
    var requester = new HttpRequester(request);
    try {
      if (!question.isAsked()) {
        showAlone(request, form(question, Form.State.BLANK, Optional.empty()));
      } else if (showsProgress(request) && !service.answersAtOnce(typed)) {
        showAlone(request, form(question, Form.State.WORKING, Optional.empty()));
      } else {
        Form form = form(question, Form.State.ANSWERED, Optional.empty());
        Frame frame = Views.frame(request, "log", Map.of("form", form));
        Views.send(
            request,
            service.answer(typed, requester, report -> Pages.framed(report.document(), frame)));
      }
    } catch (RuntimeException e) {
      ErrorResponse failure = ErrorResponse.of(e, request).orElseThrow(() -> e);
      if (e instanceof BadInputException && forgetRefusedFlags(request, question, requester)) {
        show(request, withoutCurrentFlags(question));
        return;
      }
      failure.begin(request);
      showAlone(request, form(question, Form.State.BLANK, Optional.of(failure.message())));
    }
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
          try {
            service.answer(privateFlags.restore(request, question), progress, Report::document);
            return Addresses.awaited(question);
          } catch (BadInputException e) {
            if (!forgetRefusedFlags(request, question, progress)) {
              throw e;
            }
            return Addresses.page(kind, question.logId(), withoutCurrentFlags(question).values());
          }
        });
  }

  /** Version 2.0.0 stored flags unchecked, and refused ones would break every link to the log. */
  private boolean forgetRefusedFlags(Context request, Question failed, Requester requester) {
    String stored = row(request).currentFlags();
    boolean refused =
        !stored.isEmpty()
            && stored.equals(failed.values().textOrEmpty(Field.CURRENT_FLAGS))
            && !service.accepts(failed.logId(), stored, requester);
    if (refused) {
      service.rememberFlags(failed.logId(), "");
    }
    return refused;
  }

  private static Question withoutCurrentFlags(Question question) {
    return question.with(question.values().with(Field.CURRENT_FLAGS, List.of()));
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
