package gclab.app.serve.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import gclab.app.serve.guard.Access;
import gclab.app.serve.guard.Guard;
import gclab.app.serve.http.ErrorResponse;
import gclab.report.Format;
import gclab.report.html.Assets;
import gclab.report.html.Frame;
import gclab.report.html.Pages;
import gclab.report.html.Templates;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fills this module's templates, which escape what they insert, into the reports' shell. */
public final class Views {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Views.class.getClassLoader(), "gclab.app.templates");
  private static final String STYLE = Templates.resource(Views.class, "pages.css");
  private static final String SCRIPT =
      "addEventListener(\"DOMContentLoaded\", () => {\n\"use strict\";\n"
          + Stream.of(
                  "site.js",
                  "downloads.js",
                  "runs.js",
                  "work.js",
                  "upload.js",
                  "drafts.js",
                  "forms.js",
                  "list.js")
              .map(name -> Templates.resource(Views.class, name))
              .collect(Collectors.joining())
          + "});\n"
          + Templates.resource(Views.class, "theme.js");
  private static final String HEAD = "<style>" + STYLE + "</style><script>" + SCRIPT + "</script>";

  private static final String LOADER = Templates.resource(Views.class, "loader.js");

  private Views() {}

  public static String styleHashes() {
    return Assets.styleHash() + " " + Assets.hash(STYLE);
  }

  public static String scriptHashes() {
    return Assets.scriptHash() + " " + Assets.hash(SCRIPT) + " " + Assets.hash(LOADER);
  }

  /** {@code offerToOpen} adds a link to the very address that was refused. */
  public static void notice(Context request, ErrorResponse failure, boolean offerToOpen) {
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
    send(request, Pages.plain(title + " - gclab", frame(request, template, values)));
  }

  static Frame frame(Context request, String template, Map<String, Object> values) {
    return new Frame(
        HEAD,
        Guard.isAdmitted(request) ? render("site", Map.of()) : "",
        render(template, values),
        "");
  }

  private static String render(String template, Map<String, Object> values) {
    var html = new StringOutput();
    ENGINE.render(template + ".jte", values, html);
    return html.toString();
  }

  /** A page that fetches the one that was asked for, this time with the browser's key. */
  static void loadWithKey(Context request) {
    storeKey(request, "", "");
  }

  /** A page that keeps a new key in the browser, and goes on. */
  static void storeKey(Context request, String key, String next) {
    send(
        request,
        render(
            "loader",
            Map.of("key", key, "next", next, "script", "<script>" + LOADER + "</script>")));
  }

  /** A script is told the address, since it would follow a redirect without leaving its page. */
  static void goTo(Context request, String address) {
    if (Access.key(request).isPresent()) {
      request
          .contentType(Format.JSON.mediaType())
          .result(
              JsonNodeFactory.instance
                  .objectNode()
                  .put("address", address)
                  .toString()
                  .getBytes(UTF_8));
    } else {
      request.redirect(address, HttpStatus.SEE_OTHER);
    }
  }

  static void send(Context request, String page) {
    request.contentType(Format.HTML.mediaType()).result(page.getBytes(UTF_8));
  }
}
