package gclab.app.serve.guard;

import java.util.Map;

/** What every response tells a browser. */
public final class SafetyHeaders {
  private SafetyHeaders() {}

  /** The arguments are the hashes of the only styles and scripts that may run. */
  public static Map<String, String> allowing(String styles, String scripts) {
    return Map.of(
        "Content-Security-Policy",
        "default-src 'none'; img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; style-src "
            + styles
            + "; script-src "
            + scripts,
        "X-Content-Type-Options",
        "nosniff",
        "X-Frame-Options",
        "DENY",
        // With no-referrer, our own forms would come with a null Origin.
        "Referrer-Policy",
        "same-origin",
        "Cross-Origin-Resource-Policy",
        "same-origin",
        "Cache-Control",
        "no-store");
  }
}
