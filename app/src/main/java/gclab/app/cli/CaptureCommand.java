package gclab.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import gclab.analysis.window.internal.Durations;
import gclab.app.capture.Capture;
import gclab.app.capture.JvmProcess;
import gclab.parser.BadInputException;
import gclab.parser.internal.Units;
import gclab.parser.source.StoredFiles;
import gclab.report.text.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Records a running JVM's collections, flags and memory in one zip, with no restart.",
    footer = {
      "",
      "Examples:",
      "  gclab capture",
      "  gclab capture 4242 -o app.zip && gclab tune app.zip"
    })
final class CaptureCommand implements Callable<Integer> {
  /** A judgement: enough for a fit and its percentiles, and more than one burst of traffic. */
  private static final int ENOUGH_COLLECTIONS = 50;

  private static final long LEAST_NANOS = 30 * Units.SECOND;
  private static final long LIMIT_NANOS = 15 * Units.MINUTE;

  @Parameters(
      arity = "0..1",
      paramLabel = "PID",
      description = "The JVM's process id. Without one, the JVMs are listed.")
  private @Nullable String pid;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      description =
          "How long to record, such as 10m. Default: until "
              + ENOUGH_COLLECTIONS
              + " collections, for 30s to 15m.")
  private @Nullable String length;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The zip to write. Default: jvm-PID-TIME.zip.")
  private @Nullable Path output;

  @Option(
      names = "--force-gc",
      description =
          "End with one full collection, which shows the live set. It pauses the application.")
  private boolean forcesCollection;

  private final Terminal terminal;

  private volatile @Nullable Capture running;

  CaptureCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new BadInputException(
          "This Java has no attach API. Run gclab from its archive, or with a JDK.");
    } else if (pid == null && (length != null || output != null || forcesCollection)) {
      throw new BadInputException(
          "Give the process id of the JVM to capture. 'gclab capture' alone lists them.");
    } else if (pid == null) {
      return list();
    } else if (!pid.matches("[1-9]\\d{0,8}")) {
      throw new BadInputException(
          "'" + pid + "' is no process id. 'gclab capture' lists the JVMs.");
    }
    long limitNanos = length == null ? LIMIT_NANOS : Durations.parse("--for", length).toNanos();
    String name = "jvm-%s-%tY%<tm%<tdT%<tH%<tM%<tSZ".formatted(pid, ZonedDateTime.now(UTC));
    var zip = new OutputFile(output == null ? Path.of(name + ".zip") : output);
    zip.checkPlace();
    if (!Files.isWritable(zip.path().toAbsolutePath().getParent())) {
      throw new BadInputException(
          "Cannot write " + zip.path() + ": its folder is not writable. Name another with -o.");
    }
    var interruption = new Interruption(this::tellWhatIsStillOn);
    // Failures are told here, since after Ctrl-C the process ends as soon as this has finished.
    try (Capture capture = Capture.of(Long.parseLong(pid))) {
      running = capture;
      record(capture, limitNanos, zip, name, interruption);
      return ExitStatus.DONE;
    } catch (BadInputException e) {
      terminal.tell(String.valueOf(e.getMessage()));
      return ExitStatus.BAD_INPUT;
    } catch (IOException e) {
      terminal.tell("Cannot capture JVM " + pid + ": " + StoredFiles.reason(e) + ".");
      tellWhatIsStillOn();
      return ExitStatus.BAD_INPUT;
    } finally {
      interruption.close();
    }
  }

  private int list() throws IOException {
    List<JvmProcess.Visible> jvms = JvmProcess.list();
    var table = new StringBuilder(jvms.isEmpty() ? "" : "PID      USER         PROGRAM\n");
    jvms.forEach(
        jvm -> table.append("%-8s %-12s %s\n".formatted(jvm.pid(), jvm.user(), jvm.program())));
    terminal.out().write(SafeText.lines(table.toString()).getBytes(UTF_8));
    terminal.tell(
        jvms.isEmpty()
            ? "No JVM is in sight. For one in a container, run gclab there or on its host."
            : "To record one: gclab capture PID");
    return ExitStatus.DONE;
  }

  private void record(
      Capture capture, long limitNanos, OutputFile zip, String name, Interruption interruption)
      throws IOException, InterruptedException {
    capture.start();
    String until =
        length == null ? "until " + ENOUGH_COLLECTIONS + " collections, for at most" : "for";
    terminal.tell(
        "Capturing JVM %s %s %s. Ctrl-C ends early, and keeps what there is."
            .formatted(pid, until, Units.duration(limitNanos)));
    long beganNanos = System.nanoTime();
    boolean alive = await(capture, limitNanos, interruption);
    if (forcesCollection && alive && !interruption.hasCome()) {
      capture.forceCollection().lines().forEach(terminal::tell);
    }
    capture.stop();
    String took =
        Units.duration(System.nanoTime() - beganNanos) + (alive ? "" : ", when the JVM ended");
    long collections = capture.collections();
    if (collections == 0) {
      throw new BadInputException(
          "There was no collection in "
              + took
              + ", so nothing was written. Capture under load or for longer; --force-gc shows the live set at least.");
    }
    zip.write(List.of(), out -> capture.writeTo(out, name));
    String few =
        collections < ENOUGH_COLLECTIONS
            ? " Advice from " + ENOUGH_COLLECTIONS + " or more is surer."
            : "";
    terminal.tell(
        "Wrote %s: %s in %s.%s Give it to 'gclab analyze' or 'gclab tune'."
            .formatted(zip.path(), Units.count(collections, "collection"), took, few));
  }

  /** Tells whether the JVM still runs. */
  private boolean await(Capture capture, long limitNanos, Interruption interruption)
      throws IOException, InterruptedException {
    long beganNanos = System.nanoTime();
    long collections = 0;
    try (var progress = new ProgressLine(terminal, "Capturing")) {
      while (capture.poll()) {
        if (length == null && collections < ENOUGH_COLLECTIONS) {
          collections = capture.collections();
        }
        long nanos = System.nanoTime() - beganNanos;
        double enough =
            Math.min((double) collections / ENOUGH_COLLECTIONS, (double) nanos / LEAST_NANOS);
        double done = Math.max(enough, (double) nanos / limitNanos);
        progress.advanced(Math.round(1000 * done), 1000);
        if (done >= 1 || interruption.comesWithin(Math.min(Units.SECOND, limitNanos - nanos))) {
          return true;
        }
      }
    }
    return false;
  }

  private void tellWhatIsStillOn() {
    String text = "The JVM does not answer, and still records. To end that: jcmd %s '%s'";
    Optional.ofNullable(running)
        .flatMap(Capture::stopCommand)
        .ifPresent(command -> terminal.tell(text.formatted(pid, command)));
  }
}
