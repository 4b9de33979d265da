package gclab.parser.jfr;

import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.format.ReportedFlags;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** What a JVM says about itself at the start of each chunk. Figures are zero where unknown. */
final class JvmSetup {
  private static final Pattern VERSION =
      Pattern.compile("JRE (?:\\([^()]*\\) )?\\(((?:1\\.)?(\\d{1,3})[\\w.+~-]{0,80})\\)");

  /** Up to so many CPUs, these collectors start a thread for each. */
  private static final int THREAD_FOR_EACH_CPU = 8;

  final ReportedFlags flags = new ReportedFlags();
  long startEpochMillis;
  long pid;
  int jdk;
  @Nullable Collector collector;
  long minYoungBytes;
  long maxYoungBytes;

  private final Set<Jvm.Feature> features = EnumSet.noneOf(Jvm.Feature.class);
  private String version = "";
  private int hostCpus;
  private int containerCpus;
  private int parallelThreads;
  private int concurrentThreads;
  private long hostBytes;
  private long containerBytes;
  private long minHeapBytes;
  private long initialHeapBytes;
  private long maxHeapBytes;
  private boolean compressedOops;

  Optional<Consumer<RecordedEvent>> readerOf(String type) {
    return Optional.ofNullable(
        switch (type) {
          case "jdk.JVMInformation" -> this::information;
          case "jdk.GCConfiguration" -> this::collectors;
          case "jdk.GCHeapConfiguration" -> this::heap;
          case "jdk.YoungGenerationConfiguration" -> this::young;
          case "jdk.ContainerConfiguration" -> this::container;
          case "jdk.GarbageCollection" -> event -> collectsWith(event.getString("name"));
          case "jdk.CPUInformation" -> event -> hostCpus = (int) event.getLong("hwThreads");
          case "jdk.PhysicalMemory" ->
              event -> hostBytes = ChunkClock.bounded(event.getLong("totalSize"));
          case "jdk.BooleanFlag",
              "jdk.IntFlag",
              "jdk.UnsignedIntFlag",
              "jdk.LongFlag",
              "jdk.UnsignedLongFlag",
              "jdk.DoubleFlag",
              "jdk.StringFlag" ->
              this::flag;
          default -> null;
        });
  }

  private void flag(RecordedEvent event) {
    Object value = event.getValue("value");
    if (value == null) {
      return;
    }
    boolean unsigned = event.getEventType().getName().startsWith("jdk.Unsigned");
    flags.add(
        event.getString("name"),
        unsigned ? Long.toUnsignedString(event.getLong("value")) : value.toString(),
        value instanceof String,
        switch (event.getString("origin")) {
          case "Default", "Internal" -> ReportedFlags.Source.DEFAULT;
          case "Ergonomic" -> ReportedFlags.Source.ERGONOMICS;
          default -> ReportedFlags.Source.USER;
        });
  }

  private void information(RecordedEvent event) {
    startEpochMillis = event.getLong("jvmStartTime");
    pid = event.hasField("pid") ? event.getLong("pid") : 0;
    flags.mentionedIn(Objects.requireNonNullElse(event.getString("jvmArguments"), ""));
    Matcher release = VERSION.matcher(event.getString("jvmVersion"));
    if (release.find()) {
      version = release.group(1);
      jdk = Integer.parseInt(release.group(2));
    }
  }

  private void collectors(RecordedEvent event) {
    collectsWith(event.getString("youngCollector"));
    collectsWith(event.getString("oldCollector"));
    parallelThreads = (int) event.getLong("parallelGCThreads");
    concurrentThreads = (int) event.getLong("concurrentGCThreads");
  }

  /** Serial's old collector also does the full collections of others, and Epsilon reports it. */
  private void collectsWith(String name) {
    switch (name) {
      case "G1New", "G1Old", "G1Full" -> collector = Collector.G1;
      case "ParallelScavenge", "ParallelOld" -> collector = Collector.PARALLEL;
      case "ConcurrentMarkSweep" -> collector = Collector.CMS;
      case "Shenandoah" -> collector = Collector.SHENANDOAH;
      case "Z" -> collector = Collector.ZGC;
      case "ZGC Minor", "ZGC Major" -> {
        collector = Collector.ZGC;
        features.add(Jvm.Feature.GENERATIONAL);
      }
      case "DefNew", "ParNew" -> {
        collector = collector == null ? Collector.SERIAL : collector;
        if (name.equals("ParNew")) {
          features.add(Jvm.Feature.PAR_NEW);
        }
      }
      default -> {}
    }
  }

  private void heap(RecordedEvent event) {
    minHeapBytes = ChunkClock.bounded(event.getLong("minSize"));
    initialHeapBytes = ChunkClock.bounded(event.getLong("initialSize"));
    maxHeapBytes = ChunkClock.bounded(event.getLong("maxSize"));
    compressedOops = event.getBoolean("usesCompressedOops");
  }

  private void young(RecordedEvent event) {
    minYoungBytes = ChunkClock.bounded(event.getLong("minSize"));
    maxYoungBytes = ChunkClock.bounded(event.getLong("maxSize"));
  }

  private void container(RecordedEvent event) {
    containerCpus = (int) event.getLong("effectiveCpuCount");
    containerBytes = ChunkClock.bounded(event.getLong("memoryLimit"));
  }

  /** For choosing among the chunks of one JVM. */
  int completeness() {
    return (flags.isEmpty() ? 0 : 1)
        + (jdk == 0 ? 0 : 1)
        + (collector == null ? 0 : 1)
        + (maxHeapBytes == 0 ? 0 : 1);
  }

  Optional<Collector> collector() {
    return flags.isOn(Collector.EPSILON.flagName())
        ? Optional.of(Collector.EPSILON)
        : Optional.ofNullable(collector);
  }

  boolean isGenerational() {
    return features.contains(Jvm.Feature.GENERATIONAL)
        || (collector == Collector.SHENANDOAH
            && flags.text("ShenandoahGCMode").orElse("").equals("generational"));
  }

  long regionBytes() {
    return collector == Collector.G1 ? flags.number("G1HeapRegionSize", 0) : 0;
  }

  Jvm toJvm(Set<Jvm.Feature> shown) {
    int likelyJdk = jdk > 0 ? jdk : collector == Collector.CMS ? 11 : isGenerational() ? 21 : 17;
    Jvm.Builder jvm =
        Jvm.builder(likelyJdk > 8 ? Jvm.Format.UNIFIED : Jvm.Format.LEGACY, likelyJdk);
    Stream.concat(features.stream(), shown.stream()).forEach(jvm::feature);
    collector().ifPresent(jvm::collector);
    if (isGenerational()) {
      jvm.feature(Jvm.Feature.GENERATIONAL);
    }
    if (jdk > 0) {
      jvm.jdk(jdk).version(version);
    }
    if (!flags.isEmpty()) {
      jvm.flags(flags.words(collector())).preTouch(flags.isOn("AlwaysPreTouch"));
    }
    if (maxHeapBytes > 0) {
      jvm.minHeapBytes(minHeapBytes)
          .initialHeapBytes(initialHeapBytes)
          .maxHeapBytes(maxHeapBytes)
          .compressedOops(compressedOops);
    }
    known(pid, value -> jvm.label("pid " + value));
    known(regionBytes(), jvm::regionBytes);
    known(cpus(), value -> jvm.cpus((int) value));
    known(
        containerBytes > 0 && (hostBytes == 0 || containerBytes < hostBytes)
            ? containerBytes
            : hostBytes,
        jvm::memoryBytes);
    known(
        collector == Collector.SERIAL ? 0 : parallelThreads,
        value -> jvm.parallelWorkers((int) value));
    known(concurrentThreads, value -> jvm.concurrentWorkers((int) value));
    return jvm.build();
  }

  /** Without a container's own count, only the number of GC threads shows a limit. */
  private long cpus() {
    long active = flags.number("ActiveProcessorCount", 0);
    if (active > 0 || containerCpus > 0) {
      return active > 0 ? active : containerCpus;
    }
    boolean followsCpus =
        (collector == Collector.G1 || collector == Collector.PARALLEL || collector == Collector.CMS)
            && !flags.isEmpty()
            && !flags.wasGiven("ParallelGCThreads")
            && parallelThreads > 0
            && parallelThreads < THREAD_FOR_EACH_CPU;
    return followsCpus ? parallelThreads : hostCpus;
  }

  private static void known(long value, LongConsumer use) {
    if (value > 0) {
      use.accept(value);
    }
  }
}
