package gclab.parser.jfr;

import gclab.parser.event.SourceRef;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jdk.jfr.EventType;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/** What one chunk's events say. Each part takes the events of the types that it knows. */
final class Chunk {
  final ChunkHeader header;
  final String file;
  final JvmSetup setup = new JvmSetup();
  final CollectionEvents collections;
  final StopEvents stops;
  final CodeEvents code;
  final HostEvents host;

  /** The events that were read, counted from the file's start. They stand in for a log's lines. */
  long eventNumber;

  /** What that will be once the chunk has been read whole; negative until its types are known. */
  private long lastNumber = -1;

  private Chunk(ChunkHeader header, String file, long eventsBefore, CodeNames names) {
    this.header = header;
    this.file = file;
    eventNumber = eventsBefore;
    var clock = new ChunkClock(header);
    Supplier<SourceRef> here = () -> new SourceRef(file, eventNumber, eventNumber);
    collections = new CollectionEvents(clock, here);
    stops = new StopEvents(clock, here);
    code = new CodeEvents(clock, names);
    host = new HostEvents(clock);
  }

  /** Unlike a RecordingFile, a stream skips the events that nobody asks for, which are most. */
  static Chunk read(
      Path copy,
      ChunkHeader header,
      EventCounts counts,
      String file,
      long eventsBefore,
      CodeNames names)
      throws UnreadableChunkException {
    var chunk = new Chunk(header, file, eventsBefore, names);
    try (EventStream events = EventStream.openFile(copy)) {
      events.setOrdered(false);
      events.onMetadata(metadata -> chunk.subscribe(events, metadata.getEventTypes(), counts));
      events.onError(
          error -> {
            throw new IllegalStateException(error);
          });
      events.start();
    } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
      // The JDK's reader trusts its input, and its messages may quote it.
      chunk.lastNumber = -1;
    } finally {
      names.forgetChunk();
    }
    // At most kinds of damage a stream just ends.
    if (chunk.eventNumber != chunk.lastNumber) {
      throw new UnreadableChunkException(
          "is damaged, or of a release that JDK " + Runtime.version().feature() + " cannot read");
    }
    return chunk;
  }

  private void subscribe(EventStream events, List<EventType> types, EventCounts counts) {
    if (lastNumber >= 0) {
      return;
    }
    Map<String, Long> byName = new HashMap<>();
    types.forEach(type -> byName.merge(type.getName(), counts.of(type.getId()), Long::sum));
    byName.values().removeIf(count -> count == 0);
    code.expect(byName);
    lastNumber = eventNumber;
    byName.forEach(
        (type, count) ->
            readerOf(type)
                .ifPresent(
                    reader -> {
                      lastNumber += count;
                      events.onEvent(
                          type,
                          event -> {
                            eventNumber++;
                            reader.accept(event);
                          });
                    }));
  }

  private Optional<Consumer<RecordedEvent>> readerOf(String type) {
    return Stream.<Function<String, Optional<Consumer<RecordedEvent>>>>of(
            setup::readerOf, collections::readerOf, stops::readerOf, code::readerOf, host::readerOf)
        .flatMap(part -> part.apply(type).stream())
        .reduce(Consumer::andThen);
  }
}
