package gclab.app.serve.work;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.app.OpenLog;
import gclab.app.ask.Field;
import gclab.app.ask.FitCache;
import gclab.app.ask.Kind;
import gclab.app.ask.QuestionResult;
import gclab.app.ask.ValidatedRequest;
import gclab.app.ask.Values;
import gclab.parser.LogInput;
import gclab.parser.ReadOptions;
import gclab.parser.Units;
import gclab.report.Format;
import gclab.report.TextOptions;
import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Scenario;
import gclab.simulator.tune.Progress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LruFitCacheTest {
  private static final OpenLog LOG = read("17-serial", "17-parallel");
  private static final OpenLog LESSON = read("17-serial-young32");
  private static final Values LARGER = Values.NONE.with(Field.FLAGS, List.of("-Xmx1g"));
  private static final FitCache.FitKey FIRST_RUN = new FitCache.FitKey("", "", 1, "", List.of());

  private final LruFitCache kept = new LruFitCache(Units.GB);

  @Test
  void furtherScenariosAndATuningUseWhatWasWorkedOut() {
    Values first = LARGER.with(Field.RUN, List.of("1"));
    Scenario larger = ask(Kind.WHATIF, first, kept.of("a")).scenarios().get(0);
    Answer<Model> model = kept.of("a").model(FIRST_RUN).orElseThrow();

    Values further = first.with(Field.FLAGS, List.of("-Xmx2g", "-Xmx1g"));
    List<Scenario> both = ask(Kind.WHATIF, further, kept.of("a")).scenarios();
    ask(Kind.TUNE, Values.NONE.with(Field.RUN, List.of("1")), kept.of("a"));

    assertThat(both).extracting(Scenario::flags).containsExactly("-Xmx2g", "-Xmx1g");
    assertThat(both.get(1)).isSameAs(larger);
    assertThat(kept.of("a").model(FIRST_RUN)).containsSame(model);
    assertThat(kept.of("b").model(FIRST_RUN)).isEmpty();
    assertThat(kept.isFitted("a", further)).isTrue();
    assertThat(kept.isFitted("a", further.with(Field.FROM, List.of("2s")))).isFalse();
  }

  @Test
  void aTuningKeepsItsFit() {
    ask(Kind.TUNE, Values.NONE.with(Field.RUN, List.of("1")), kept.of("a"));

    assertThat(kept.of("a").model(FIRST_RUN)).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "FROM, 2s",
    "TO, 6s",
    "RUN, 2",
    "CURRENT_FLAGS, cpus=8 -XX:MaxTenuringThreshold=1",
    "LEARN_FROM, b",
    "LOAD, 2",
    "HEADROOM, true"
  })
  void whatIsKeptNeverAnswersAnotherQuestion(Field field, String value) throws IOException {
    Values first = LARGER.with(Field.RUN, List.of("1"));
    Values other = first.with(field, List.of(value));
    ask(Kind.WHATIF, first, kept.of("a"));

    assertThat(json(ask(Kind.WHATIF, other, kept.of("a"))))
        .isEqualTo(json(ask(Kind.WHATIF, other, FitCache.NONE)));
  }

  @Test
  void aFitGoesWithAnyLogThatItCameFromAndGivesWayToNewerOnes() {
    var learned = new FitCache.FitKey("", "", 1, "", List.of("b"));
    Answer<Model> any = Answer.decline("Any answer.");
    kept.of("a").keep(FIRST_RUN, any, 100);
    kept.of("a").keep(learned, any, 100);

    kept.forget("b");
    assertThat(kept.of("a").model(learned)).isEmpty();
    assertThat(kept.of("a").model(FIRST_RUN)).isPresent();
    kept.forget("a");
    assertThat(kept.of("a").model(FIRST_RUN)).isEmpty();

    kept.of("a").keep(FIRST_RUN, any, 100);
    kept.of("c").keep(FIRST_RUN, any, 100_000_000);
    assertThat(kept.of("a").model(FIRST_RUN)).isEmpty();
  }

  private static QuestionResult ask(Kind kind, Values values, FitCache fits) {
    List<OpenLog> logs = values.has(Field.LEARN_FROM) ? List.of(LOG, LESSON) : List.of(LOG);
    return new ValidatedRequest(kind, values).answer(logs, fits, Progress.NONE);
  }

  private static String json(QuestionResult result) throws IOException {
    var out = new ByteArrayOutputStream();
    result.report().write(Format.JSON, out, TextOptions.DEFAULT);
    return out.toString(UTF_8);
  }

  private static OpenLog read(String... names) {
    Path folder = Path.of(System.getProperty("gclab.root"), "bench/recordings/first/sessions");
    return OpenLog.read(
        Stream.of(names).map(name -> new LogInput(name, folder.resolve(name + ".log.gz"))).toList(),
        ReadOptions.DEFAULT);
  }
}
