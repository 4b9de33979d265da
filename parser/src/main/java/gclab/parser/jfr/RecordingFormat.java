package gclab.parser.jfr;

import gclab.parser.assemble.RunAssembler;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.format.FileAccount;
import gclab.parser.format.InputFormat;
import gclab.parser.source.TempFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Flight Recorder files, and the files of a repository folder, each of which is one chunk. */
public final class RecordingFormat implements InputFormat {
  private static final String HOW_TO_RECORD =
      "To record a JVM under load with GC events: jcmd PID JFR.start settings=profile duration=10m filename=app.jfr";

  private final RunAssembler.Limit limit;
  private final List<RecordedJvm> jvms = new ArrayList<>();
  private final Set<ChunkHeader> headers = new HashSet<>();
  private @Nullable CodeNames names;

  public RecordingFormat(RunAssembler.Limit limit) {
    this.limit = limit;
  }

  public static boolean isRecording(byte[] head) {
    return ChunkHeader.begins(head);
  }

  @Override
  public boolean claims(byte[] head) {
    return isRecording(head);
  }

  @Override
  public FileAccount read(String name, byte[] head, InputStream content) throws IOException {
    names = names == null ? new CodeNames() : names;
    var copier = new ChunkCopier(content);
    int chunks = 0;
    long events = 0;
    long usedEvents = 0;
    String damage = null;
    try (var scratch = TempFile.create()) {
      for (ChunkHeader header; (header = copier.copyNext(scratch.path())) != null; ) {
        if (headers.contains(header)) {
          // Recordings that overlap share whole chunks.
          events += copier.counts().total();
          chunks++;
          continue;
        }
        Chunk chunk = Chunk.read(scratch.path(), header, copier.counts(), name, usedEvents, names);
        add(chunk);
        headers.add(header);
        chunks++;
        events += copier.counts().total();
        usedEvents = chunk.eventNumber;
        if (!header.isFinished()) {
          damage =
              "the JVM was still writing it, or was killed, so its last second or so is missing";
          break;
        }
      }
    } catch (UnreadableChunkException e) {
      if (chunks == 0) {
        return new FileAccount.Broken(
            "it is a Flight Recorder file whose first chunk " + e.getMessage());
      }
      damage =
          "the recording "
              + e.getMessage()
              + " after "
              + chunks
              + (chunks == 1 ? " whole chunk" : " whole chunks");
    }
    return new FileAccount.Read(
        usedEvents, events - usedEvents, 0, 0, Map.of(), Optional.ofNullable(damage), List.of());
  }

  private void add(Chunk chunk) {
    for (RecordedJvm jvm : jvms) {
      if (jvm.wrote(chunk)) {
        jvm.add(chunk);
        return;
      }
    }
    limit.anotherSegment(chunk.file);
    jvms.add(new RecordedJvm(chunk));
  }

  @Override
  public List<Run> addRuns(List<Run> logged, Notes notes) {
    List<Run> runs = new ArrayList<>(logged);
    for (RecordedJvm jvm : jvms) {
      Run recorded = jvm.run();
      if (RecordingMatcher.joinInto(runs, recorded)) {
        continue;
      }
      if (!recorded.pauses().isEmpty()
          || !recorded.cycles().isEmpty()
          || recorded.jvm().uses(Collector.EPSILON)) {
        runs.add(recorded);
        continue;
      }
      String reason =
          recorded.jvm().collector().isEmpty()
              ? "it is a Flight Recorder file without GC events; its settings leave them out"
              : "it is a Flight Recorder file without GC events; no collection took place while it ran, or its settings leave them out";
      recorded
          .files()
          .forEach(file -> notes.skipped(file, new FileAccount.Skipped(reason, HOW_TO_RECORD)));
    }
    return runs;
  }
}
