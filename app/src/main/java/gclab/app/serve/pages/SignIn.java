package gclab.app.serve.pages;

import gclab.app.serve.guard.Token;
import gclab.app.serve.http.Fields;
import gclab.app.serve.work.Field;
import gclab.app.serve.work.Values;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;
import java.util.Map;

/** Asks for the token in a form, so that it is never part of an address. */
public final class SignIn {
  public static final String PATH = "/sign-in";

  private SignIn() {}

  public static void addTo(JavalinDefaultRoutingApi routes, Token token) {
    routes.get(PATH, request -> show(request, "/", false));
    routes.post(
        PATH,
        request -> {
          Values form = Fields.ofForm(request, List.of(Field.TOKEN, Field.NEXT));
          String next = Addresses.local(form.textOrEmpty(Field.NEXT));
          if (token.signIn(request, form.textOrEmpty(Field.TOKEN))) {
            request.redirect(next, HttpStatus.SEE_OTHER);
          } else {
            show(request.status(HttpStatus.FORBIDDEN), next, true);
          }
        });
  }

  /** Shows the form in place of the page that was asked for, and then leads back to it. */
  public static void ask(Context request) {
    show(request, request.req().getMethod().equals("GET") ? Addresses.of(request) : "/", false);
  }

  private static void show(Context request, String next, boolean wrong) {
    Views.show(request, "Sign in", "signIn", Map.of("next", next, "wrong", wrong));
  }
}
