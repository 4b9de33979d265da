import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * Is hard on a collector's own structures: a third of the heap is small objects that point all over
 * it, and keep changing. Arrays fill up to an eighth more. Prints the process's peak resident memory
 * in KB.
 */
public final class Resident {
  static final class Node {
    Node one;
    Node other;
    long value;
  }

  /** Keeps a run with a heap of gigabytes to minutes. */
  static final int MOST_REPLACED = 4_000_000;

  /** A concurrent collector on a busy host may run out of a heap this small if it is any fuller. */
  static final long LEAN_HEAP_BYTES = 128 << 20;

  static volatile Object sink;
  static volatile long peakOutsideHeapKb;

  public static void main(String[] args) throws Exception {
    // ZGC without generations maps its heap three times, and a container is charged for it once.
    // The kernel's proportional figure is not read atomically, so the whole heap is added instead.
    boolean mapsThrice = Boolean.parseBoolean(args[1]);
    for (int i = 0; i < 100; i++) {
      daemon(() -> descend(500));
    }
    if (mapsThrice) {
      daemon(Resident::watchOutsideHeap);
    }
    ByteBuffer buffer = ByteBuffer.allocateDirect(16 << 20);
    long heapBytes = Long.parseLong(args[0]);
    byte[][] ballast = new byte[(int) (Math.max(0, heapBytes - LEAN_HEAP_BYTES) / 8 / 4096)][4096];
    Node[] nodes = new Node[(int) (heapBytes / 3 / 48)];
    Random random = new Random(1);
    nodes[0] = new Node();
    for (int i = 1; i < nodes.length; i++) {
      nodes[i] = linked(nodes, i, random);
    }
    for (int i = Math.min(2 * nodes.length, MOST_REPLACED); i > 0; i--) {
      int at = random.nextInt(nodes.length);
      nodes[at].one = nodes[at].other = null;
      nodes[at] = linked(nodes, nodes.length, random);
    }
    System.gc();
    sink = new Object[] {buffer, ballast, nodes};
    System.out.println(
        "resident "
            + (mapsThrice
                ? heapBytes / 1024 + Math.max(peakOutsideHeapKb, outsideHeapKb())
                : kb("VmHWM:")));
  }

  static Node linked(Node[] nodes, int among, Random random) {
    Node node = new Node();
    node.one = nodes[random.nextInt(among)];
    node.other = nodes[random.nextInt(among)];
    sink = new byte[200];
    return node;
  }

  static void daemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  static int descend(int depth) {
    while (depth == 0) {
      LockSupport.park();
    }
    return descend(depth - 1) + 1;
  }

  static void watchOutsideHeap() {
    while (true) {
      peakOutsideHeapKb = Math.max(peakOutsideHeapKb, outsideHeapKb());
      LockSupport.parkNanos(20_000_000);
    }
  }

  static long outsideHeapKb() {
    return kb("RssAnon:") + kb("RssFile:");
  }

  static long kb(String name) {
    try {
      for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
        if (line.startsWith(name)) {
          return Long.parseLong(line.replaceAll("\\D", ""));
        }
      }
    } catch (java.io.IOException e) {
      throw new IllegalStateException(e);
    }
    throw new IllegalStateException(name);
  }
}
