package gclab.app.serve.guard;

import gclab.app.serve.http.ErrorResponse;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.UnauthorizedResponse;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks every request before it is routed or its body is read. */
public record Guard(Site site, Access access, Set<String> pathsWithoutToken) {
  private static final String ADMITTED = "gclab.admitted";
  private static final Map<String, String> BEHIND_A_PROXY =
      Map.of(ErrorResponse.HINT, "If that is its reverse proxy, start it with --public-url.");

  public Guard {
    pathsWithoutToken = Set.copyOf(pathsWithoutToken);
  }

  public void check(Context request) {
    String host = Objects.requireNonNullElse(request.header("Host"), "");
    String origin = request.header("Origin");
    if (!site.isOwnHost(host)) {
      throw new ForbiddenResponse(
          "This server does not go by the name '"
              + host
              + "'. Use the address that it printed, or have it started with this one as its public address.",
          BEHIND_A_PROXY);
    } else if (origin != null && !site.isOwnOrigin(origin, host)) {
      throw new ForbiddenResponse(
          "A page from '" + origin + "' may not use this server.", BEHIND_A_PROXY);
    } else if (isFromAnotherSite(request)
        && !(isNavigation(request) && "?1".equals(request.header("Sec-Fetch-User")))) {
      throw new ForbiddenResponse(
          "Another site asked for this address without a click of yours, so nothing was done.");
    } else if (access.admits(request)) {
      request.attribute(ADMITTED, true);
    } else if (!pathsWithoutToken.contains(request.path())) {
      throw new UnauthorizedResponse(
          "This server needs its access token.",
          Map.of(
              ErrorResponse.HINT,
              "Send it as 'Authorization: Bearer TOKEN'. Unless the server was given one, it is in the file 'token' of its data folder."));
    }
  }

  /** Whether the request came with the token, or from a browser that is signed in. */
  public static boolean isAdmitted(Context request) {
    return request.attribute(ADMITTED) != null;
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
}
