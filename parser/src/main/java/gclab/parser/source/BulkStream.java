package gclab.parser.source;

import java.io.IOException;
import java.io.InputStream;

/** A stream that only has to say how it fills an array. Closing it leaves its source open. */
abstract class BulkStream extends InputStream {
  @Override
  public abstract int read(byte[] buffer, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    var one = new byte[1];
    return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
  }
}
