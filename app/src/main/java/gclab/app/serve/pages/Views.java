package gclab.app.serve.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.app.serve.http.Failure;
import gclab.report.Format;
import gclab.report.html.Assets;
import gclab.report.html.Frame;
import gclab.report.html.Pages;
import gclab.report.html.Templates;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.Map;

/** Fills this module's templates, which escape what they insert, into the reports' shell. */
public final class Views {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Views.class.getClassLoader(), "gclab.app.templates");
  private static final String STYLE = Templates.resource(Views.class, "pages.css");
  private static final String SCRIPT =
      "addEventListener(\"DOMContentLoaded\", () => {\n\"use strict\";\n"
          + Templates.resource(Views.class, "upload.js")
          + Templates.resource(Views.class, "forms.js")
          + "});\n"
          + Templates.resource(Views.class, "theme.js");
  private static final String HEAD = "<style>" + STYLE + "</style><script>" + SCRIPT + "</script>";

  private Views() {}

  public static String styleHashes() {
    return Assets.styleHash() + " " + Assets.hash(STYLE);
  }

  public static String scriptHashes() {
    return Assets.scriptHash() + " " + Assets.hash(SCRIPT);
  }

  /** {@code offerToOpen} adds a link to the very address that was refused. */
  public static void notice(Context request, Failure failure, boolean offerToOpen) {
    String title = offerToOpen ? "Open this link?" : failure.status().getMessage();
    show(
        request,
        title,
        "notice",
        Map.of(
            "title",
            title,
            "message",
            failure.message(),
            "link",
            offerToOpen ? Addresses.of(request) : ""));
  }

  static void show(Context request, String title, String template, Map<String, Object> values) {
    send(request, Pages.plain(title + " - gclab", frame(template, values)));
  }

  static Frame frame(String template, Map<String, Object> values) {
    var html = new StringOutput();
    ENGINE.render(template + ".jte", values, html);
    return new Frame(
        HEAD, "<nav aria-label=\"Site\"><a href=\"/\">All logs</a></nav>", html.toString(), "");
  }

  static void send(Context request, String page) {
    request.contentType(Format.HTML.mediaType()).result(page.getBytes(UTF_8));
  }
}
