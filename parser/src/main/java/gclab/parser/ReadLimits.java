package gclab.parser;

import gclab.parser.internal.LimitExceededException;
import gclab.parser.internal.Units;
import gclab.parser.source.ContentVisitor;
import gclab.parser.source.Meter;
import gclab.parser.source.Sources;
import gclab.parser.source.StoredFiles;
import java.io.IOException;
import java.util.List;

/** Counts what one reading takes in, reports progress, and refuses input past the limits. */
final class ReadLimits implements Meter {
  /** A zip of tar.gz files of gzipped logs has four layers. */
  static final int MAX_LAYERS = 8;

  static final int MAX_FILES = 100_000;

  /** Each file with GC output, each restart and each JVM makes one. */
  static final int MAX_SEGMENTS = 10_000;

  /** Logs compress 10 to 50 times. A zip bomb passes this ratio long before the limit on size. */
  static final int MAX_RATIO = 200;

  /** Text past that ratio that is still read, since repetitive application output packs so well. */
  static final long EXCESS_ALLOWANCE_BYTES = 512 * Units.MB;

  // The allowance is there to bound time, so bytes are weighed by what they cost to read. That also
  // lets through the gigabytes of NULs that copytruncate can leave.
  private static final int NULS_PER_BYTE = 8;
  private static final int BYTES_PER_LINE_END = 32;

  private final ReadOptions options;
  private final long[] bytesByLayer = new long[MAX_LAYERS + 1];
  private long totalStoredBytes;
  private long excessBytes;
  private int listedFiles;
  private int segments;
  private int files;

  ReadLimits(ReadOptions options) {
    this.options = options;
  }

  /**
   * Shows a visitor every file in the inputs, in a fixed order.
   *
   * @throws BadInputException if an input is missing or unreadable, or a limit is passed
   */
  void walk(List<LogInput> inputs, ContentVisitor visitor) {
    var sources = new Sources(visitor, this);
    for (LogInput input : inputs) {
      try {
        sources.add(input.name(), input.path());
      } catch (IOException e) {
        throw new BadInputException(input.name() + ": " + StoredFiles.reason(e) + ".", e);
      }
    }
    sources.walk();
  }

  @Override
  public void listed(String input, long storedBytes) {
    totalStoredBytes += storedBytes;
    checkFileCount(input, ++listedFiles);
    checkSize(input, totalStoredBytes);
  }

  void anotherSegment(String file) {
    if (++segments > MAX_SEGMENTS) {
      throw exceeded(
          file,
          "the input has more than %s files, restarts or jumps back in time. Give one JVM's logs at a time.",
          MAX_SEGMENTS);
    }
  }

  private void checkSize(String name, long bytes) {
    if (bytes > options.maxExpandedBytes()) {
      throw exceeded(
          name,
          "the input comes to more than %s, the limit for one reading. Give fewer files, or the part that matters.",
          Units.size(options.maxExpandedBytes()));
    }
  }

  private static void checkFileCount(String name, int files) {
    if (files > MAX_FILES) {
      throw exceeded(
          name,
          "more than %s files, the limit for one reading. Name only the logs.",
          Units.count(MAX_FILES));
    }
  }

  @Override
  public void open(String name, int layer) {
    checkFileCount(name, ++files);
    if (layer > MAX_LAYERS) {
      throw exceeded(
          name,
          "packed in more than %s layers of archives and compression, the limit. Unpack it first.",
          MAX_LAYERS);
    }
  }

  @Override
  public void read(String name, int layer, byte[] buffer, int offset, int length) {
    long soFar = bytesByLayer[layer] += length;
    checkSize(name, soFar);
    if (layer == 0) {
      options.progress().advanced(soFar, totalStoredBytes);
    } else if (soFar > MAX_RATIO * bytesByLayer[0]
        && (excessBytes += weigh(buffer, offset, length)) > EXCESS_ALLOWANCE_BYTES) {
      throw exceeded(
          name,
          "it expands to far more than %s times its size, the limit. If it really is a log, unpack it first.",
          MAX_RATIO);
    }
  }

  private static LimitExceededException exceeded(String name, String message, Object limit) {
    return new LimitExceededException(name + ": " + message.formatted(limit));
  }

  private static long weigh(byte[] buffer, int offset, int length) {
    long nuls = 0;
    long lineEnds = 0;
    for (int i = offset; i < offset + length; i++) {
      nuls += buffer[i] == 0 ? 1 : 0;
      lineEnds += buffer[i] == '\n' || buffer[i] == '\r' ? 1 : 0;
    }
    return length - nuls + nuls / NULS_PER_BYTE + lineEnds * BYTES_PER_LINE_END;
  }
}
