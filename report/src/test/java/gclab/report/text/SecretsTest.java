package gclab.report.text;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.flags.Flag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          '-Xlog:gc*:file=/srv/shop/gc.log:time'|'-Xlog:gc*:file=...:time'
          -Xlog:gc:file="C:\\shop\\gc.log":time|-Xlog:gc:file=...:time
          -Xloggc:shop/gc.log -XX:HeapDumpPath=/srv/shop|-Xloggc:... -XX:HeapDumpPath=...
          Before: /home/ann/logs/gc.log (G1)|Before: .../gc.log (G1)
          -Xlog:gc*:file=gc.log --add-opens=java.base/java.io=A|-Xlog:gc*:file=gc.log --add-opens=java.base/java.io=A
          5 MB/s, see /sys/kernel/mm or https://a.org/b/c|5 MB/s, see /sys/kernel/mm or https://a.org/b/c
          """)
  void textToBePassedOnLosesItsPaths(String text, String shown) {
    assertThat(Secrets.withoutPaths(text)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Xmx4g",
        "-Xmx1.5gb",
        "-Xss512k",
        "-XX:+UseG1GC",
        "-XX:+UseG1CG",
        "-XX:MaxGCPauseMillis=200ms",
        "-XX:MaxRAMPercentage=62.5",
        "-XX:ShenandoahGCHeuristics=compact"
      })
  void switchesQuantitiesAndModesPassEvenIfMistyped(String word) {
    assertThat(Secrets.isHarmless(Flag.parse(word))).isTrue();
    assertThat(Secrets.typed("jdk=21 " + word)).isEqualTo("jdk=21 " + word);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:OnOutOfMemoryError=curl -u me:swordfish host",
        "-XX:OnError=swordfish",
        "-XX:HeapDumpPath=/home/swordfish",
        "-XX:UnknownGCThing=swordfish",
        "-XX:StartFlightRecording=filename=swordfish",
        "-Xlog:gc:file=swordfish",
        "-Xrunjdwp:address=swordfish",
        "-javaagent:apm.jar=key=swordfish",
        "-Dpassword=swordfish"
      })
  void anyOtherValueIsHeldBack(String word) {
    assertThat(Secrets.isHarmless(Flag.parse(word))).isFalse();
    assertThat(Secrets.typed("-Xmx1g '" + word + "'"))
        .contains("-Xmx1g")
        .doesNotContain("swordfish");
  }
}
