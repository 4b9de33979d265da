package gclab.parser.jfr;

import static gclab.parser.assemble.SegmentClock.SECOND;

import gclab.parser.assemble.TimelineBuilder;
import gclab.parser.event.Collector;
import gclab.parser.event.Cycle;
import gclab.parser.event.FlightData;
import gclab.parser.event.FlightData.CodeSample;
import gclab.parser.event.FlightData.Gauge;
import gclab.parser.event.FlightData.HostSample;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Safepoint;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.internal.EventList;
import gclab.parser.event.internal.PauseList;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The chunks of one JVM, from however many files and in whatever order, and the run they make. */
final class RecordedJvm {
  /** By default only safepoints of 10 ms or more are recorded. Otherwise some are this short. */
  private static final long SHORT_SAFEPOINT_NANOS = 1_000_000;

  /** Recordings that overlap share whole chunks, so a chunk's start tells its copies. */
  private final NavigableMap<Long, ChunkSummary> chunks = new TreeMap<>();

  private final Set<String> files = new LinkedHashSet<>();
  private final Set<Long> knownThreads = new HashSet<>();
  private JvmConfiguration config;
  private long originEpochNanos;

  RecordedJvm(JvmConfiguration config) {
    this.config = config;
  }

  boolean wrote(ChunkHeader header, JvmConfiguration stated) {
    if (config.startEpochMillis > 0 && stated.startEpochMillis > 0) {
      return config.startEpochMillis == stated.startEpochMillis && config.pid == stated.pid;
    }
    return Math.abs(originEpochNanos - header.originEpochNanos()) < SECOND / 10;
  }

  void add(ChunkReader chunk, ChunkReader.Contents contents) {
    config = contents.config().completeness() > config.completeness() ? contents.config() : config;
    originEpochNanos = chunk.header.originEpochNanos();
    files.add(chunk.file);
    ChunkSummary copy = chunks.get(chunk.header.uptimeNanos());
    if (copy == null || copy.header().bytes() < chunk.header.bytes()) {
      chunks.put(
          chunk.header.uptimeNanos(), ChunkSummary.of(chunk, contents, config, knownThreads));
    }
  }

  Run run() {
    CollectionConverter rest = straddling();
    List<Pause> recorded = all(ChunkSummary::pauses, rest.pauses.build());
    List<Cycle> cycles = all(ChunkSummary::cycles, rest.cycles.build());
    Timeline timeline = timeline(recorded, cycles);
    PauseList pauses = new PauseSequence(config, cycles, timeline).of(recorded);
    List<Safepoint> safepoints =
        EventList.safepoints().build(all(ChunkSummary::safepoints, List.of()));
    Set<Jvm.Feature> features = EnumSet.noneOf(Jvm.Feature.class);
    if (pauses.isEmpty() && !cycles.isEmpty()) {
      features.add(Jvm.Feature.PAUSES_NOT_LOGGED);
    }
    if (!safepoints.isEmpty()
        && safepoints.stream().allMatch(stop -> stop.durationNanos() >= SHORT_SAFEPOINT_NANOS)) {
      features.add(Jvm.Feature.LONG_SAFEPOINTS_ONLY);
    }
    if (config.collector == Collector.SHENANDOAH) {
      features.add(Jvm.Feature.PACING_NOT_LOGGED);
    }
    Set<String> inTime = new LinkedHashSet<>();
    chunks.values().forEach(chunk -> inTime.add(chunk.file()));
    inTime.addAll(files);
    return new Run(
        config.toJvm(features),
        timeline,
        List.copyOf(inTime),
        pauses,
        EventList.concurrentPhases().build(all(ChunkSummary::phases, rest.phases.build())),
        new CycleSequence(config, pauses, timeline, allocatedBy()).of(cycles),
        safepoints,
        EventList.stalls().build(all(ChunkSummary::stalls, List.of())),
        all(ChunkSummary::notices, List.of()),
        Optional.of(flightData()));
  }

  private CollectionConverter straddling() {
    Map<Long, RecordedCollection> byId = new TreeMap<>();
    for (ChunkSummary chunk : chunks.values()) {
      for (RecordedCollection gc : chunk.straddling()) {
        RecordedCollection earlier = byId.putIfAbsent(gc.id, gc);
        if (earlier != null && earlier.whole == null) {
          gc.merge(earlier);
          byId.put(gc.id, gc);
        } else if (earlier != null) {
          earlier.merge(gc);
        }
      }
    }
    var packed = new CollectionConverter(config);
    byId.values().forEach(packed::add);
    return packed;
  }

  private <E extends GcEvent> List<E> all(Function<ChunkSummary, List<E>> kind, List<E> more) {
    return inOrder(
        Stream.concat(chunks.values().stream().map(kind).flatMap(List::stream), more.stream()));
  }

  static <E extends GcEvent> List<E> inOrder(Stream<E> events) {
    return events.sorted(Comparator.comparingLong(GcEvent::startNanos)).toList();
  }

  /** A recording that has the first collection has missed none since the JVM's start. */
  private Timeline timeline(List<Pause> pauses, List<Cycle> cycles) {
    boolean fromStart = !pauses.isEmpty() && pauses.get(0).gcId().orElse(1) == 0;
    long firstNanos =
        pauses.isEmpty() ? Long.MAX_VALUE : fromStart ? 0 : pauses.get(0).startNanos();
    firstNanos = cycles.isEmpty() ? firstNanos : Math.min(firstNanos, cycles.get(0).startNanos());
    var timeline = new TimelineBuilder();
    for (ChunkSummary chunk : chunks.values()) {
      Span span = chunk.header().span();
      Instant start = Instant.ofEpochSecond(0, chunk.header().startEpochNanos());
      timeline.anchor(span.startNanos(), start.atOffset(ZoneOffset.UTC));
      if (chunk.recordsGc()) {
        long startNanos =
            Math.min(timeline.isEmpty() ? firstNanos : Long.MAX_VALUE, span.startNanos());
        timeline.cover(startNanos, span.endNanos(), SECOND);
      }
    }
    return timeline.build(Timeline.Clock.UPTIME);
  }

  private Map<Long, Long> allocatedBy() {
    Map<Long, Long> allocatedBy = new HashMap<>();
    long beforeBytes = 0;
    for (ChunkSummary chunk : chunks.values()) {
      for (Map.Entry<Long, Long> moment : chunk.allocatedBy().entrySet()) {
        allocatedBy.put(moment.getKey(), beforeBytes + moment.getValue());
      }
      beforeBytes += chunk.allocatedBy().getOrDefault(chunk.header().span().endNanos(), 0L);
    }
    return allocatedBy;
  }

  private FlightData flightData() {
    Optional<ChunkSummary> lastWritten =
        chunks.descendingMap().values().stream()
            .filter(chunk -> !chunk.data().oldObjects().isEmpty())
            .findFirst();
    List<CodeSample> humongous = samples(FlightData::humongous);

    List<HostSample> host = new ArrayList<>(samples(FlightData::host));
    if (config.collector == Collector.ZGC && !config.isGenerational()) {
      // It maps its heap three times, and each mapping counts as resident.
      host.removeIf(sample -> sample.gauge() == Gauge.RESIDENT_BYTES);
    }
    return new FlightData(
        samples(FlightData::allocations),
        humongous.isEmpty()
            ? lastWritten.map(ChunkSummary::oldHumongous).orElse(List.of())
            : humongous,
        samples(FlightData::explicitCollections),
        lastWritten.map(chunk -> chunk.data().oldObjects()).orElse(List.of()),
        host);
  }

  private <S> List<S> samples(Function<FlightData, List<S>> kind) {
    return chunks.values().stream().flatMap(chunk -> kind.apply(chunk.data()).stream()).toList();
  }
}
