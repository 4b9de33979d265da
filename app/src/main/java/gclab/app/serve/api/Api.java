package gclab.app.serve.api;

import static gclab.app.serve.http.Routes.read;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gclab.analysis.findings.Verdict;
import gclab.analysis.flags.FlagReview;
import gclab.app.ask.Field;
import gclab.app.ask.FlagQuestion;
import gclab.app.ask.Kind;
import gclab.app.ask.Values;
import gclab.app.serve.guard.PrivateFlags;
import gclab.app.serve.http.Downloads;
import gclab.app.serve.http.Fields;
import gclab.app.serve.http.HttpRequester;
import gclab.app.serve.http.Uploads;
import gclab.app.serve.store.StoredLog;
import gclab.app.serve.store.Summary;
import gclab.app.serve.work.LogService;
import gclab.app.serve.work.Question;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import gclab.report.Format;
import gclab.report.Report;
import gclab.report.Reports;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Everything under /api. */
public record Api(LogService service, PrivateFlags privateFlags) {
  public static final String HEALTH = "/api/health";

  public static final String FLAGS = "/api/flags";
  private static final String LOGS = "/api/logs";
  private static final String LOG = LOGS + "/{id}";
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  public void addTo(JavalinDefaultRoutingApi routes) {
    read(routes, HEALTH, request -> Downloads.json(request, Map.of("status", "ok")));
    read(routes, LOGS, this::list);
    routes.post(LOGS, this::upload);
    read(routes, LOG, request -> answer(request, question(request, Kind.REPORT), Format.JSON));
    routes.patch(LOG, this::rename);
    routes.delete(LOG, this::delete);
    read(routes, LOG + "/original", request -> Downloads.original(request, log(request)));
    for (Kind kind : Kind.values()) {
      String path = LOG + "/" + kind.id();
      routes.post(path, request -> answer(request, question(request, kind), Format.JSON));
      for (Format format : Format.values()) {
        Handler download = request -> download(request, question(request, kind), format);
        read(routes, path + "." + format.suffix(), download);
        routes.post(path + "." + format.suffix(), download);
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

  private void list(Context request) {
    Downloads.json(request, service.list().stream().map(Api::describe).toList());
  }

  private void upload(Context request) {
    StoredLog added = service.add(new HttpRequester(request), Uploads.sender(request, service));
    request.status(HttpStatus.CREATED).header("Location", LOGS + "/" + added.id());
    Downloads.json(request, describe(added));
  }

  private void rename(Context request) {
    Values values = Fields.ofJson(request, List.of(Field.NAME));
    if (!values.has(Field.NAME)) {
      throw new BadInputException("Give the new name, as in {\"name\": \"orders, before\"}.");
    }
    StoredLog renamed = service.rename(request.pathParam("id"), values.textOrEmpty(Field.NAME));
    Downloads.json(request, describe(renamed));
  }

  private void delete(Context request) {
    service.delete(request.pathParam("id"));
    request.status(HttpStatus.NO_CONTENT);
  }

  private Question question(Context request, Kind kind) {
    Values values =
        request.method().equals(HandlerType.POST)
            ? Fields.ofJson(request, kind.fields())
            : Fields.ofQuery(request, kind.fields());
    return privateFlags.restore(request, new Question(kind, request.pathParam("id"), values));
  }

  /** Renders in the queue and sends outside it, so that a slow reader holds no worker. */
  private void answer(Context request, Question question, Format format) throws IOException {
    var requester = new HttpRequester(request);
    if (format == Format.CSV) {
      // A row for each event may come to more than the heap can spare, so it is streamed.
      Report report = service.answer(question, requester, itself -> itself);
      report.write(format, request.contentType(format.mediaType()).outputStream());
    } else {
      byte[] bytes = service.answer(question, requester, report -> Downloads.bytes(report, format));
      request.contentType(format.mediaType()).result(bytes);
    }
  }

  private void download(Context request, Question question, Format format) throws IOException {
    String run = question.values().find(Field.RUN).map(name -> "-run-" + name).orElse("");
    String name = Downloads.stem(log(request)) + run + "-" + question.kind().id();
    Downloads.saveAs(request, name + "." + format.suffix());
    answer(request, question, format);
  }

  private static void checkFlags(Context request, Format format) {
    FlagReview review = new FlagQuestion(Fields.ofJson(request, FlagQuestion.FIELDS)).review();
    request.contentType(format.mediaType()).result(Downloads.bytes(Reports.flags(review), format));
  }

  private StoredLog log(Context request) {
    return service.get(request.pathParam("id"));
  }

  private static ObjectNode describe(StoredLog log) {
    Optional<Summary> summary = log.summary();
    ObjectNode json =
        JSON.objectNode()
            .put("id", log.id())
            .put("name", log.name())
            .put("uploaded", log.uploaded().toString())
            .put("bytes", log.bytes());
    log.files().stream().map(file -> file.name()).forEach(json.putArray("files")::add);
    json.set("verdict", summary.map(Summary::verdict).map(Api::describe).orElse(null));
    return json.put("collector", summary.map(Summary::collector).map(Collector::id).orElse(null))
        .put("jdk", summary.map(Summary::jdk).orElse(null))
        .put("runs", summary.map(Summary::runs).orElse(null))
        .put("pauses", summary.map(Summary::pauses).orElse(null))
        .put("start", summary.map(Summary::start).orElse(null))
        .put("seconds", summary.map(Summary::seconds).orElse(null))
        .put("heapBytes", summary.map(Summary::heapBytes).orElse(null));
  }

  private static ObjectNode describe(Verdict verdict) {
    return JSON.objectNode()
        .put("status", verdict.status().id())
        .put("sentence", verdict.sentence());
  }
}
