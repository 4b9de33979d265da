package gclab.app.serve.api;

import static gclab.app.serve.http.Routes.read;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gclab.analysis.flags.FlagReview;
import gclab.app.ask.Field;
import gclab.app.ask.FlagQuestion;
import gclab.app.ask.Kind;
import gclab.app.ask.Values;
import gclab.app.serve.guard.PrivateFlags;
import gclab.app.serve.http.Downloads;
import gclab.app.serve.http.Fields;
import gclab.app.serve.http.Uploads;
import gclab.app.serve.store.StoredLog;
import gclab.app.serve.work.ListedLog;
import gclab.app.serve.work.LogService;
import gclab.app.serve.work.Question;
import gclab.app.serve.work.Summary;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import gclab.report.Format;
import gclab.report.Reports;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Everything under /api. */
public final class Api {
  public static final String HEALTH = "/api/health";

  public static final String FLAGS = "/api/flags";
  private static final String LOGS = "/api/logs";
  private static final String LOG = LOGS + "/{id}";
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final LogService service;
  private final PrivateFlags privateFlags;

  public Api(LogService service, PrivateFlags privateFlags) {
    this.service = service;
    this.privateFlags = privateFlags;
  }

  public void addTo(JavalinDefaultRoutingApi routes) {
    read(routes, HEALTH, request -> send(request, JSON.objectNode().put("status", "ok")));
    read(
        routes,
        LOGS,
        request ->
            send(
                request,
                JSON.arrayNode().addAll(service.list().stream().map(Api::describe).toList())));
    routes.post(LOGS, this::upload);
    read(
        routes,
        LOG,
        request ->
            answer(
                request, Kind.REPORT, Fields.ofQuery(request, Kind.REPORT.fields()), Format.JSON));
    routes.patch(LOG, this::rename);
    routes.delete(LOG, this::delete);
    read(routes, LOG + "/original", request -> Downloads.original(request, log(request)));
    for (Kind kind : Kind.values()) {
      String path = LOG + "/" + kind.id();
      routes.post(
          path,
          request -> answer(request, kind, Fields.ofJson(request, kind.fields()), Format.JSON));
      for (Format format : Format.values()) {
        String file = path + "." + format.suffix();
        read(
            routes,
            file,
            request -> download(request, kind, Fields.ofQuery(request, kind.fields()), format));
        routes.post(
            file,
            request -> download(request, kind, Fields.ofJson(request, kind.fields()), format));
      }
    }
    routes.post(FLAGS, request -> checkFlags(request, Format.JSON));
    for (Format format : Format.values()) {
      routes.post(
          FLAGS + "." + format.suffix(),
          request -> {
            Downloads.saveAs(request, "flags." + format.suffix());
            checkFlags(request, format);
          });
    }
  }

  private void upload(Context request) {
    ListedLog added = Uploads.receive(request, service);
    send(
        request.status(HttpStatus.CREATED).header("Location", LOGS + "/" + added.log().id()),
        describe(added));
  }

  private void rename(Context request) {
    Values values = Fields.ofJson(request, List.of(Field.NAME));
    if (!values.has(Field.NAME)) {
      throw new BadInputException("Give the new name, as in {\"name\": \"orders, before\"}.");
    }
    send(
        request, describe(service.rename(request.pathParam("id"), values.textOrEmpty(Field.NAME))));
  }

  private void delete(Context request) {
    service.delete(request.pathParam("id"));
    request.status(HttpStatus.NO_CONTENT);
  }

  private void answer(Context request, Kind kind, Values values, Format format) throws IOException {
    Downloads.result(
        request,
        service,
        privateFlags.restore(request, new Question(kind, request.pathParam("id"), values)),
        format);
  }

  private void download(Context request, Kind kind, Values values, Format format)
      throws IOException {
    String run = values.text(Field.RUN) == null ? "" : "-run-" + values.text(Field.RUN);
    Downloads.saveAs(
        request, Downloads.stem(log(request)) + run + "-" + kind.id() + "." + format.suffix());
    answer(request, kind, values, format);
  }

  private static void checkFlags(Context request, Format format) {
    FlagReview review = new FlagQuestion(Fields.ofJson(request, FlagQuestion.FIELDS)).review();
    request.contentType(format.mediaType()).result(Downloads.bytes(Reports.flags(review), format));
  }

  private ListedLog log(Context request) {
    return service.get(request.pathParam("id"));
  }

  private static ObjectNode describe(ListedLog listed) {
    StoredLog log = listed.log();
    Optional<Summary> summary = listed.summary();
    ObjectNode json =
        JSON.objectNode()
            .put("id", log.id())
            .put("name", listed.name())
            .put("uploaded", log.uploaded().toString())
            .put("bytes", log.bytes());
    log.files().stream().map(file -> file.name()).forEach(json.putArray("files")::add);
    json.set(
        "verdict",
        summary
            .map(Summary::verdict)
            .map(
                verdict ->
                    JSON.objectNode()
                        .put("status", verdict.status().id())
                        .put("sentence", verdict.sentence()))
            .orElse(null));
    return json.put("collector", summary.map(Summary::collector).map(Collector::id).orElse(null))
        .put("jdk", summary.map(Summary::jdk).orElse(null))
        .put("runs", summary.map(Summary::runs).orElse(null))
        .put("pauses", summary.map(Summary::pauses).orElse(null))
        .put("start", summary.map(Summary::start).orElse(null))
        .put("seconds", summary.map(Summary::seconds).orElse(null))
        .put("heapBytes", summary.map(Summary::heapBytes).orElse(null));
  }

  private static void send(Context request, JsonNode json) {
    request
        .contentType(Format.JSON.mediaType())
        .result((json.toPrettyString() + "\n").getBytes(UTF_8));
  }
}
