import java.util.*;
import java.util.stream.Collectors;

/**
 * Two threads count words in text through streams, with a small LRU of results: almost nothing
 * survives.
 */
public final class Scripts implements Runnable {
  public void run() {
    Run.inThreads(
        2,
        thread -> {
          Random random = new Random(thread);
          String[][] pages = new String[4_000][];
          for (int i = 0; i < pages.length; i++) pages[i] = Run.words(random, 80).split(" ");
          Map<Integer, Map<String, Long>> recent =
              new LinkedHashMap<Integer, Map<String, Long>>(16, 0.75f, true) {
                protected boolean removeEldestEntry(Map.Entry<Integer, Map<String, Long>> eldest) {
                  return size() > 200;
                }
              };
          for (int i = 0; i < 170_000; i++) {
            Run.sink =
                recent.computeIfAbsent(
                    random.nextInt(pages.length),
                    page ->
                        Arrays.stream(pages[page])
                            .collect(Collectors.groupingBy(word -> word, Collectors.counting())));
          }
        });
  }
}
