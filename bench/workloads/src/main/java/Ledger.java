import java.util.*;

/** Two threads rewrite the accounts of a ledger of about 900 MB, for heaps of several gigabytes. */
public final class Ledger implements Runnable {
  public void run() {
    Run.inThreads(
        2,
        thread -> {
          Random random = new Random(thread);
          byte[][][] pages = new byte[1_000][900][];
          for (int i = 0; i < 19_000_000; i++) {
            byte[] entry = new byte[200 + random.nextInt(600)];
            Run.sink = entry;
            int account =
                i < 2_700_000
                    ? (i % 3 == 0 ? i / 3 : -1)
                    : (i % 14 == 0 ? random.nextInt(900_000) : -1);
            if (account >= 0) pages[account / 900][account % 900] = entry;
          }
        });
  }
}
