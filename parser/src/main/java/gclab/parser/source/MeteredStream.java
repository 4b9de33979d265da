package gclab.parser.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntConsumer;

/** Tells a listener how many bytes each read gave. */
final class MeteredStream extends BulkStream {
  private final InputStream in;
  private final IntConsumer listener;

  MeteredStream(InputStream in, IntConsumer listener) {
    this.in = in;
    this.listener = listener;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    if (count > 0) {
      listener.accept(count);
    }
    return count;
  }
}
