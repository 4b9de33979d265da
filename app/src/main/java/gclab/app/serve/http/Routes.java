package gclab.app.serve.http;

import io.javalin.http.Handler;
import io.javalin.router.JavalinDefaultRoutingApi;

/** Routing that the API and the pages share. */
public final class Routes {
  private Routes() {}

  /** GET and HEAD. Left alone, Javalin would answer any HEAD with 200, even for a deleted log. */
  public static void read(JavalinDefaultRoutingApi routes, String path, Handler handler) {
    routes.get(path, handler);
    routes.head(path, handler);
  }
}
