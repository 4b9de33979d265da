package gclab.parser;

import static gclab.parser.Logs.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.event.GcEvent;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Real logs that are cut, spliced or garbled keep the pauses that lie away from the damage. */
class DamageTest {
  enum Harm {
    CUT_OUT,
    CUT_START,
    CUT_END,
    SPLICE,
    RANDOM_BYTES,
    SYNTAX
  }

  private static final List<String> NAMES =
      List.of("g1-humongous", "cms-failures", "parallel-jdk8", "17-zgc", "11-cms", "21-shenandoah");
  private static final Map<String, String> TEXTS =
      NAMES.stream().collect(Collectors.toMap(Function.identity(), Logs::text));
  private static final String SYNTAX = "[]():,.->0123456789999999 \n\0KMsGC|{\"";

  @Property(tries = 400, seed = "20260304", shrinking = ShrinkingMode.OFF)
  void pausesAwayFromTheDamageSurvive(
      @ForAll @IntRange(max = 5) int log, @ForAll Harm harm, @ForAll long seed) {
    var random = new Random(seed);
    String text = TEXTS.get(NAMES.get(log));
    int from = text.length() / 4 + random.nextInt(text.length() / 2);
    int to = from + 1 + random.nextInt(300);
    int other = random.nextInt(text.length() - 300);
    String inserted =
        switch (harm) {
          case SPLICE -> text.substring(other, other + random.nextInt(300));
          case RANDOM_BYTES ->
              random
                  .ints(to - from, 0, 256)
                  .mapToObj(Character::toString)
                  .collect(Collectors.joining());
          case SYNTAX ->
              random
                  .ints(to - from, 0, SYNTAX.length())
                  .mapToObj(i -> SYNTAX.substring(i, i + 1))
                  .collect(Collectors.joining());
          default -> "";
        };
    from = harm == Harm.CUT_START ? 0 : from;
    to = harm == Harm.CUT_END ? text.length() : to;

    GcLog damaged =
        read((text.substring(0, from) + inserted + text.substring(to)).getBytes(ISO_8859_1));

    long firstLine = text.substring(0, from).lines().count();
    long lastLine = text.substring(0, to).lines().count() + 1;
    List<Long> intact =
        run(text).pauses().stream()
            .filter(
                pause -> pause.source().lastLine() < firstLine || pause.source().line() > lastLine)
            .map(Pause::durationNanos)
            .toList();
    assertThat(damaged.runs().stream().flatMap(run -> durations(run).stream())).containsAll(intact);
    assertThat(damaged.input().ignoredLines()).isNotNegative();
    for (Run run : damaged.runs()) {
      Stream.<List<? extends GcEvent>>of(
              run.pauses(), run.cycles(), run.concurrentPhases(), run.notices())
          .forEach(events -> assertThat(events.stream().map(GcEvent::startNanos)).isSorted());
    }
  }
}
