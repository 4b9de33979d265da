package gclab.app.serve.pages;

import static gclab.app.serve.http.Routes.read;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import gclab.analysis.flags.FlagReview;
import gclab.analysis.flags.PastedFlags;
import gclab.analysis.flags.Problem;
import gclab.app.ask.Field;
import gclab.app.ask.FlagQuestion;
import gclab.app.ask.Values;
import gclab.app.serve.guard.PrivateFlags;
import gclab.app.serve.http.Fields;
import gclab.parser.BadInputException;
import gclab.report.Format;
import gclab.report.Reports;
import gclab.report.html.Pages;
import gclab.report.model.Document;
import gclab.report.model.Tone;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Checks flags. The answer repeats the whole line, secrets and all, so it has no address of its
 * own.
 */
public final class FlagPages {
  private static final String PATH = "/flags";
  private static final int NAMED = 4;

  /** Other kinds of problem depend on the logged flags, which only a result takes into account. */
  private static final Set<Problem.Kind> OWN_FAULTS =
      Set.of(
          Problem.Kind.MISSPELT,
          Problem.Kind.REMOVED,
          Problem.Kind.DEPRECATED,
          Problem.Kind.BAD_VALUE);

  private FlagPages() {}

  public static void addTo(JavalinDefaultRoutingApi routes) {
    read(routes, PATH, request -> showAlone(request, new FlagQuestion(Values.NONE), ""));
    routes.post(PATH, FlagPages::review);
    routes.post(PATH + "/remarks", FlagPages::remark);
  }

  private static void review(Context request) {
    var question = new FlagQuestion(Fields.ofForm(request, FlagQuestion.FIELDS));
    try {
      if (question.flags().isBlank()) {
        throw new BadInputException("Paste the flags to check, such as -Xmx4g -XX:+UseG1GC.");
      }
      Document result = Reports.flags(question.review()).document();
      Views.send(
          request,
          Pages.framed(
              result, Views.frame(request, "review", Map.of("question", question, "error", ""))));
    } catch (BadInputException e) {
      showAlone(request.status(HttpStatus.BAD_REQUEST), question, String.valueOf(e.getMessage()));
    }
  }

  private static void showAlone(Context request, FlagQuestion question, String error) {
    Views.show(request, "Check flags", "review", Map.of("question", question, "error", error));
  }

  /** What to say under a field of a log's form, while flags are typed into it. */
  private static void remark(Context request) {
    Values values =
        Fields.ofForm(request, List.of(Field.FLAGS, Field.FROM_JDK, Field.CURRENT_FLAGS));
    ArrayNode remarks = JsonNodeFactory.instance.arrayNode();
    try {
      var question = new FlagQuestion(withStatedJdk(values));
      FlagReview review = question.review();
      for (Problem problem : review.problems()) {
        if (OWN_FAULTS.contains(problem.kind())) {
          add(
              remarks,
              problem.severity() == Problem.Severity.ERROR ? Tone.CRITICAL : Tone.WARNING,
              problem.message());
        }
      }
      PastedFlags.read(question.flags())
          .notes(review.jdk())
          .forEach(note -> add(remarks, Tone.MUTED, note));
      List<String> leftOut = PrivateFlags.heldBack(question.flags());
      if (!leftOut.isEmpty()) {
        add(
            remarks,
            Tone.MUTED,
            "Kept out of the result's address, since these values may be private: "
                + String.join(" ", leftOut.subList(0, Math.min(NAMED, leftOut.size())))
                + (leftOut.size() > NAMED ? " and " + (leftOut.size() - NAMED) + " more" : ""));
      }
    } catch (BadInputException e) {
      add(remarks, Tone.CRITICAL, String.valueOf(e.getMessage()));
    }
    request.contentType(Format.JSON.mediaType()).result(remarks.toString().getBytes(UTF_8));
  }

  /** A release among the current flags overrides the one that the log seems to be from. */
  private static Values withStatedJdk(Values values) {
    try {
      OptionalInt stated = PastedFlags.read(values.textOrEmpty(Field.CURRENT_FLAGS)).jdk();
      return stated.isPresent()
          ? values.with(Field.FROM_JDK, List.of(Integer.toString(stated.getAsInt())))
          : values;
    } catch (BadInputException saidUnderItsOwnField) {
      return values;
    }
  }

  private static void add(ArrayNode remarks, Tone tone, String message) {
    remarks.addObject().put("tone", tone.id()).put("message", message);
  }
}
