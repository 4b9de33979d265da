package gclab.app.serve.http;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Many clients send a whole body before they read, and would see a broken pipe where there is a
 * refusal. So the refusal goes out at once, and the rest of the body is then discarded for a while.
 */
public final class LingeringClose {
  private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(20);

  /** Each holds a thread, so only a few get the courtesy. */
  private final Semaphore places = new Semaphore(24);

  public void refuse(Context request, byte[] answer) {
    boolean lingers = places.tryAcquire();
    try {
      request.res().setContentLength(answer.length);
      request.res().getOutputStream().write(answer);
      request.res().flushBuffer();
      if (lingers) {
        discard(request.req().getInputStream());
      }
    } catch (IOException e) {
      // The client has left, as most do once they have the answer.
    } finally {
      places.release(lingers ? 1 : 0);
    }
  }

  private static void discard(InputStream body) throws IOException {
    byte[] piece = new byte[64 << 10];
    long began = System.nanoTime();
    for (int length = 0; length >= 0 && System.nanoTime() - began < LONGEST_NANOS; ) {
      length = body.read(piece);
    }
  }
}
