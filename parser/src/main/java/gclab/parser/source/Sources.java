package gclab.parser.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.parser.source.StoredFiles.StoredFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Streams every file in the inputs to a visitor, unpacked. Nothing is written to disk. */
public final class Sources {
  private final ContentVisitor visitor;
  private final Meter meter;
  private final List<StoredFile> files = new ArrayList<>();
  private final Map<String, Integer> timesNamed = new HashMap<>();

  public Sources(ContentVisitor visitor, Meter meter) {
    this.visitor = visitor;
    this.meter = meter;
  }

  /** Lists a file, or the files of a folder. */
  public void add(String name, Path path) throws IOException {
    files.addAll(StoredFiles.of(name, path, visitor, meter));
  }

  /** Walks what was added, in that order. */
  public void walk() {
    for (StoredFile file : files) {
      try (InputStream in = Files.newInputStream(file.path())) {
        unpack(file.name(), in, 0, false);
      } catch (IOException e) {
        visitor.damaged(file.name(), StoredFiles.reason(e));
      }
    }
  }

  private void unpack(String name, InputStream packed, int layer, boolean isEntry) {
    meter.open(name, layer);
    var content =
        new SalvagingStream(
            new MeteredStream(
                packed,
                (buffer, offset, length) -> meter.read(name, layer, buffer, offset, length)));
    Optional<IOException> failure;
    try {
      open(name, new BufferedInputStream(content), layer);
      if (isEntry) {
        // The archive would otherwise unpack what is left of the entry unmetered, to skip it.
        content.transferTo(OutputStream.nullOutputStream());
      }
      failure = content.failure();
    } catch (IOException e) {
      failure = Optional.of(content.failure().orElse(e));
    }
    failure.ifPresent(e -> visitor.damaged(name, StoredFiles.reason(e)));
  }

  private void open(String name, BufferedInputStream in, int layer) throws IOException {
    try (InputStream plain = Compression.decompressed(in).orElse(null)) {
      if (plain != null) {
        unpack(name, plain, layer + 1, false);
        return;
      }
    }
    try (ArchiveInputStream<?> archive = Compression.archive(in).orElse(null)) {
      if (archive == null) {
        int times = timesNamed.merge(name, 1, Integer::sum);
        visitor.file(times == 1 ? name : name + " (" + times + ")", asUtf8(in));
        return;
      }
      Set<String> emptyFolders = new LinkedHashSet<>();
      for (ArchiveEntry entry; (entry = archive.getNextEntry()) != null; ) {
        String entryName = name + "/" + entry.getName();
        emptyFolders.remove(
            entryName.substring(0, entryName.lastIndexOf('/', entryName.length() - 2) + 1));
        if (entry.isDirectory()) {
          meter.open(entryName, layer);
          emptyFolders.add(entryName);
        } else if (archive.canReadEntryData(entry)) {
          unpack(entryName, archive, layer + 1, true);
        } else {
          throw new IOException("it is encrypted, or packed by an unusual method; unpack it first");
        }
      }
      emptyFolders.forEach(folder -> visitor.skipped(folder, StoredFiles.EMPTY_FOLDER));
    }
  }

  private static InputStream asUtf8(InputStream in) throws IOException {
    BOMInputStream text =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    return !text.hasBOM() || text.hasBOM(ByteOrderMark.UTF_8)
        ? text
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(text, Charset.forName(text.getBOMCharsetName())))
            .setCharset(UTF_8)
            .get();
  }
}
