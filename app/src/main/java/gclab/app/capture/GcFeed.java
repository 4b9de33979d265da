package gclab.app.capture;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.stream.Collectors.joining;

import gclab.parser.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A way to hear of a running JVM's collections that leaves its own logging as it is. */
sealed interface GcFeed {
  void start(FileTail tail) throws IOException;

  /** Points the tail at the file that the JVM writes now. */
  void follow(FileTail tail) throws IOException;

  /** The diagnostic command that undoes {@link #start}. */
  Optional<String> stopCommand();

  /** What it leaves in the JVM's temporary folder. */
  List<Path> files();

  static GcFeed of(JvmProcess process, AttachedJvm jvm, JvmDescription description)
      throws IOException {
    String name = "gclab-" + UUID.randomUUID();
    if (description.jdk > 8) {
      return new UnifiedOutput(process, jvm, name + ".log");
    }
    Optional<ExistingLog> log = ExistingLog.of(process, description.arguments);
    if (log.isPresent() && description.flags.isOn("PrintGCDetails")) {
      return log.get();
    }
    // Oracle's recorder needs a licence. Under CMS none shows what a sweep freed, and so what was
    // allocated.
    if (!description.flags.isOn("UseConcMarkSweepGC")
        && jvm.run("VM.version").contains("OpenJDK")
        && jvm.run("help").contains("JFR.start")) {
      return new FlightRecording(process, jvm, name);
    }
    return log.orElseThrow(
        () ->
            new BadInputException(
                """
        JVM %1$d has no GC log file, and JDK 8 cannot open one while it runs. Flight Recorder stands in only \
        from OpenJDK 8u272, and not under CMS. Restart it with -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps. \
        Or have it log to its standard output, and analyze that: \
        for f in PrintGCDateStamps PrintGCDetails PrintGC; do jinfo -flag +$f %1$d; done"""
                    .formatted(process.pid())));
  }

  private static String inner(String file) {
    return Path.of(JvmProcess.innerTemp(), file).toString();
  }

  /** From JDK 9: one more output. It rotates, so that it cannot fill a disk if gclab is killed. */
  record UnifiedOutput(JvmProcess process, AttachedJvm jvm, String name) implements GcFeed {
    @Override
    public void start(FileTail tail) throws IOException {
      String reply =
          jvm.run(
              output()
                  + " output_options=filecount=1,filesize=16m what=gc*,gc+age=trace,safepoint decorators=time,uptime,level,tags");
      if (!Files.exists(files().get(0))) {
        throw new IOException("it opened no log: " + reply.strip());
      }
    }

    @Override
    public void follow(FileTail tail) throws IOException {
      tail.follow(files().get(0), NOFOLLOW_LINKS);
    }

    @Override
    public Optional<String> stopCommand() {
      return Optional.of(output() + " what=all=off");
    }

    private String output() {
      return "VM.log output=\"file=" + inner(name) + "\"";
    }

    @Override
    public List<Path> files() {
      return List.of(process.temp().resolve(name), process.temp().resolve(name + ".0"));
    }
  }

  /** On JDK 8: what is added to the file of -Xloggc, found among the files that it has open. */
  record ExistingLog(JvmProcess process, Pattern name) implements GcFeed {
    static Optional<ExistingLog> of(JvmProcess process, String arguments) {
      return Pattern.compile("(?m) -Xloggc:(?:(?:(?! -).)*/)?([^/\\s]+)")
          .matcher(arguments)
          .results()
          .reduce((earlier, later) -> later)
          .map(
              flag ->
                  Stream.of(flag.group(1).split("%[pt]", -1))
                      .map(Pattern::quote)
                      .collect(joining(".+")))
          .map(
              name ->
                  new ExistingLog(
                      process,
                      Pattern.compile(".*/" + name + "(\\.\\d+\\.current)?( \\(deleted\\))?")))
          .filter(log -> log.descriptor().isPresent());
    }

    private Optional<Path> descriptor() {
      try (Stream<Path> open = Files.list(process.proc("fd"))) {
        return open.filter(this::isTheLog).findFirst();
      } catch (IOException e) {
        return Optional.empty();
      }
    }

    /** A file that the application prints to as well may hold anything. */
    private boolean isTheLog(Path descriptor) {
      try {
        return name.matcher(Files.readSymbolicLink(descriptor).toString()).matches()
            && Files.isRegularFile(descriptor)
            && !Files.isSameFile(descriptor, process.proc("fd/1"))
            && !Files.isSameFile(descriptor, process.proc("fd/2"));
      } catch (IOException e) {
        return false;
      }
    }

    @Override
    public void start(FileTail tail) throws IOException {
      follow(tail);
      tail.skipToEnd();
    }

    @Override
    public void follow(FileTail tail) throws IOException {
      Optional<Path> open = descriptor();
      if (open.isPresent()) {
        tail.follow(open.get());
      }
    }

    @Override
    public Optional<String> stopCommand() {
      return Optional.empty();
    }

    @Override
    public List<Path> files() {
      return List.of();
    }
  }

  /**
   * On JDK 8, whose GC logging would go to the application's output: a recording of GC events
   * alone. Those with arguments, properties and the environment stay off.
   */
  record FlightRecording(JvmProcess process, AttachedJvm jvm, String name) implements GcFeed {
    private static final String EVENTS =
        "GarbageCollection YoungGarbageCollection G1GarbageCollection GCHeapSummary PSHeapSummary G1HeapSummary MetaspaceSummary"
            + " GCPhasePause GCPhasePauseLevel1 GCReferenceStatistics TenuringDistribution EvacuationInformation"
            + " EvacuationFailed PromotionFailed GCConfiguration GCHeapConfiguration"
            + " YoungGenerationConfiguration BooleanFlag LongFlag UnsignedLongFlag";

    @Override
    public void start(FileTail tail) throws IOException {
      Files.writeString(
          files().get(1),
          Stream.of(EVENTS.split(" "))
              .map(
                  event ->
                      "<event name=\"jdk."
                          + event
                          + "\"><setting name=\"enabled\">true</setting></event>")
              .collect(joining("\n", "<configuration version=\"2.0\">", "</configuration>")),
          CREATE_NEW);
      String reply =
          jvm.run(
              "JFR.start name="
                  + name
                  + " settings=\""
                  + inner(name + ".jfc")
                  + "\" filename=\""
                  + inner(name + ".jfr")
                  + "\" dumponexit=true maxsize=250m");
      if (!reply.contains("Started recording")) {
        throw new IOException("it started no recording: " + reply.strip());
      }
    }

    @Override
    public void follow(FileTail tail) throws IOException {
      tail.follow(files().get(0), NOFOLLOW_LINKS);
    }

    @Override
    public Optional<String> stopCommand() {
      return Optional.of("JFR.stop name=" + name);
    }

    @Override
    public List<Path> files() {
      return List.of(process.temp().resolve(name + ".jfr"), process.temp().resolve(name + ".jfc"));
    }
  }
}
