package gclab.parser.jfr;

import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.FlightData;
import gclab.parser.event.FlightData.CodeSample;
import gclab.parser.event.Notice;
import gclab.parser.event.Pause;
import gclab.parser.event.Safepoint;
import gclab.parser.event.Span;
import gclab.parser.event.Stall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;

/**
 * What is kept of a chunk until all its JVM's chunks have been read.
 *
 * @param recordsGc whether the JVM's collections were being recorded
 * @param straddling the collections that began before the chunk, or had not ended by its end
 * @param allocatedBy what had been allocated in the chunk by the end of each cycle, and by its own
 * @param oldHumongous the humongous arrays among the old objects
 */
record ChunkSummary(
    ChunkHeader header,
    String file,
    boolean recordsGc,
    List<Pause> pauses,
    List<Cycle> cycles,
    List<ConcurrentPhase> phases,
    List<RecordedCollection> straddling,
    List<Safepoint> safepoints,
    List<Stall> stalls,
    List<Notice> notices,
    FlightData data,
    Map<Long, Long> allocatedBy,
    List<CodeSample> oldHumongous) {
  static ChunkSummary of(
      ChunkReader reader,
      ChunkReader.Contents chunk,
      JvmConfiguration config,
      Set<Long> knownThreads) {
    Span span = reader.header.span();
    SampleHistogram allocations = chunk.code().allocations(knownThreads);
    LongUnaryOperator weightBy = allocations.weightBy();
    boolean needsClock =
        !allocations.isEmpty() && config.collector != null && config.collector.collectsInCycles();
    Map<Long, Long> allocatedBy =
        new HashMap<>(Map.of(span.endNanos(), weightBy.applyAsLong(span.endNanos())));
    var packed = new CollectionConverter(config);
    List<RecordedCollection> straddling = new ArrayList<>();
    for (RecordedCollection gc : chunk.collections().byId.values()) {
      RecordedCollection.Timed whole = gc.whole;
      if (whole != null && needsClock) {
        allocatedBy.put(whole.span().endNanos(), weightBy.applyAsLong(whole.span().endNanos()));
      }
      if (whole == null || whole.span().startNanos() < span.startNanos()) {
        straddling.add(gc);
      } else {
        packed.add(gc);
      }
    }
    return new ChunkSummary(
        reader.header,
        reader.file,
        chunk.config().collector().isPresent(),
        packed.pauses.build(),
        packed.cycles.build(),
        packed.phases.build(),
        straddling,
        chunk.runtime().safepoints(),
        chunk.runtime().stalls(),
        chunk.runtime().notices,
        new FlightData(
            allocations.samples(),
            chunk.code().humongous(config.regionBytes()),
            chunk.code().explicitCollections,
            chunk.code().oldObjects.objects,
            chunk.host().samples()),
        allocatedBy,
        chunk.code().oldObjects.humongous(config.regionBytes()));
  }
}
