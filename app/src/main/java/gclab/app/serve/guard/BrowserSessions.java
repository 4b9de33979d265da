package gclab.app.serve.guard;

import static java.nio.charset.StandardCharsets.US_ASCII;

import gclab.app.serve.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The browsers that are signed in. The file that carries them over a restart holds only digests, in
 * which the token takes part, so a new token signs everyone out.
 */
final class BrowserSessions {
  static final Duration LIFE = Duration.ofDays(30);
  private static final int MOST = 1000;

  private final Store store;
  private final Path file;
  private final Token token;

  /** When each ends, in seconds since 1970; oldest first. */
  private final Map<String, Long> ends = new LinkedHashMap<>();

  BrowserSessions(Store store, Token token) {
    this.store = store;
    this.token = token;
    file = store.ownFile("sessions");
    try {
      Files.readAllLines(file, US_ASCII).stream()
          .filter(line -> line.matches("\\w+ \\d{1,18}"))
          .map(line -> line.split(" ", 2))
          .forEach(words -> ends.put(words[0], Long.valueOf(words[1])));
    } catch (IOException e) {
      // There is none yet, or it is damaged. People sign in again.
    }
  }

  synchronized void begin(String secret) {
    if (ends.size() >= MOST) {
      ends.remove(ends.keySet().iterator().next());
    }
    ends.put(token.digestOf(secret), Instant.now().plus(LIFE).getEpochSecond());
    save();
  }

  synchronized boolean has(String secret) {
    return ends.getOrDefault(token.digestOf(secret), 0L) > Instant.now().getEpochSecond();
  }

  synchronized void end(String secret) {
    if (ends.remove(token.digestOf(secret)) != null) {
      save();
    }
  }

  private void save() {
    String lines =
        ends.entrySet().stream()
            .map(end -> end.getKey() + " " + end.getValue() + "\n")
            .collect(Collectors.joining());
    try {
      store.replace(file, lines.getBytes(US_ASCII));
    } catch (IOException e) {
      // People must be able to sign in to free a full disk, and no ended session may come back.
      file.toFile().delete();
    }
  }
}
