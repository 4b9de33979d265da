package gclab.app.serve.http;

import gclab.app.serve.work.Field;
import gclab.app.serve.work.Library;
import gclab.app.serve.work.Listed;
import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Streams a request's files into the library. */
public final class Uploads {
  private Uploads() {}

  /** The body is one file, or multipart. */
  public static Listed receive(Context request, Library library) {
    String name = Fields.ofQuery(request, List.of(Field.NAME)).text(Field.NAME);
    String type = Objects.requireNonNullElse(request.header("Content-Type"), "");
    var body =
        new Body(
            request, library.limits().uploadBytes(), "Compress the log, or raise --max-upload.");
    return library.add(
        upload -> {
          upload.reserve(body.declaredBytes());
          if (type.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
            new Parts(upload, name).read(body, type);
          } else {
            upload.startFile(name);
            body.stream(upload::write);
          }
        });
  }
}
