package gclab.parser;

import static gclab.parser.ShopRun.PROFILE;
import static gclab.parser.ShopRun.only;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import gclab.parser.event.FlightData;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.parser.event.Span;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A recording of several chunks: packed, cut, damaged, copied, and beside parts of its log. */
class RecordingPartsTest {
  @TempDir static Path shared;
  private static ShopRun shop;
  private static byte[] bytes;
  private static List<Integer> ends;
  private static Run whole;

  @TempDir Path folder;

  @BeforeAll
  static void record() throws Exception {
    shop =
        ShopRun.of(Runtime.version().feature(), shared, "-XX:+UseG1GC " + PROFILE, "3000 chunks");
    bytes = Files.readAllBytes(shop.recording());
    ends = ShopRun.chunkEnds(bytes);
    whole = only(shop.recording());
    assertThat(ends.size()).isGreaterThan(5);
  }

  private static List<String> ids(Run run) {
    return run.pauses().stream()
        .map(pause -> pause.gcId().orElseThrow() + " " + pause.kind())
        .toList();
  }

  private Path part(String name, int from, int to) throws IOException {
    return Files.write(folder.resolve(name), Arrays.copyOfRange(bytes, from, to));
  }

  private static long allocated(Run run) {
    return run.flightData().orElseThrow().allocations().stream()
        .mapToLong(FlightData.CodeSample::weight)
        .sum();
  }

  @Test
  void chunksMakeOneUnbrokenRun() {
    assertThat(whole.timeline().covered()).hasSize(1);
    assertThat(ids(only(shop.log()))).containsSequence(ids(whole));
  }

  @Test
  void isReadFromWithinArchives() throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("all.zip")))) {
      zip.putNextEntry(new ZipEntry("dump.gz"));
      var packed = new GZIPOutputStream(zip);
      packed.write(bytes);
      packed.finish();
    }
    assertThat(ids(only(folder.resolve("all.zip")))).isEqualTo(ids(whole));
  }

  @Test
  void overlappingDumpsCountOnce() throws IOException {
    Run run = only(part("a.jfr", 0, ends.get(4)), part("b.jfr", ends.get(1), bytes.length));
    assertThat(ids(run)).isEqualTo(ids(whole));
    assertThat(allocated(run)).isEqualTo(allocated(whole));
  }

  @Test
  void aWindowTakesItsShareOfTheSamples() {
    Span all = whole.timeline().extent().orElseThrow();
    long middle = whole.pauses().get(whole.pauses().size() / 2).startNanos();
    long before = allocated(whole.overlapping(new Span(all.startNanos(), middle)));
    assertThat(before).isBetween(allocated(whole) / 10, allocated(whole) * 9 / 10);
    assertThat(before + allocated(whole.overlapping(new Span(middle + 1, all.endNanos()))))
        .isEqualTo(allocated(whole));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 40, 5000})
  void oneThatIsCutOffGivesItsWholeChunks(int into) throws IOException {
    GcLog cut = GcLogReader.read(part("cut.jfr", 0, ends.get(4) + into));
    assertThat(ids(cut.runs().get(0)))
        .isEqualTo(ids(only(part("whole.jfr", 0, ends.get(4)))))
        .isNotEmpty();
    assertThat(cut.input().damaged())
        .singleElement()
        .matches(file -> file.reason().contains("cut off after 5 whole chunks"));
  }

  @Test
  void oneWithoutAWholeChunkIsRefused() {
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> GcLogReader.read(part("cut.jfr", 0, ends.get(0) - 1)))
        .withMessageContainingAll("cut.jfr", "Flight Recorder", "cut off");
  }

  @Test
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void damageGivesARunOrAMessage() throws IOException {
    var random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 150; round++) {
      byte[] chunk = Arrays.copyOfRange(bytes, ends.get(1), ends.get(2));
      for (int i = 1 << random.nextInt(6); i > 0; i--) {
        chunk[4 + random.nextInt(round % 10 == 0 ? 64 : chunk.length - 4)] =
            (byte) random.nextInt();
      }
      try {
        assertThat(GcLogReader.read(Files.write(folder.resolve("bad.jfr"), chunk)).runs())
            .isNotEmpty();
      } catch (BadInputException e) {
        assertThat(e).hasMessageContainingAll("bad.jfr", "Flight Recorder");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\\[\\d{4}-[^]]*]", "\\[[\\d.]+s]"})
  void theLogAndTheRecordingFillEachOthersGaps(String lostDecorator) throws IOException {
    String text = Files.readString(shop.log()).replaceAll(lostDecorator, "");
    Run later = only(part("later.jfr", ends.get(2), bytes.length));
    Pause last = later.pauses().get(3);
    int cut = text.lastIndexOf('\n', text.indexOf("GC(" + last.gcId().orElseThrow() + ") ")) + 1;
    Path log = Files.writeString(folder.resolve("gc.log"), text.substring(0, cut), UTF_8);
    Run run = only(log, folder.resolve("later.jfr"));
    assertThat(ids(run))
        .doesNotHaveDuplicates()
        .startsWith(ids(only(log)).get(0))
        .endsWith(ids(later).get(ids(later).size() - 1));
    assertThat(ids(only(shop.log()))).containsSequence(ids(run));
    assertThat(run.timeline().covered()).hasSize(1);
  }

  /** With the time stamp counter, ZGC on a busy host started the recorder's clock 0.7 s late. */
  @ParameterizedTest
  @CsvSource({"0.150, true", "0.700, true", "0.700, false", "40.000, true"})
  void aRecordingWhoseClockStartsLateJoinsItsLog(BigDecimal lateSeconds, boolean dated)
      throws IOException {
    String text =
        Pattern.compile("\\[([\\d.]+)s]")
            .matcher(Files.readString(shop.log()))
            .replaceAll(uptime -> "[" + new BigDecimal(uptime.group(1)).add(lateSeconds) + "s]")
            .replaceAll(dated ? "" : "\\[\\d{4}-[^]]*]", "");
    Path log = Files.writeString(folder.resolve("gc.log"), text);
    Run both = only(log, shop.recording());
    assertThat(both.pauses()).isEqualTo(only(log).pauses());
    assertThat(firstSampleNanos(both) - firstSampleNanos(only(shop.log(), shop.recording())))
        .isEqualTo(lateSeconds.movePointRight(9).longValueExact());
  }

  private static long firstSampleNanos(Run run) {
    return run.flightData().orElseThrow().allocations().stream()
        .mapToLong(FlightData.CodeSample::atNanos)
        .min()
        .orElseThrow();
  }

  @Test
  void anotherJvmsLogIsAnotherRun() throws IOException {
    Path undated =
        Files.writeString(
            folder.resolve("gc.log"), Logs.text("g1-leak").replaceAll("\\[\\d{4}-[^]]*]", ""));
    assertThat(GcLogReader.read(undated, shop.recording()).runs()).hasSize(2);
    assertThat(GcLogReader.read(Logs.path("g1-leak.log.gz"), shop.recording()).runs()).hasSize(2);
  }

  @Test
  void itsEventsHaveNoLinesToQuote() {
    var everything = new SourceRef(shop.recording().toString(), 1, Long.MAX_VALUE);
    assertThat(
            GcLogReader.excerpts(List.of(LogInput.of(shop.recording())), List.of(everything))
                .get(everything))
        .isEmpty();
  }
}
