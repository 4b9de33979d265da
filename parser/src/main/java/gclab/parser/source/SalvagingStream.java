package gclab.parser.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends at the first damage, so that what precedes it, as in a cut-off gzip, is still read. */
final class SalvagingStream extends BulkStream {
  private final InputStream in;
  private @Nullable IOException failure;

  SalvagingStream(InputStream in) {
    this.in = in;
  }

  Optional<IOException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    if (failure != null) {
      return -1;
    }
    try {
      return in.read(buffer, offset, length);
    } catch (IOException e) {
      failure = e;
      return -1;
    }
  }
}
