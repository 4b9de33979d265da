package gclab.parser.assemble;

import gclab.parser.assemble.JvmFacts.Figure;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import java.util.List;

/** Takes facts from a logged command line, in which the JVM has spelled out every value. */
final class LoggedFlags {
  private LoggedFlags() {}

  static void read(List<String> words, JvmFacts facts) {
    for (String word : words) {
      int equals = word.indexOf('=');
      if (equals < 0) {
        readSwitch(word, facts);
      } else {
        readValue(word.substring(0, equals), word.substring(equals + 1), facts);
      }
    }
  }

  private static void readSwitch(String word, JvmFacts facts) {
    for (Collector collector : Collector.values()) {
      if (word.equals("-XX:+" + collector.flagName())) {
        facts.collector(collector);
      }
    }
    int on = word.startsWith("-XX:+") ? 1 : 0;
    switch (word) {
      case "-XX:+UseParallelOldGC" -> facts.collector(Collector.PARALLEL);
      case "-XX:+UseParNewGC" -> {
        facts.feature(Feature.PAR_NEW);
        facts.suggestCollector(Collector.SERIAL);
      }
      case "-XX:+CMSIncrementalMode" -> facts.feature(Feature.INCREMENTAL_CMS);
      case "-XX:+UseCompressedOops", "-XX:-UseCompressedOops" ->
          facts.set(Figure.COMPRESSED_OOPS, on);
      case "-XX:+AlwaysPreTouch", "-XX:-AlwaysPreTouch" -> facts.set(Figure.PRE_TOUCH, on);
      default -> {}
    }
  }

  private static void readValue(String name, String value, JvmFacts facts) {
    Figure figure =
        switch (name) {
          case "-XX:MinHeapSize" -> Figure.MIN_HEAP;
          case "-XX:InitialHeapSize" -> Figure.INITIAL_HEAP;
          case "-XX:MaxHeapSize" -> Figure.MAX_HEAP;
          case "-XX:G1HeapRegionSize" -> Figure.REGION;
          case "-XX:ParallelGCThreads" -> Figure.PARALLEL_WORKERS;
          case "-XX:ConcGCThreads" -> Figure.CONCURRENT_WORKERS;
          case "-XX:ActiveProcessorCount" -> Figure.CPUS;
          default -> null;
        };
    if (figure != null && isPositiveNumber(value)) {
      facts.set(figure, Long.parseLong(value));
    }
  }

  private static boolean isPositiveNumber(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < (i == 0 ? '1' : '0') || text.charAt(i) > '9') {
        return false;
      }
    }
    return !text.isEmpty() && text.length() < 18;
  }
}
