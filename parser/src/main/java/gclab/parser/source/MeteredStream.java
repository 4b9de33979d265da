package gclab.parser.source;

import java.io.IOException;
import java.io.InputStream;

/** Shows a listener the bytes of each read. */
final class MeteredStream extends BulkStream {
  interface Listener {
    void read(byte[] buffer, int offset, int length);
  }

  private final InputStream in;
  private final Listener listener;

  MeteredStream(InputStream in, Listener listener) {
    this.in = in;
    this.listener = listener;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    if (count > 0) {
      listener.read(buffer, offset, count);
    }
    return count;
  }
}
