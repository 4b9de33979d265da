package gclab.parser.source;

import gclab.parser.LimitExceededException;
import gclab.parser.ReadOptions;
import gclab.parser.Units;

/** Counts what one reading takes in, reports progress, and refuses input past the limits. */
final class Budget {
  /** A zip of tar.gz files of gzipped logs has four layers. */
  static final int MAX_LAYERS = 8;

  static final int MAX_FILES = 100_000;

  /**
   * Logs pack 10 to 50 times. A bomb passes this within seconds, long before the absolute limit.
   */
  static final int MAX_RATIO = 200;

  /** Exempt from the ratio, since the NULs that copytruncate leaves pack a thousand times. */
  static final long RATIO_ALLOWANCE_BYTES = Units.GB;

  private final ReadOptions options;
  private final long totalStoredBytes;
  private final long[] bytesByLayer = new long[MAX_LAYERS + 1];
  private int files;

  Budget(ReadOptions options, long totalStoredBytes) {
    this.options = options;
    this.totalStoredBytes = totalStoredBytes;
  }

  static void checkSize(String name, long bytes, ReadOptions options) {
    if (bytes > options.maxExpandedBytes()) {
      throw new LimitExceededException(
          name
              + ": the input comes to more than "
              + Units.size((double) options.maxExpandedBytes())
              + ", the limit for one reading. Give fewer files, or the part that matters.");
    }
  }

  static void checkFileCount(String name, int files) {
    if (files > MAX_FILES) {
      throw new LimitExceededException(
          name
              + ": more than "
              + Units.count(MAX_FILES)
              + " files, the limit for one reading. Name only the logs.");
    }
  }

  /** Counts a file, or what came out of {@code layer} layers of packing. */
  void open(String name, int layer) {
    checkFileCount(name, ++files);
    if (layer > MAX_LAYERS) {
      throw new LimitExceededException(
          name
              + ": packed in more than "
              + MAX_LAYERS
              + " layers of archives and compression, the limit. Unpack it first.");
    }
  }

  void read(String name, int layer, int bytes) {
    long soFar = bytesByLayer[layer] += bytes;
    checkSize(name, soFar, options);
    if (layer == 0) {
      options.progress().advanced(soFar, totalStoredBytes);
    } else if (soFar > RATIO_ALLOWANCE_BYTES + MAX_RATIO * bytesByLayer[0]) {
      throw new LimitExceededException(
          name
              + ": it expands to over "
              + Units.size((double) RATIO_ALLOWANCE_BYTES)
              + " and more than "
              + MAX_RATIO
              + " times its size, the limit. If it really is a log, unpack it first.");
    }
  }
}
