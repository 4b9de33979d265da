package gclab.app.serve.pages;

import gclab.analysis.flags.FlagLine;
import gclab.app.serve.work.Field;
import gclab.app.serve.work.Kind;
import gclab.app.serve.work.Question;
import gclab.app.serve.work.Values;
import gclab.parser.BadInputException;
import gclab.report.Format;
import gclab.report.text.Secrets;
import io.javalin.http.Context;
import java.util.List;

/** A result's address holds its whole question, so it can be bookmarked and sent on. */
public final class Addresses {
  /** Within what proxies take by default. */
  private static final int LONGEST = 7000;

  private Addresses() {}

  public static String log(String id) {
    return "/logs/" + id;
  }

  static String form(Kind kind, String id) {
    return log(id) + (kind == Kind.REPORT ? "" : "/" + kind.id());
  }

  static String page(Kind kind, String id, Values values) {
    return form(kind, id) + values.only(kind.fields()).query();
  }

  static String download(Question question, Format format) {
    return "/api"
        + log(question.logId())
        + "/"
        + question.kind().id()
        + "."
        + format.suffix()
        + question.values().query();
  }

  /** Where a filled form leads: blank fields are left out, and so are the secrets among flags. */
  static String answering(Question form) {
    Values kept = Values.NONE;
    for (Field field : form.kind().fields()) {
      boolean flags = field == Field.FLAGS || field == Field.CURRENT_FLAGS;
      kept =
          kept.with(
              field,
              form.values().all(field).stream()
                  .map(text -> flags ? withoutSecrets(text) : text)
                  .map(String::strip)
                  .filter(text -> !text.isEmpty())
                  .toList());
    }
    String address = page(form.kind(), form.logId(), kept);
    if (address.length() > LONGEST) {
      throw new BadInputException(
          "These flags are too long for an address. Keep only those that matter to GC.");
    }
    return address;
  }

  /** A pasted command line may hold passwords in its properties and in the program's arguments. */
  private static String withoutSecrets(String typed) {
    FlagLine line =
        FlagLine.parse(typed)
            .filter(flag -> flag.shapesGc() || Secrets.hideIn(flag.word()).equals(flag.word()));
    return line
        + (line.jdk().isPresent() ? " jdk=" + line.jdk().getAsInt() : "")
        + (line.cpus().isPresent() ? " cpus=" + line.cpus().getAsInt() : "");
  }

  /** The address that was asked for. */
  static String of(Context request) {
    return local(
        request.path() + (request.queryString() == null ? "" : "?" + request.queryString()));
  }

  /** The address if it is on this server, and otherwise the first page. */
  static String local(String address) {
    return address.matches("/(?![/\\\\])[!-~]*") ? address : "/";
  }

  /** The fields that describe the log itself, and so go along from one page to the next. */
  static Values carried(Values values) {
    return values.only(List.of(Field.FROM, Field.TO, Field.CURRENT_FLAGS, Field.RUN));
  }
}
