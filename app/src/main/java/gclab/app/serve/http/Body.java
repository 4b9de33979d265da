package gclab.app.serve.http;

import gclab.parser.internal.LimitExceededException;
import gclab.parser.internal.Units;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.RequestTimeoutResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** A request's body as plain bytes, whatever its type claims, and never more than a limit. */
record Body(Context request, long maxBytes, String advice) {
  private static final int MAX_FIELD_BYTES = 64 << 10;
  private static final int PIECE_BYTES = 64 << 10;

  /** Refuses at once a body that is declared to be too long. */
  Body {
    check(request.req().getContentLengthLong(), maxBytes, advice);
  }

  /** The whole of a form or of a JSON request. */
  static byte[] ofFields(Context request) {
    ByteBuffer all = ByteBuffer.allocate(MAX_FIELD_BYTES);
    new Body(request, MAX_FIELD_BYTES, "Send only the flags that matter to GC.").stream(all::put);
    return Arrays.copyOf(all.array(), all.position());
  }

  /** Zero if the length is not given. */
  long declaredBytes() {
    return Math.max(0, request.req().getContentLengthLong());
  }

  /** Each piece is valid only until the reader returns. */
  void stream(Consumer<ByteBuffer> reader) {
    byte[] piece = new byte[PIECE_BYTES];
    try {
      InputStream in = request.req().getInputStream();
      long total = 0;
      for (int length; (length = in.read(piece)) >= 0; ) {
        total += length;
        check(total, maxBytes, advice);
        reader.accept(ByteBuffer.wrap(piece, 0, length));
      }
    } catch (IOException e) {
      throw e.getCause() instanceof TimeoutException
          ? new RequestTimeoutResponse("The request stalled, and nothing was kept. Send it again.")
          : new BadRequestResponse("The request broke off, and nothing was kept. Send it again.");
    }
  }

  static void check(long bytes, long maxBytes, String advice) {
    if (bytes > maxBytes) {
      throw new LimitExceededException(
          "The request is larger than the limit of " + Units.size(maxBytes) + ". " + advice);
    }
  }
}
