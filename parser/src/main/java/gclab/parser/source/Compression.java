package gclab.parser.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Opens the packed forms that gclab reads. Commons Compress tells them from the content. */
final class Compression {
  private static final Set<String> COMPRESSIONS =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.XZ,
          CompressorStreamFactory.BZIP2,
          CompressorStreamFactory.ZSTANDARD);

  /** {@code xz -9} needs 65 MB. */
  private static final int MEMORY_LIMIT_KB = 128 * 1024;

  private Compression() {}

  static Optional<InputStream> decompressed(InputStream in) throws IOException {
    String format;
    try {
      format = CompressorStreamFactory.detect(in);
    } catch (CompressorException notCompressed) {
      return Optional.empty();
    }
    return COMPRESSIONS.contains(format)
        ? Optional.of(
            new CompressorStreamFactory(true, MEMORY_LIMIT_KB)
                .createCompressorInputStream(format, in))
        : Optional.empty();
  }

  static Optional<ArchiveInputStream<?>> archive(InputStream in) throws IOException {
    String format;
    try {
      format = ArchiveStreamFactory.detect(in);
    } catch (ArchiveException notAnArchive) {
      return Optional.empty();
    }
    return Optional.of(
        switch (format) {
          case ArchiveStreamFactory.ZIP -> new ZipArchiveInputStream(in, "UTF-8", true, true);
          case ArchiveStreamFactory.TAR -> new TarArchiveInputStream(in, "UTF-8");
          default ->
              throw new IOException("gclab does not open " + format + " archives; unpack it first");
        });
  }
}
