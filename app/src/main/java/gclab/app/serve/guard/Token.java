package gclab.app.serve.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.parser.BadInputException;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Objects;

/** The access token. A program sends it in a header; a browser trades it for a cookie. */
public final class Token {
  private static final String BEARER = "Bearer ";
  private static final int SHORTEST = 16;
  private static final int GENERATED_BYTES = 24;

  /** A digest of the token, so that the cookie does not give it away. */
  private final String cookie;

  /** Throws {@link BadInputException} if it could be guessed, or not be sent in a header. */
  public Token(String text) {
    if (!text.matches("[!-~]{" + SHORTEST + ",1000}")) {
      throw new BadInputException(
          "The access token must be at least "
              + SHORTEST
              + " ASCII letters, digits or signs, with no spaces. Make one with: openssl rand -hex 24");
    }
    cookie = digest(text);
  }

  public static String generate() {
    byte[] bytes = new byte[GENERATED_BYTES];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  boolean isIn(Context request) {
    String header = Objects.requireNonNullElse(request.header("Authorization"), "");
    return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? is(header.substring(BEARER.length()))
        : isCookie(Objects.requireNonNullElse(request.cookie(cookieName(request)), ""));
  }

  /** Sets the cookie if the text is the token, and returns whether it is. */
  public boolean signIn(Context request, String text) {
    if (!is(text)) {
      return false;
    }
    boolean https = Objects.requireNonNullElse(request.header("Origin"), "").startsWith("https:");
    // Lax, so that a colleague's link works without signing in again.
    request.header(
        "Set-Cookie",
        cookieName(request)
            + "="
            + cookie
            + "; Path=/; HttpOnly; SameSite=Lax"
            + (https ? "; Secure" : ""));
    return true;
  }

  private boolean is(String text) {
    return isCookie(digest(text.strip()));
  }

  /** Takes the same time however much of it is right. */
  private boolean isCookie(String text) {
    return MessageDigest.isEqual(cookie.getBytes(UTF_8), text.getBytes(UTF_8));
  }

  /** Cookies ignore ports, and two servers may share a host. */
  private static String cookieName(Context request) {
    return "gclab-" + request.req().getLocalPort();
  }

  private static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256")
                  .digest(("gclab cookie " + text).getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
