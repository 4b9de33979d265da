package gclab.app.serve.guard;

import gclab.app.serve.http.Refusal;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Checks every request before it is routed or its body is read. */
public final class Guard {
  private final Site site;
  private final Optional<Token> token;
  private final Set<String> pathsWithoutToken;

  public Guard(Site site, Optional<Token> token, Set<String> pathsWithoutToken) {
    this.site = site;
    this.token = token;
    this.pathsWithoutToken = Set.copyOf(pathsWithoutToken);
  }

  public void check(Context request) {
    String host = Objects.requireNonNullElse(request.header("Host"), "");
    String origin = request.header("Origin");
    if (!site.isOwnHost(host)) {
      throw forbidden(
          "This server does not go by the name '"
              + host
              + "'. Use the address that it printed, or start it with --public-url.");
    } else if (origin != null && !site.isOwnOrigin(origin, host)) {
      throw forbidden(
          "A page from '"
              + origin
              + "' may not use this server. If that is its reverse proxy, start it with --public-url.");
    } else if (isFromAnotherSite(request)
        && !(isNavigation(request) && "?1".equals(request.header("Sec-Fetch-User")))) {
      throw forbidden(
          "Another site asked for this address without a click of yours, so nothing was done.");
    } else if (token.isEmpty()
        && (request.header("Forwarded") != null || request.header("X-Forwarded-For") != null)) {
      throw forbidden(
          "This request came through a proxy, and the server has no access token. Start it with --public-url.");
    } else if (token.isPresent()
        && !pathsWithoutToken.contains(request.path())
        && !token.get().isIn(request)) {
      throw new Refusal(
          HttpStatus.UNAUTHORIZED,
          "This server needs its access token. Send it as 'Authorization: Bearer TOKEN'.");
    }
  }

  /** Whether it is a link from elsewhere, which its reader can go on to from one of our pages. */
  public static boolean isForeignLink(Context request) {
    return isFromAnotherSite(request) && isNavigation(request);
  }

  /** Browsers send no Origin with a link, an image or a frame. They do send this. */
  private static boolean isFromAnotherSite(Context request) {
    String site = request.header("Sec-Fetch-Site");
    return site != null && !site.equals("same-origin") && !site.equals("none");
  }

  private static boolean isNavigation(Context request) {
    return request.req().getMethod().equals("GET")
        && "document".equals(request.header("Sec-Fetch-Dest"));
  }

  private static Refusal forbidden(String message) {
    return new Refusal(HttpStatus.FORBIDDEN, message);
  }
}
