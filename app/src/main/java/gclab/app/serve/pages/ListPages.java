package gclab.app.serve.pages;

import static gclab.app.serve.http.Routes.read;

import gclab.app.ask.Field;
import gclab.app.ask.Kind;
import gclab.app.ask.Values;
import gclab.app.serve.http.Fields;
import gclab.app.serve.http.ProgressStream;
import gclab.app.serve.http.Uploads;
import gclab.app.serve.work.LogService;
import gclab.parser.BadInputException;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;
import java.util.Map;

/** The list of logs, and what adds to it and changes it. */
public record ListPages(LogService service) {
  private static final String LOG = Addresses.log("{id}");

  public void addTo(JavalinDefaultRoutingApi routes) {
    read(routes, "/", this::home);
    read(routes, "/upload/room", this::checkRoom);
    routes.post(
        "/upload", request -> ProgressStream.on(request, stream -> upload(request, stream)));
    for (Sample sample : Sample.values()) {
      routes.post(
          sample.address(), request -> Views.goTo(request, Addresses.log(sample.in(service).id())));
    }
    routes.get("/compare", this::compare);
    read(routes, LOG + "/delete", request -> ask(request, "Delete", "delete"));
    routes.post(LOG + "/delete", this::delete);
    read(routes, LOG + "/rename", request -> ask(request, "Rename", "rename"));
    routes.post(LOG + "/rename", this::rename);
  }

  private void home(Context request) {
    Values values =
        Fields.ofLink(request, List.of(Field.SEARCH, Field.SORT, Field.DELETED, Field.RENAMED));
    Views.show(
        request,
        "Logs",
        "home",
        Map.of(
            "listing",
            new Listing(
                service.list().stream().map(Row::new).toList(),
                values.textOrEmpty(Field.SEARCH),
                Listing.Order.of(values.textOrEmpty(Field.SORT)),
                values.textOrEmpty(Field.RENAMED)),
            "news",
            service
                .deletedName(values.textOrEmpty(Field.DELETED))
                .map(name -> "Deleted " + name + ".")
                .orElse(""),
            "uploadBytes",
            service.limits().uploadBytes(),
            "freeBytes",
            service.quota().freeBytes()));
  }

  /** Names the log before it is stored, so that a page that cancels late can delete it. */
  private String upload(Context request, ProgressStream progress) {
    var sender = Uploads.sender(request, service).andThen(sent -> progress.say("id", sent.id()));
    return Addresses.log(service.add(progress, sender).id());
  }

  /** Refuses an upload of so many bytes as the upload itself would be refused. */
  private void checkRoom(Context request) {
    long bytes =
        request
            .queryParamAsClass("bytes", Long.class)
            .getOrThrow(wrong -> new BadInputException("Give the upload's size as 'bytes'."));
    Uploads.checkRoom(bytes, service);
    request.status(HttpStatus.NO_CONTENT);
  }

  private void compare(Context request) {
    Values values = Fields.ofLink(request, List.of(Field.BEFORE, Field.AFTER));
    String before = service.get(values.textOrEmpty(Field.BEFORE), "The earlier log").id();
    Views.goTo(request, Addresses.page(Kind.COMPARE, before, values));
  }

  /** A dialog, which leads back to the page that opened it. */
  private void ask(Context request, String title, String template) {
    var log = new Row(service.get(request.pathParam("id")));
    String next = Fields.ofLink(request, List.of(Field.NEXT)).text(Field.NEXT);
    String back = next == null ? log.address() : Addresses.local(next);
    Views.show(request, title + " " + log.name(), template, Map.of("log", log, "back", back));
  }

  private void rename(Context request) {
    Values form = Fields.ofForm(request, List.of(Field.NAME, Field.NEXT));
    String id = service.rename(request.pathParam("id"), form.textOrEmpty(Field.NAME)).id();
    String back = Addresses.local(form.textOrEmpty(Field.NEXT));
    Views.goTo(request, isList(back) ? listWith(back, Field.RENAMED, id) + "#log-" + id : back);
  }

  private void delete(Context request) {
    String back =
        Addresses.local(Fields.ofForm(request, List.of(Field.NEXT)).textOrEmpty(Field.NEXT));
    String id = request.pathParam("id");
    try {
      service.delete(id);
    } catch (NotFoundResponse e) {
      // A second click finds it gone, which is what was wanted.
      if (service.deletedName(id).isEmpty()) {
        throw e;
      }
    }
    Views.goTo(request, listWith(isList(back) ? back : "/", Field.DELETED, id));
  }

  /** The list as it was searched and sorted, saying what has just become of a log. */
  private static String listWith(String list, Field news, String id) {
    String plain = list.replaceFirst("#.*", "");
    return plain + (plain.contains("?") ? "&" : "?") + news.key() + "=" + id;
  }

  private static boolean isList(String address) {
    return address.matches("/([?#].*)?");
  }
}
