package gclab.app.serve;

import static gclab.app.serve.Client.LEAK_PAUSES;
import static gclab.app.serve.Client.PARALLEL_PAUSES;
import static gclab.app.serve.Client.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gclab.app.serve.Client.Reply;
import java.io.ByteArrayInputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiTest {
  @RegisterExtension final Servers servers = new Servers();
  @TempDir Path data;
  private Client client;

  @BeforeEach
  void start() {
    client = servers.start(data);
  }

  @Test
  void aLogIsStoredAnalysedListedAndDeleted() throws Exception {
    Reply created = client.post("/api/logs?name=orders.log", sample("g1-leak"));
    String log = created.header("Location");
    assertThat(created.status()).isEqualTo(201);
    assertThat(log).isEqualTo("/api/logs/" + created.json().get("id").asText());
    assertThat(client.pauses(log)).isEqualTo(LEAK_PAUSES);
    assertThat(client.pauses(log + "?to=5s")).isBetween(1, LEAK_PAUSES - 1);
    assertThat(client.get("/api/logs").json().at("/0/verdict/sentence").asText()).contains("leak");

    Reply original = client.get(log + "/original");
    assertThat(original.body()).isEqualTo(sample("g1-leak"));
    assertThat(original.header("Content-Type")).isEqualTo("application/octet-stream");
    assertThat(original.header("Content-Disposition"))
        .startsWith("attachment; filename=\"orders.log\"");

    assertThat(client.send(client.to(log).DELETE()).status()).isEqualTo(204);
    assertThat(client.get(log).status()).isEqualTo(404);
    assertThat(client.send(client.to(log).method("HEAD", BodyPublishers.noBody())).status())
        .isEqualTo(404);
    assertThat(Client.contents(data)).isEmpty();
  }

  @Test
  void aRecordingIsTakenLikeALog() throws Exception {
    byte[] recording =
        Files.readAllBytes(Path.of(System.getProperty("gclab.root"), "samples/shop.jfr.gz"));
    String log = client.post("/api/logs?name=shop.jfr", recording).header("Location");
    assertThat(client.get(log).json().at("/runs/0/code/survivors/0/method").asText())
        .isEqualTo("shop.Audit.keep");
  }

  @Test
  void aChunkedBodyThatWaitsForContinueIsTaken() throws Exception {
    byte[] log = sample("parallel-jdk8");
    Reply created =
        client.send(
            client
                .to("/api/logs")
                .expectContinue(true)
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(log))));
    assertThat(client.pauses(created.header("Location"))).isEqualTo(PARALLEL_PAUSES);
  }

  @Test
  void rotatedFilesAreOneLogAndComeBackInAZip() throws Exception {
    String whole = new String(sample("g1-leak"), UTF_8);
    int cut = whole.indexOf('\n', whole.length() / 2) + 1;
    byte[] earlier = whole.substring(0, cut).getBytes(UTF_8);
    byte[] later = whole.substring(cut).getBytes(UTF_8);
    String log =
        client
            .postParts(
                Client.multipart(
                    List.of(Map.entry("a/日志.log", later), Map.entry("../a/日志.log", earlier))))
            .header("Location");
    assertThat(client.pauses(log)).isEqualTo(LEAK_PAUSES);
    try (var zip =
        new ZipInputStream(new ByteArrayInputStream(client.get(log + "/original").body()))) {
      assertThat(zip.getNextEntry().getName()).isEqualTo("a/日志.log");
      assertThat(zip.readAllBytes()).isEqualTo(later);
      assertThat(zip.getNextEntry().getName()).isEqualTo("a/日志.log (2)");
      assertThat(zip.readAllBytes()).isEqualTo(earlier);
    }
  }

  @Test
  void aNameIsOnlyEverText() throws Exception {
    String name = URLEncoder.encode("../../<img src=x>\"\r\nSet-Cookie: 日志", UTF_8);
    JsonNode created = client.post("/api/logs?name=" + name, sample("parallel-jdk8")).json();
    String id = created.get("id").asText();
    assertThat(created.get("name").asText())
        .isEqualTo("<img src=x>\"[U+000D][U+000A]Set-Cookie: 日志");
    assertThat(data.resolve("logs").resolve(id).toFile().list())
        .containsOnly("original-1", "upload.json", "summary.json");
    assertThat(client.get("/api/logs/" + id + "/original").header("Content-Disposition"))
        .matches(
            "attachment; filename=\"[\\w.-]+\"; filename\\*=UTF-8''[\\w%.-]+%E6%97%A5%E5%BF%97");
    for (String page : List.of("", "/delete", "/rename", "/compare", "/tune")) {
      assertThat(client.get("/logs/" + id + page).text())
          .contains("&lt;img src=x&gt;")
          .doesNotContain("<img src=x>");
    }
  }

  @Test
  void whatIsNoLogLeavesNothing() throws Exception {
    byte[] parts = Client.multipart(List.of(Map.entry("gc.log", sample("parallel-jdk8"))));
    assertThat(client.post("/api/logs", "").error()).contains("empty");
    assertThat(client.post("/api/logs?name=notes.txt", "Dear diary").error()).contains("notes.txt");
    assertThat(client.postParts(Arrays.copyOf(parts, parts.length - 100)).error())
        .contains("cut off");
    assertThat(client.postParts(Client.multipart(List.of())).status()).isEqualTo(400);
    assertThat(Client.contents(data)).isEmpty();
  }

  @Test
  void aServicesQuestionsAreAnsweredAsOnTheCommandLine() throws Exception {
    String log = client.upload("g1-healthy");
    String later = Path.of(client.upload("g1-leak")).getFileName().toString();
    assertThat(
            client
                .post(log + "/whatif", "{\"headroom\": true}")
                .json()
                .at("/scenarios/0/headroom/load")
                .asDouble())
        .isPositive();
    assertThat(client.post(log + "/whatif", "{\"headroom\": \"yes\"}").error())
        .contains("true or false");
    JsonNode gated =
        client
            .post(log + "/compare", "{\"after\": \"" + later + "\", \"failIf\": [\"new-finding\"]}")
            .json();
    assertThat(gated.at("/conditions/0/status").asText()).isEqualTo("met");
    JsonNode judged =
        client
            .post(log + "/compare", "{\"after\": \"" + later + "\", \"goal\": \"footprint\"}")
            .json();
    assertThat(judged.at("/differences/0/metric").asText()).isEqualTo("processBytes");
    assertThat(judged.at("/request/goal").asText()).isEqualTo("footprint");
    assertThat(gated.at("/expected/pauses/count").asInt()).isPositive();
    assertThat(client.get(log + "/compare.md?failIf=worse&after=" + later).text())
        .startsWith("### Worse")
        .contains("Gate worse");
    assertThat(client.get(log + "/whatif.json?load=1&learnFrom=" + later).text())
        .containsPattern("learn(ed)? from");
    String page = log.substring("/api".length());
    assertThat(client.get(page + "/whatif?headroom=true&wait=1").text())
        .contains("Mean delay, by load", "name=\"headroom\"");
    assertThat(client.get(page + "/tune?goal=footprint&load=1.5&wait=1").text())
        .contains("GC_FLAGS", "Today at 1.5x");
  }

  @Test
  void questionsAreAnsweredInEveryFormat() throws Exception {
    String log = client.upload("parallel-jdk8");
    JsonNode whatIf =
        client
            .post(
                log + "/whatif", "{\"flags\": [\"-Xmn250m\", \"-Xmn30m\"], \"currentFlags\": null}")
            .json();
    assertThat(whatIf.at("/scenarios/0/flags").asText()).isEqualTo("-Xmn250m");
    assertThat(whatIf.at("/scenarios/1/collections/young").asInt())
        .isGreaterThan(whatIf.at("/scenarios/0/collections/young").asInt());
    assertThat(
            client
                .post(
                    log + "/tune",
                    "{\"goal\": \"latency\", \"jdk\": 8, \"collector\": \"parallel\"}")
                .json()
                .get("goal")
                .asText())
        .isEqualTo("latency");
    assertThat(
            client
                .get(log + "/compare.txt?after=" + Path.of(client.upload("g1-leak")).getFileName())
                .text())
        .contains("Parallel", "G1");
    assertThat(client.get(log + "/report.pdf").text()).startsWith("%PDF-");
    assertThat(client.get(log + "/report.html").text())
        .contains("<!doctype html>")
        .doesNotContain("/api/");
    assertThat(
            client
                .get(log + "/report.csv")
                .text()
                .lines()
                .filter(line -> line.startsWith("1,pause,")))
        .hasSize(PARALLEL_PAUSES);
    assertThat(client.get(log + "/whatif.json?flags=-Xmn250m&flags=-Xmn30m").json())
        .isEqualTo(whatIf);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      GET   |/api/logs/0123        |                              |404|no log with this id
      DELETE|/api/logs/0123        |                              |404|no log with this id
      GET   |/api/nothing          |                              |404|nothing at this address
      PUT   |LOG                   |                              |405|DELETE
      GET   |LOG/whatif            |                              |405|POST
      GET   |LOG?from=soon         |                              |400|is not a time
      GET   |LOG?form=5s           |                              |400|no field 'form'
      GET   |LOG?to=1s&to=2s       |                              |400|more than once
      GET   |LOG/report.pdf?from=9h|                              |400|outside the log
      POST  |LOG/whatif            |{"flags": [                   |400|not valid JSON
      POST  |LOG/whatif            |{"load": 2} {}                |400|not valid JSON
      POST  |LOG/whatif            |["-Xmx4g"]                    |400|JSON object
      POST  |LOG/whatif            |{}                            |400|Give the flags
      POST  |LOG/whatif            |{"flags": "-Xmx4g"}           |400|array of strings
      POST  |LOG/whatif            |{"flags": [null]}             |400|array of strings
      POST  |LOG/whatif            |{"flag": ["-Xmx4g"]}          |400|no field 'flag'
      POST  |LOG/whatif            |{"load": 0}                   |400|above zero
      POST  |LOG/whatif            |{"load": 2, "run": 2}         |400|no run 2
      POST  |LOG/whatif            |{"flags": ["-XX:+UseG1CG"]}   |400|UseG1GC
      POST  |LOG/whatif            |{"flags": ["@pom.xml"]}       |400|not read here
      POST  |/api/flags            |{"flags": ["@pom.xml"]}       |400|not read here
      POST  |LOG/tune              |{"goal": 7}                   |400|must be a string
      POST  |LOG/tune              |{"maxHeap": "plenty"}         |400|not a size
      POST  |LOG/compare           |{"after": "0123"}             |404|no log with this id
      """)
  void aMistakeIsNamed(String method, String path, String body, int status, String words)
      throws Exception {
    Reply reply =
        client.send(
            client
                .to(path.replace("LOG", client.upload("parallel-jdk8")))
                .method(method, BodyPublishers.ofString(body == null ? "" : body)));
    assertThat(reply.status()).isEqualTo(status);
    assertThat(reply.error()).contains(words);
    assertThat(reply.header("Content-Disposition")).isEmpty();
  }

  @Test
  void noSecretAmongFlagsReachesAnAddressTheStoreOrADownload() throws Exception {
    String log = client.upload("parallel-jdk8");
    String page = log.substring("/api".length()) + "/whatif";
    String secrets =
        " -XX:OnOutOfMemoryError='curl -u me:swordfish host' -XX:HeapDumpPath=/swordfish -Ddb.password=swordfish";
    String pasted =
        URLEncoder.encode("java -Xss1m" + secrets + " -jar app.jar --key=swordfish", UTF_8);
    String scenario = URLEncoder.encode("-Xmx2g jdk=17" + secrets, UTF_8);

    List<String> lines =
        client
            .post(page, "flags=" + scenario + "&flags=&load=&currentFlags=" + pasted)
            .text()
            .lines()
            .toList();
    assertThat(lines.get(lines.size() - 1))
        .contains(
            page + "?flags=jdk%3D17+-Xmx2g+",
            "&currentFlags=-Xss1m+",
            "-Ddb.password%3D%3Cprivate%3E")
        .doesNotContain("swordfish");
    assertThat(data.resolve(log.substring("/api/".length())).resolve("notes.json"))
        .content()
        .contains("-Xss1m")
        .doesNotContain("swordfish");
    assertThat(client.post(page, "flags=-Dkey%3Dswordfish").text())
        .contains("\"address\"")
        .doesNotContain("swordfish");
    String onlyAHook = URLEncoder.encode("-Xmx2g -XX:OnError='mail swordfish'", UTF_8);
    for (String question :
        List.of("report.?", "whatif.?flags=" + onlyAHook + "&", "tune.?goal=throughput&")) {
      for (String format : List.of("json", "csv", "txt", "html")) {
        Reply download =
            client.get(
                log + "/" + question.replace(".?", "." + format + "?") + "currentFlags=" + pasted);
        assertThat(download.status()).isEqualTo(200);
        assertThat(download.text().lines().filter(line -> line.contains("swordfish")))
            .as(question + format)
            .isEmpty();
      }
    }
  }

  @Test
  void aLogIsRenamedInItsListAndItsResults() throws Exception {
    String log = client.upload("parallel-jdk8");
    assertThat(client.get(log + "/report.txt").text()).contains("gc.log: Parallel");

    Reply renamed =
        client.send(
            client.to(log).method("PATCH", BodyPublishers.ofString("{\"name\": \"orders\"}")));
    servers.stop();
    client = servers.start(data);

    assertThat(renamed.json().get("name").asText()).isEqualTo("orders");
    assertThat(client.get(log + "/report.txt").text()).contains("orders: Parallel");
    client.send(client.to(log).method("PATCH", BodyPublishers.ofString("{\"name\": \"\"}")));
    assertThat(client.get(log + "/report.txt").text()).contains("gc.log: Parallel");
  }

  @Test
  void pagesNeverSpeakOfCommandLines() throws Exception {
    List<String> pages = new ArrayList<>(List.of("/", "/flags", "/nothing"));
    for (String sample : List.of("g1-leak", "cms-failures", "serial-small-young", "zgc")) {
      String log = client.upload(sample).substring("/api".length());
      for (String question :
          List.of(
              "",
              "?from=9h",
              "/tune?goal=latency",
              "/tune?goal=latency&jdk=7",
              "/tune?goal=footprint&memoryLimit=1m",
              "/whatif?load=2",
              "/whatif?flags=jdk%3D8+-XX:%2BUseZGC",
              "/whatif?load=2&currentFlags=-XX:%2BUseShenandoahGC")) {
        pages.add(log + question);
      }
    }
    List<String> texts = new ArrayList<>();
    for (String page : pages) {
      texts.add(
          client
              .get(page + (page.contains("?") ? "&" : "?") + "wait=1", "Accept", "text/html")
              .text());
    }
    texts.add(client.post("/flags", "flags=-XX:%2BUseConcMarkSweepGC").text());
    texts.add(client.post("/flags", "flags=-Xmx1g&fromJdk=21&jdk=8").text());
    texts.add(client.post("/upload", "").text());
    texts.add(client.stranger().post("/upload", "").text());

    assertThat(
            texts.stream()
                .flatMap(
                    html -> html.replaceAll("(?s)<(style|script).*?</\\1>|<[^>]*>", "").lines())
                .distinct())
        .filteredOn(
            Pattern.compile(
                    "curl|Bearer|Authorization|JAVA_OPTS=-|(?<!\\S)--[a-z]|gclab (analyze|whatif|tune|flags|compare)")
                .asPredicate())
        .isEmpty();
  }
}
