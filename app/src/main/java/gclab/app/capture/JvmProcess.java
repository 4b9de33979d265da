package gclab.app.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import gclab.parser.BadInputException;
import gclab.parser.internal.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process as the operating system shows it. Only Linux tells more than who owns it. */
public record JvmProcess(ProcessHandle handle) {
  private static final boolean HAS_PROC = Files.exists(Path.of("/proc/self/status"));
  private static final int SIGQUIT = 3;
  private static final String LISTED = "'gclab capture' lists the JVMs.";

  /** Later releases have no folder for the architecture. */
  private static final Pattern JDK_8_LIBRARY = Pattern.compile("/lib/\\w+/\\w+/libjvm\\.so");

  /** A line in the list of JVMs. Its program has no arguments, which may be private. */
  public record Visible(long pid, String user, String program) {}

  /** All JVMs but this one, in order of their ids. */
  public static List<Visible> list() {
    return among(ProcessHandle.allProcesses());
  }

  private static List<Visible> among(Stream<ProcessHandle> processes) {
    Map<String, String> programs = new HashMap<>();
    for (VirtualMachineDescriptor jvm : VirtualMachine.list()) {
      programs.put(jvm.id(), jvm.displayName().split(" ", -1)[0]);
    }
    return processes
        .filter(process -> !process.equals(ProcessHandle.current()))
        .sorted()
        .map(JvmProcess::new)
        .filter(process -> programs.containsKey("" + process.pid()) || process.looksLikeJvm())
        .map(
            jvm ->
                new Visible(
                    jvm.pid(), jvm.user(), programs.getOrDefault("" + jvm.pid(), jvm.name())))
        .toList();
  }

  /**
   * Refuses what is no HotSpot JVM that would answer. The attach API begins by sending SIGQUIT,
   * which ends any process that does not expect it.
   */
  static JvmProcess attachable(long pid) {
    var process = ProcessHandle.of(pid).map(JvmProcess::new).filter(JvmProcess::isAlive);
    Optional<String> obstacle =
        process.isEmpty() ? Optional.of("does not exist. " + LISTED) : process.get().obstacle();
    if (obstacle.isPresent()) {
      throw new BadInputException("Process " + pid + " " + obstacle.get());
    }
    return process.orElseThrow();
  }

  private Optional<String> obstacle() {
    String maps = read("maps");
    String owner = status("Tgid").orElse("" + pid());
    String why = null;
    if (handle.equals(ProcessHandle.current())) {
      why = "is gclab itself. " + LISTED;
    } else if (!owner.equals("" + pid())) {
      why = "is a thread of process " + owner + ". Give that number.";
    } else if (maps.isEmpty() && isAnotherUsers()) {
      why = "belongs to " + user() + ". " + asItsUser();
    } else if (JDK_8_LIBRARY.matcher(maps).find() && isAnotherUsers()) {
      why = "is a JDK 8, which answers only its own user. " + asItsUser();
    } else if (HAS_PROC && maps.isEmpty()) {
      why = "cannot be inspected: it is the kernel's, or has privileges that gclab lacks.";
    } else if (maps.contains("/libj9vm")) {
      why = "is an OpenJ9 JVM, and gclab knows only HotSpot.";
    } else if (HAS_PROC ? !maps.contains("/libjvm.so") : among(Stream.of(handle)).isEmpty()) {
      List<String> below =
          among(handle.descendants()).stream()
              .map(jvm -> jvm.pid() + " (" + jvm.program() + ")")
              .toList();
      String advice = "Give the JVM that it started: " + String.join(", ", below) + ".";
      why = "(" + name() + ") is no JVM. " + (below.isEmpty() ? LISTED : advice);
    } else if (status("State").orElse("").equalsIgnoreCase("T")) {
      why = "is stopped, and cannot answer. Let it continue first: kill -CONT " + pid();
    } else if ((read("cmdline") + read("environ")).contains("-XX:+DisableAttachMechanism")) {
      why =
          "was started with -XX:+DisableAttachMechanism. Restart it without that flag, or with a GC log.";
    } else if (HAS_PROC && !catchesQuit() && !Files.exists(attachSocket())) {
      why =
          "does not listen for attaching. If it has only just started, try again; with -Xrs, its file in /tmp was deleted and it needs a restart.";
    }
    return Optional.ofNullable(why);
  }

  private boolean catchesQuit() {
    return (Long.parseUnsignedLong(status("SigCgt").orElse("0"), 16) & (1 << (SIGQUIT - 1))) != 0;
  }

  /** Another user's memory map is closed, so there the name has to do. */
  private boolean looksLikeJvm() {
    String maps = read("maps");
    return maps.isEmpty()
        ? HAS_PROC && name().equals("java") && isAlive()
        : maps.contains("/libjvm.so");
  }

  long pid() {
    return handle.pid();
  }

  /**
   * One that has ended stays in the table until its parent asks for it. It looks so as soon as its
   * first thread has gone, but holds its ports and memory until the last has.
   */
  public boolean isAlive() {
    return handle.isAlive()
        && !read("status").matches("(?s).*\nState:\\s*Z.*\nThreads:\\s*[01]\n.*");
  }

  /** Waits for a JVM that may be running its shutdown hooks. */
  boolean endsSoon() {
    for (int tenths = 0; tenths < 50 && isAlive(); tenths++) {
      LockSupport.parkNanos(100 * Units.MILLISECOND);
    }
    return !isAlive();
  }

  /**
   * The most memory that it is seen to have taken, or zero. ZGC's heap is shared memory, which it
   * may map three times, and then only the present proportional size is right.
   */
  public long peakResidentBytes() {
    boolean shares = Long.parseLong(status("RssShmem").orElse("0")) > Units.KB;
    String text = read(shares ? "smaps_rollup" : "status");
    return Units.KB * HostReadings.number(text, "^(?:VmHWM|Pss):\\s*(\\d+)").orElse(0);
  }

  private String user() {
    return handle.info().user().or(() -> status("Uid").map(uid -> "#" + uid)).orElse("unknown");
  }

  boolean isAnotherUsers() {
    return !user().equals(new JvmProcess(ProcessHandle.current()).user());
  }

  String asItsUser() {
    return "Run gclab as that user: sudo -u '" + user() + "' gclab capture " + pid();
  }

  private String name() {
    return status("Name").or(() -> handle.info().command()).orElse("unknown");
  }

  /** Its id as it knows it, which differs in a container. */
  String innerPid() {
    Matcher ids = Pattern.compile("(?m)^NSpid:.*\\s(\\d+)$").matcher(read("status"));
    return ids.find() ? ids.group(1) : "" + pid();
  }

  /** The folder in which it keeps its socket, by the name that it uses. */
  static String innerTemp() {
    return HAS_PROC ? "/tmp" : System.getProperty("java.io.tmpdir");
  }

  /** The same from here. The way through /proc closes when the process ends, so it comes second. */
  Path temp() {
    Path own = Path.of(innerTemp());
    Path its = proc("root/tmp");
    try {
      return !HAS_PROC || Files.isSameFile(own, its) ? own : its;
    } catch (IOException e) {
      return its;
    }
  }

  Path attachSocket() {
    return temp().resolve(".java_pid" + innerPid());
  }

  Path proc(String file) {
    return Path.of("/proc", "" + pid(), file);
  }

  /** The first word of a field in its status. */
  Optional<String> status(String field) {
    Matcher line = Pattern.compile("(?m)^" + field + ":\\s*(\\S+)").matcher(read("status"));
    return line.find() ? Optional.of(line.group(1)) : Optional.empty();
  }

  public String read(String file) {
    return text(proc(file));
  }

  /** Empty where the system has no such file, or does not show it. */
  static String text(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
