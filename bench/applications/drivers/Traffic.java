import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Load for the servers. */
public class Traffic {
  interface Request {
    void send(int number) throws Exception;
  }

  /** Keeps to a schedule, so that requests held up by a pause are made up for. */
  static void atRate(int perSecond, int seconds, Request request) throws Exception {
    long start = System.nanoTime();
    for (int number = 0; number < perSecond * seconds; number++) {
      LockSupport.parkNanos(start + number * 1_000_000_000L / perSecond - System.nanoTime());
      request.send(number);
    }
  }

  /** Starts a load generator in a JVM of its own, which takes little of the machine. */
  static Process client(String... mainAndArguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of("timeout", "30", java, "-XX:+UseSerialGC", "-Xmx256m"));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(mainAndArguments));
    return new ProcessBuilder(command).inheritIO().start();
  }
}
