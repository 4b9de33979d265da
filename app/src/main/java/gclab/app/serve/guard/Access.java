package gclab.app.serve.guard;

import gclab.app.serve.store.Store;
import io.javalin.http.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Who is let in. A program sends the token. A browser trades it, or the printed code, for a cookie
 * and a key, and needs both. Browsers send a cookie to every port of its host, so alone it opens
 * nothing. The key lies in the origin's local storage, which no other port can read.
 */
public final class Access {
  private static final String KEY_HEADER = "X-Gclab-Key";
  private static final String BEARER = "Bearer ";

  /** The code stands in a terminal or a service's log, where it should not stay good for ever. */
  private static final Duration CODE_LIFE = Duration.ofDays(1);

  private final Token token;
  private final Site site;
  private final BrowserSessions sessions;
  private final String code = Token.generate();
  private final Instant codeEnds = Instant.now().plus(CODE_LIFE);
  private final AtomicBoolean codeUsed = new AtomicBoolean();

  public Access(Token token, Site site, Store store) {
    this.token = token;
    this.site = site;
    sessions = new BrowserSessions(store, token);
  }

  /** Signs one browser in. It may be part of an address, as the token never is. */
  public String code() {
    return code;
  }

  public boolean admits(Context request) {
    String header = Objects.requireNonNullElse(request.header("Authorization"), "");
    return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? token.is(header.substring(BEARER.length()))
        : sessions.has(secret(request));
  }

  /** If the text is the token, sets the cookie and returns the key that goes with it. */
  public Optional<String> signIn(Context request, String text) {
    return begin(request, token.is(text));
  }

  /** The same for the code, once. */
  public Optional<String> redeem(Context request, String text) {
    return begin(
        request,
        new Token(code).is(text) && Instant.now().isBefore(codeEnds) && !codeUsed.getAndSet(true));
  }

  public void signOut(Context request) {
    sessions.end(secret(request));
    setCookie(request, "", Duration.ZERO);
  }

  /** The key that a page's script sent. Only a script can add a header. */
  public static Optional<String> key(Context request) {
    return Optional.ofNullable(request.header(KEY_HEADER));
  }

  /** Whether a browser that may be signed in came by a link, and so could not send its key. */
  public static boolean lacksKey(Context request) {
    return key(request).isEmpty() && !cookie(request).isEmpty();
  }

  private Optional<String> begin(Context request, boolean proven) {
    if (!proven) {
      return Optional.empty();
    }
    String cookie = Token.generate();
    String key = Token.generate();
    sessions.begin(cookie + " " + key);
    setCookie(request, cookie, BrowserSessions.LIFE);
    return Optional.of(key);
  }

  private static String secret(Context request) {
    return cookie(request) + " " + key(request).orElse("");
  }

  private void setCookie(Context request, String value, Duration life) {
    boolean https =
        Objects.requireNonNullElse(request.header("Origin"), "").startsWith("https:")
            || site.isBehindTls(Objects.requireNonNullElse(request.header("Host"), ""));
    // Lax, so that a colleague's link works without signing in again.
    request.header(
        "Set-Cookie",
        cookieName(request)
            + "="
            + value
            + "; Max-Age="
            + life.toSeconds()
            + "; Path=/; HttpOnly; SameSite=Lax"
            + (https ? "; Secure" : ""));
  }

  private static String cookie(Context request) {
    return Objects.requireNonNullElse(request.cookie(cookieName(request)), "");
  }

  /** Cookies ignore ports, and two servers may share a host. */
  private static String cookieName(Context request) {
    return "gclab-" + request.req().getLocalPort();
  }
}
