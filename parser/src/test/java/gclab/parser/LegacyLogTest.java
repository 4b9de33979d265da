package gclab.parser;

import static gclab.parser.Logs.*;
import static org.assertj.core.api.Assertions.*;

import gclab.parser.event.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

/** In the tables, a tilde stands for a line break. */
class LegacyLogTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      YOUNG       |4100000 |[]|[GC 9120K->804K(31744K), 0.0041000 secs]
      YOUNG       |4100000 |[]|[ParNew 9120K->804K(31744K), 0,0041000 secs]
      YOUNG       |4100000 |[PROMOTION_FAILED]|[GC-- [PSYoungGen: 90K->90K(99K)] 900K->990K(999K), 0.0041 secs]
      YOUNG       |4100000 |[]|#12: [GC (Allocation Failure) 7.001: #12: [DefNew: 90K->9K(99K), 0.0040 secs] 90K->20K(999K), 0.0041 secs]
      YOUNG       |4100000 |[]|[Full GC 7.001: [ParNew: 90K->9K(99K), 0.0040 secs] 90K->20K(999K) icms_dc=5 , 0.0041 secs]
      YOUNG       |4100000 |[]|[GC 7.001: [ASParNew7.002: [CMS-concurrent-mark: 0.1/0.2 secs] [Times: user=0.10 sys=0.00, real=0.20 secs]~: 90K->9K(99K), 0.0040 secs] 90K->20K(999K), 0.0041 secs]
      YOUNG       |4100000 |[]|[GCTLAB: gc thread: 0x00007f10 [id: 41] desired_size: 64KB~7.001: [ParNew: 90K->9K(99K), 0.0040 secs] 90K->20K(999K)After GC:~----------~, 0.0041 secs]
      YOUNG       |4100000 |[]|[GC [CMS-concurrent-mark7.001: [ParNew: 0.1/0.2 secs]~: 90K->9K(99K), 0.0040 secs] 90K->20K(999K), 0.0041 secs]
          FULL        |90000000|[]|[Full GC[Unloading class a.B]~[Unloading class a.C]~ 900K->20K(999K), 0.09 secs]
      FULL        |90000000|[OVERHEAD_LIMIT]|[Full GC [PSYoungGen: 9K->9K(9K)] [PSOldGen: 9K->9K(9K)] 18K->18K(18K) [PSPermGen: 5K->5K(9K)] GC time would exceed GCTimeLimit of 98%~, 0.09 secs]
      FULL        |90000000|[PROMOTION_FAILED, CONCURRENT_MODE_FAILURE, BEGAN_AS_YOUNG]|[GC 7.0: [ParNew (2: promotion failure size = 514)  (promotion failed): 9K->9K(9K), 0.01 secs]7.010: [CMS7.020: [CMS-concurrent-sweep: 0.1/0.2 secs]~ (concurrent mode failure): 80K->40K(90K), 0.08 secs] 85K->40K(99K), [CMS Perm : 5K->5K(9K)], 0.09 secs]
      FULL        |90000000|[CONCURRENT_MODE_FAILURE, BEGAN_AS_YOUNG]|[GC 7.0: [ParNew: 9K->9K(9K), 0.01 secs]7.010: [CMSbailing out to foreground collection~ (concurrent mode failure): 80K->40K(90K), 0.08 secs] 85K->40K(99K), 0.09 secs]
      INITIAL_MARK|2000000 |[]|[GC [1 CMS-initial-mark: 80K(90K)] 85K(99K), 0.002 secs]
      INITIAL_MARK|2000000 |[]|[GC 85K(99K), 0.002 secs]
      REMARK      |30000000|[SCAVENGED_FIRST]|[GC[YG occupancy: 8 K (9 K)]7.0: [GC 7.0: [ParNew: 8K->1K(9K), 0.01 secs] 88K->82K(99K), 0.01 secs]~7.010: [Rescan (parallel) , 0.02 secs] [1 CMS-remark: 81K(90K)] 82K(99K), 0.03 secs]
      REMARK      |30000000|[SCAVENGED_FIRST]|[GC (CMS Final Remark) [GC (CMS Final Remark)  88K->82K(99K), 0.01 secs]~ 82K(99K), 0.03 secs]
      MIXED       |20000000|[EVACUATION_FAILURE]|[GC pause (partial)-- 60M->58M(64M), 0.02 secs]
      YOUNG       |20000000|[CONCURRENT_START, EVACUATION_FAILURE]|[GC pause (G1 Evacuation Pause) (young) (initial-mark) 7.000: [G1Ergonomics (Heap Sizing) did not expand the heap]~ (to-space exhausted), 0.02 secs]
      YOUNG       |20000000|[]|[GC pause (young), 0.02 secs]~   [Parallel Time:  19.1 ms]~      [Update RS (ms):  0.1  0.2~       Avg:   0.1, Min:   0.1, Max:   0.2]~   [ 60M->20M(64M)]
      REMARK      |3000000 |[]|[GC remark 7.001: [GC ref-proc, 0.001 secs], 0.003 secs]
      FULL        |90000000|[]|[Full GC7.000: [GC concurrent-mark-start]~ 60M->20M(64M), 0.09 secs]
      INITIAL_MARK|412000  |[]|[Pause Init Mark (process weakrefs), 0.412 ms]
      """)
  void readsRecord(PauseKind kind, long nanos, String traits, String record) {
    GcLog log = read("7.000: " + record.replace('~', '\n'));
    assertThat(log.runs().get(0).pauses())
        .extracting(
            Pause::kind,
            Pause::startNanos,
            Pause::durationNanos,
            pause -> pause.traits().toString())
        .containsExactly(tuple(kind, 7000 * MS, nanos, traits));
    assertThat(log.input().unreadLines() + log.input().foreignLines()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "64.208: 64.208: [GC concurrent-mark-start]~",
        "64.20864.208: : [GC concurrent-mark-start]~",
        "2026-03-04T09:15:02.118+05302026-03-04T09:15:02.118+0530: : 64.20864.208: : [GC concurrent-mark-start]~",
        "2026-03-04T09:15:02.118+0530: 64.2082026-03-04T09:15:02.118+0530: : [GC concurrent-mark-start]~64.208: "
      })
  void partsDoubledStamps(String stamps) {
    assertThat(
            onlyPause(stamps.replace('~', '\n') + "[GC pause (young) 60M->20M(64M), 0.02 secs]")
                .startNanos())
        .isEqualTo(64_208 * MS);
  }

  @Test
  void derivesGenerationsAcrossAFailedPromotion() {
    Pause pause =
        onlyPause(
            """
        7.0: [GC (Allocation Failure) 7.0: [ParNew (promotion failed)
        Desired survivor size 4096 bytes, new threshold 1 (max 6)
        - age   1:    8000 bytes,    8000 total
        : 90K->99K(99K), 0.01 secs]7.010: [CMS: 850K->400K(900K), 0.08 secs] 890K->410K(999K), [Metaspace: 50K->40K(9999K)], 0.09 secs] [Times: user=0.10 sys=0.01, real=0.09 secs]
        """);
    assertThat(pause.space(Space.YOUNG)).contains(new SpaceChange(90 * KB, 10 * KB, 99 * KB));
    assertThat(pause.space(Space.OLD)).contains(new SpaceChange(800 * KB, 400 * KB, 900 * KB));
    assertThat(pause.space(Space.METASPACE))
        .contains(new SpaceChange(50 * KB, 40 * KB, OptionalLong.empty()));
    assertThat(pause.tenuring()).contains(new Tenuring(4096, 1, 6, List.of(8000L)));
    assertThat(pause.cpu()).contains(new CpuTime(100 * MS, 10 * MS, 90 * MS));
  }

  @Test
  void readsTheDetailsAfterAG1Pause() {
    Pause pause =
        onlyPause(
            """
        0.546: [GC pause (G1 Evacuation Pause) (young), 0.0045886 secs]
           [Parallel Time: 4.1 ms, GC Workers: 2]
              [Object Copy (ms): Min: 3.2, Avg: 3.3, Max: 3.4, Diff: 0.2, Sum: 6.6]
              [GC Worker Total (ms): Min: 4.0, Avg: 4.0, Max: 4.0, Diff: 0.0, Sum: 8.0]
           [Other: 0.4 ms]
              [Ref Proc: 0.2 ms]
           [Eden: 19.0M(19.0M)->0.0B(16.0M) Survivors: 0.0B->3072.0K Heap: 19.0M(384.0M)->5.5M(384.0M)]
        """);
    assertThat(pause.phases())
        .containsExactly(new Phase("Object Copy", 3_300_000), new Phase("Ref Proc", 200_000));
    assertThat(pause.workers()).hasValue(2);
    assertThat(pause.space(Space.OLD)).contains(new SpaceChange(0, 2560 * KB, 365 * MB));
  }

  @Test
  void inventsNothingForRecordsThatAreCut() {
    GcLog log =
        read(
            """
        , 0.0312 secs]
        900.0: [GC 9120K->804K(31744K), 0.0041 secs]
        903.4: [Full GC (Ergonomics)
        """);
    assertThat(durations(log.runs().get(0))).containsExactly(4_100_000L);
    assertThat(log.runs().get(0).notices())
        .extracting(Notice::type, Notice::startNanos)
        .containsExactly(tuple(Notice.Type.UNFINISHED_COLLECTION, 903_400 * MS));
    assertThat(log.input().unreadLines()).isZero();
  }

  @Test
  void aTailWithoutItsHeadIsUnread() {
    assertThat(
            read("1.0: [GC 90K->8K(99K), 0.004 secs]\n: 90K->9K(99K), 0.01 secs] 90K->20K(999K), 0.01 secs]")
                .input()
                .unreadLines())
        .isOne();
  }

  @Test
  void readsTheHeader() {
    Jvm jvm =
        run("""
        OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (Zulu 8.90.0.19-CA-linux64) (1.8.0_472-b08), built on Oct  4 2025
        Memory: 4k page, physical 1048576k(24018k free), swap 0k(0k free)
        CommandLine flags: -XX:MaxHeapSize=402653184 -XX:OnOutOfMemoryError=kill -9 %p -XX:+UseG1GC
        """)
            .jvm();
    assertThat(jvm.version()).contains("1.8.0_472-b08");
    assertThat(jvm.jdk()).hasValue(8);
    assertThat(jvm.memoryBytes()).hasValue(1024 * MB);
    assertThat(jvm.maxHeapBytes()).hasValue(384 * MB);
    assertThat(jvm.collector()).contains(Collector.G1);
    assertThat(jvm.flags())
        .containsExactly(
            "-XX:MaxHeapSize=402653184", "-XX:OnOutOfMemoryError=kill -9 %p", "-XX:+UseG1GC");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      7| concurrent-mark-sweep perm gen total 83968K, used 50000K
      7| compacting perm gen  total 21248K, used 2400K
      7| PSPermGen       total 21504K, used 2500K
      8| concurrent mark-sweep generation total 327680K, used 9000K
      """)
  void permGenInASummaryOfTheHeapDatesTheJvm(int jdk, String summary) {
    GcLog log =
        read(
            "1.000: [GC (Allocation Failure) 1.000: [ParNew: 90K->9K(99K), 0.0040 secs] 90K->20K(999K), 0.0041 secs]\nHeap\n "
                + summary);
    assertThat(log.runs().get(0).jvm().likelyJdk()).isEqualTo(jdk);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      7|[GC 90K->20K(999K), 0.0041 secs]
      7|[GC pause (young) 60M->20M(64M), 0.02 secs]
      8|[GC (Allocation Failure)  90K->20K(999K), 0.0041 secs]
      8|[Full GC [PSYoungGen: 9K->0K(99K)] [ParOldGen: 9K->9K(99K)] 18K->9K(198K), [Metaspace: 5K->5K(9K)], 0.09 secs]
      """)
  void aLogWithoutCausesIsFromBeforeJdk8UnlessItShowsOtherwise(int jdk, String record) {
    assertThat(read("1.000: " + record).runs().get(0).jvm().likelyJdk()).isEqualTo(jdk);
  }

  /** The header states the maximum, and without it the addresses in the summary at exit do. */
  @ParameterizedTest
  @CsvSource({"8-serial", "8-parallel", "8-cms", "8-g1"})
  void readsTheMaximumHeapFromItsAddresses(String name) throws IOException {
    Path file =
        Path.of(
            System.getProperty("gclab.root"), "bench/recordings/first/export", name + ".log.gz");
    String log;
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      log = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    String bare = log.replaceAll("(?m)^CommandLine.*\\n", "");

    assertThat(log).contains("-XX:MaxHeapSize=402653184");
    assertThat(Logs.run(bare).jvm().maxHeapBytes()).hasValue(402653184);
    assertThat(Logs.run(bare.replaceAll("(?m)^.*\\[0x.*\\n", "")).jvm().maxHeapBytes()).isEmpty();
  }
}
