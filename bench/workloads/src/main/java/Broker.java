import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Four threads route messages by a fixed table and retain each for a fixed span: a step in the
 * survival curve.
 */
public final class Broker implements Runnable {
  public void run() {
    Map<Integer, byte[]> routes = new ConcurrentHashMap<>();
    for (int i = 0; i < 300_000; i++) routes.put(i, new byte[40 + i % 80]);
    Run.inThreads(
        4,
        thread -> {
          Random random = new Random(thread);
          ArrayDeque<List<byte[]>> retained = new ArrayDeque<>();
          for (int i = 0; i < 1_100_000; i++) {
            List<byte[]> message = new ArrayList<>();
            for (int part = 0; part < 4; part++) {
              message.add(
                  Arrays.copyOf(routes.get(random.nextInt(300_000)), 60 + random.nextInt(400)));
            }
            Run.sink = message;
            if (i % 25 == 0) retained.add(message);
            if (retained.size() > 3_000) retained.poll();
          }
        });
  }
}
