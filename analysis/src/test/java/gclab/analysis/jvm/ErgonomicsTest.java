package gclab.analysis.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErgonomicsTest {
  /** Each row is what {@code -XX:+PrintFlagsFinal} printed on that JDK, in MB. */
  /** As -XX:+PrintFlagsFinal shows them with -XX:ActiveProcessorCount=32. */
  @ParameterizedTest
  @CsvSource({"11,128m,20,4", "17,128m,1,1", "17,1g,10,8", "25,1g,10,8"})
  void zgcHasNoMoreWorkersThanItsHeapBears(int jdk, String heap, int parallel, int concurrent) {
    ResolvedJvm jvm =
        Ergonomics.apply(FlagLine.parse("-XX:+UseZGC -Xmx" + heap), new Machine(jdk, 32, 8192));

    assertThat(jvm.threads()).isEqualTo(parallel);
    assertThat(jvm.concurrentThreads()).isEqualTo(concurrent);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      8|4|8192|-XX:+UseParallelGC|PARALLEL|128|2048|42.50|682.50|0|4
      17|1|8192|-XX:+UseSerialGC|SERIAL|128|2048|42.62|682.62|0|0
      17|4|400|-XX:+UseSerialGC|SERIAL|8|126|2.62|42.00|0|0
      17|4|200|-XX:+UseSerialGC|SERIAL|8|100|2.62|33.31|0|0
      17|4|8192|-XX:+UseSerialGC -Xms256m -Xmx1g|SERIAL|256|1024|85.31|341.31|0|0
      17|4|8192|-XX:+UseParallelGC -Xms256m -Xmx1g|PARALLEL|256|1024|85.00|341.00|0|4
      21|4|8192|-XX:+UseParallelGC -Xmx1g -Xmn600m|PARALLEL|606|1024|600.00|600.00|0|4
      25|4|8192|-XX:+UseSerialGC -Xms1g -Xmx1g -XX:NewRatio=1|SERIAL|1024|1024|512.00|512.00|0|0
      17|4|8192|-XX:+UseSerialGC -Xms1g -Xmx1g -XX:NewSize=100m|SERIAL|1024|1024|100.00|100.00|0|0
      17|4|8192|-XX:+UseSerialGC -Xms64m -Xmx1g -XX:NewSize=100m|SERIAL|64|1024|63.94|341.31|0|0
      17|4|8192|-XX:+UseSerialGC -Xms512m -Xmx1g -XX:MaxNewSize=100m|SERIAL|512|1024|100.00|100.00|0|0
      8|2|8192|-XX:+UseConcMarkSweepGC -Xms8g -Xmx8g|CMS|8192|8192|166.38|166.38|0|2
      8|2|8192|-XX:+UseConcMarkSweepGC -Xms8g -Xmx8g -XX:NewRatio=2|CMS|8192|8192|2730.62|2730.62|0|2
      11|16|8192|-XX:+UseConcMarkSweepGC -Xms256m -Xmx6g|CMS|256|6144|85.31|1081.56|0|13
      8|4|8192|-XX:+UseConcMarkSweepGC -Xms1g -Xmx4g|CMS|1024|4096|332.75|332.75|0|4
      11|64|8192|-Xms64m -Xmx5g|G1|64|5120|1.30|3072.00|1|43
      17|8|8192|-Xms64m -Xmx5g|G1|64|5120|1.30|3072.00|4|8
      8|8|8192|-XX:+UseG1GC -Xms6g -Xmx6g -XX:G1HeapRegionSize=3m|G1|6144|6144|1.30|3686.00|2|8
      21|8|4096|-XX:MaxRAMPercentage=75 -XX:G1HeapRegionSize=3m|G1|64|3072|1.30|1840.00|4|8
      25|4|524288|-XX:+UseSerialGC -XX:-UseCompressedOops|SERIAL|2048|32768|682.62|10922.62|0|0
      25|4|524288|-XX:+UseSerialGC -XX:MaxRAMPercentage=25|SERIAL|8192|131072|2730.62|43690.62|0|0
      26|1|1024|-Xmx256m|SERIAL|8|256|2.62|85.31|0|0
      27|1|1024|-XX:MaxRAM=8g|G1|8|256|1.30|153.00|1|1
      25|12|65536|-XX:InitialRAMPercentage=1|G1|656|16384|1.30|9824.00|8|10
      """)
  void choosesWhatTheJvmChooses(
      int jdk,
      int cpus,
      int memoryMb,
      String flags,
      Collector collector,
      int initialMb,
      int maxMb,
      double initialYoungMb,
      double maxYoungMb,
      int regionMb,
      int threads) {
    ResolvedJvm config = Ergonomics.apply(FlagLine.parse(flags), new Machine(jdk, cpus, memoryMb));

    assertThat(config.collector()).isEqualTo(collector);
    assertThat(config.heap().initialMb()).isEqualTo(initialMb);
    assertThat(config.heap().maxMb()).isEqualTo(maxMb);
    assertThat(config.regionMb()).isEqualTo(regionMb);
    assertThat(config.young().maxMb()).isCloseTo(maxYoungMb, within(regionMb + 0.01));
    assertThat(config.youngThreads(0, Integer.MAX_VALUE)).isEqualTo(Math.max(1, threads));
    if (collector != Collector.G1) {
      assertThat(config.young().initialMb()).isCloseTo(initialYoungMb, within(0.01));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "8, 2, 1792, PARALLEL",
    "17, 2, 1792, G1",
    "17, 1, 8192, SERIAL",
    "21, 8, 1791, SERIAL"
  })
  void picksTheCollectorFromTheMachine(int jdk, int cpus, int memoryMb, Collector expected) {
    assertThat(Ergonomics.apply(FlagLine.EMPTY, new Machine(jdk, cpus, memoryMb)).collector())
        .isEqualTo(expected);
  }

  /** The edges are those that {@code CompressedReferencesTest} finds on real JVMs. */
  @ParameterizedTest
  @CsvSource({
    "17, -XX:+UseParallelGC -Xmx32766m, true",
    "17, -XX:+UseParallelGC -Xmx32767m, false",
    "17, -XX:+UseG1GC -Xmx32736m, true",
    "17, -XX:+UseG1GC -Xmx32766m, false",
    "21, -XX:+UseG1GC -Xmx32736m, false",
    "17, -XX:+UseG1GC -Xmx48g -XX:ObjectAlignmentInBytes=16, true",
    "17, -XX:+UseG1GC -XX:MaxRAMPercentage=48, false",
    "11, -XX:+UseG1GC -XX:MaxRAMPercentage=75, true"
  })
  void compressesReferencesAsFarAsTheJvmDoes(int jdk, String flags, boolean compressed) {
    assertThat(Ergonomics.apply(FlagLine.parse(flags), new Machine(jdk, 8, 65536)).compressedOops())
        .isEqualTo(compressed);
  }

  /** As {@code -XX:+PrintFlagsFinal} printed them. */
  @ParameterizedTest
  @CsvSource({
    "11, 14, -XX:+UseZGC -Xmx4g, 2, false",
    "17, 14, -XX:+UseZGC -Xmx4g, 4, false",
    "21, 30, -XX:+UseZGC -Xmx512m, 5, false",
    "25, 14, -XX:+UseZGC -Xmx4g, 4, true",
    "17, 14, -XX:+UseShenandoahGC -Xmx4g, 3, false",
    "25, 30, -XX:+UseShenandoahGC -Xmx512m, 7, false"
  })
  void givesCyclesTheWorkersThatTheJvmDoes(
      int jdk, int cpus, String flags, int workers, boolean generational) {
    ResolvedJvm jvm = Ergonomics.apply(FlagLine.parse(flags), new Machine(jdk, cpus, 65536));

    assertThat(jvm.concurrentThreads()).isEqualTo(workers);
    assertThat(jvm.generational()).isEqualTo(generational);
  }
}
