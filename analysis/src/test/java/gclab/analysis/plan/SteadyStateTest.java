package gclab.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SteadyStateTest {
  @TempDir Path folder;

  /** In a heap of 600 MB, 40 collections leave this much more each, up to a level. */
  @ParameterizedTest
  @CsvSource({"10, 600, true", "4, 600, true", "10, 190, false", "30, 450, false", "1, 600, false"})
  void seesAHeapThatKeepsFilling(int stepMb, int levelMb, boolean fills) throws IOException {
    GcLog log = log(i -> Math.min(levelMb, 100 + stepMb * i), i -> 10);

    RunAnalysis analysis =
        Analyzer.analyze(log.runs().get(0), log.input(), AnalysisOptions.DEFAULT);
    assertThat(SteadyState.keepsFilling(analysis.run(), analysis.memoryNeed())).isEqualTo(fills);
  }

  @ParameterizedTest
  @CsvSource({"2, 90, 10, true", "30, 90, 10, false", "2, 90, 60, false", "2, 15, 2, false"})
  void seesLongPausesThatOnlyComeAtStartUp(int at, int longMs, int usualMs, boolean early)
      throws IOException {
    GcLog log = log(i -> 100, i -> i == at ? longMs : usualMs);

    assertThat(SteadyState.pausesLongAtStartOnly(log.runs().get(0), any -> true, 20_000_000))
        .isEqualTo(early);
  }

  private GcLog log(IntUnaryOperator leftMb, IntUnaryOperator pauseMs) throws IOException {
    var text = new StringBuilder("[0.005s][info][gc] Using G1\n");
    for (int i = 0; i < 40; i++) {
      text.append(
          "[%d.000s][info][gc] GC(%d) Pause Young (Normal) (G1 Evacuation Pause) 590M->%dM(600M) %d.000ms\n"
              .formatted(i + 1, i, leftMb.applyAsInt(i), pauseMs.applyAsInt(i)));
    }
    return GcLogReader.read(Files.writeString(folder.resolve("gc.log"), text));
  }
}
