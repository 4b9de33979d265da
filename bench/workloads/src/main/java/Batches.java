import java.util.*;

/**
 * A batch job: each batch builds a sorted index, reports on it and drops it, so the live set is a
 * sawtooth.
 */
public final class Batches implements Runnable {
  public void run() {
    Random random = new Random(7);
    long[][] prices = new long[80_000][];
    for (int i = 0; i < prices.length; i++) prices[i] = new long[20 + i % 40];
    for (int batch = 0; batch < 14; batch++) {
      TreeMap<Long, long[]> index = new TreeMap<>();
      for (int row = 80_000 + random.nextInt(120_000); row > 0; row--) {
        for (int n = 0; n < 3; n++) Run.sink = prices[random.nextInt(prices.length)].clone();
        index.put(random.nextLong(), new long[4 + random.nextInt(12)]);
      }
      for (long[] totals : index.values()) Run.sink = Arrays.copyOf(totals, 100);
    }
  }
}
