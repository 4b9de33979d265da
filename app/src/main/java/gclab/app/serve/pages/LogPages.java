package gclab.app.serve.pages;

import static gclab.app.serve.http.Routes.read;

import gclab.app.serve.http.Failure;
import gclab.app.serve.http.Fields;
import gclab.app.serve.http.Uploads;
import gclab.app.serve.work.Field;
import gclab.app.serve.work.Kind;
import gclab.app.serve.work.Library;
import gclab.app.serve.work.Question;
import gclab.app.serve.work.Values;
import gclab.report.html.Frame;
import gclab.report.html.Pages;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pages. A form is posted, and leads to the address of its result. */
public final class LogPages {
  private static final String ID = "{id}";

  private final Library library;

  public LogPages(Library library) {
    this.library = library;
  }

  public void addTo(JavalinDefaultRoutingApi routes) {
    read(routes, "/", this::home);
    routes.post(
        "/", request -> goTo(request, Addresses.log(Uploads.receive(request, library).log().id())));
    for (Sample sample : Sample.values()) {
      routes.post(
          sample.address(), request -> goTo(request, Addresses.log(sample.in(library).id())));
    }
    routes.get("/compare", this::compare);
    for (Kind kind : Kind.values()) {
      read(
          routes,
          Addresses.form(kind, ID),
          request -> show(request, question(request, kind, Fields.ofLink(request, kind.fields()))));
      routes.post(
          Addresses.form(kind, ID),
          request ->
              submit(request, question(request, kind, Fields.ofForm(request, kind.fields()))));
    }
    String delete = Addresses.log(ID) + "/delete";
    read(
        routes,
        delete,
        request ->
            Views.show(request, "Delete", "delete", Map.of("log", row(request.pathParam("id")))));
    routes.post(
        delete,
        request -> {
          library.delete(request.pathParam("id"));
          goTo(request, "/");
        });
  }

  private void home(Context request) {
    Views.show(
        request,
        "Logs",
        "home",
        Map.of(
            "logs",
            rows(),
            "uploadBytes",
            library.limits().uploadBytes(),
            "freeBytes",
            library.freeBytes()));
  }

  private void compare(Context request) {
    Values values = Fields.ofLink(request, List.of(Field.BEFORE, Field.AFTER));
    goTo(request, Addresses.page(Kind.COMPARE, row(values.textOrEmpty(Field.BEFORE)).id(), values));
  }

  private Question question(Context request, Kind kind, Values values) {
    return new Question(kind, row(request.pathParam("id")).id(), values);
  }

  private void submit(Context request, Question question) {
    orShowError(request, question, () -> goTo(request, Addresses.answering(question)));
  }

  private void show(Context request, Question question) {
    Form form = form(question, Optional.empty());
    if (form.isAsked()) {
      Frame frame = Views.frame("log", Map.of("form", form));
      orShowError(
          request,
          question,
          () ->
              Views.send(
                  request,
                  library.answer(question, report -> Pages.framed(report.document(), frame))));
    } else {
      showAlone(request, form);
    }
  }

  /** A mistake is shown in the form, with all that was typed. */
  private void orShowError(Context request, Question question, Runnable answer) {
    try {
      answer.run();
    } catch (RuntimeException e) {
      Failure failure = Failure.of(e, request).orElseThrow(() -> e);
      failure.begin(request);
      showAlone(request, form(question, Optional.of(failure.message())));
    }
  }

  private static void showAlone(Context request, Form form) {
    Views.show(
        request, Form.title(form.kind()) + ": " + form.log().name(), "log", Map.of("form", form));
  }

  private Form form(Question question, Optional<String> error) {
    return new Form(
        question,
        row(question.logId()),
        question.kind() == Kind.COMPARE ? rows() : List.of(),
        error);
  }

  private Row row(String id) {
    return new Row(library.get(id));
  }

  private List<Row> rows() {
    return library.list().stream().map(Row::new).toList();
  }

  private static void goTo(Context request, String address) {
    request.redirect(address, HttpStatus.SEE_OTHER);
  }
}
