package gclab.app.serve.http;

import gclab.app.serve.store.Upload;
import gclab.parser.BadInputException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/**
 * Passes the parts named "file" to an upload as they arrive. The servlet API would first copy them
 * to a temporary folder, outside the store and its limits.
 */
final class MultipartReader extends MultiPart.AbstractPartsListener {
  private static final int MAX_HEADER_BYTES = 8 << 10;

  /** The upload has a limit on files, with a better message. This one is for all other parts. */
  private static final int MAX_PARTS = 10_000;

  private final Upload upload;
  private final @Nullable String defaultName;

  /** The parser swallows what its listener throws, so the work is done after it returns. */
  private final List<Runnable> steps = new ArrayList<>();

  private boolean inFile;

  MultipartReader(Upload upload, @Nullable String defaultName) {
    this.upload = upload;
    this.defaultName = defaultName;
  }

  void read(Body body, String contentType) {
    String boundary = MultiPart.extractBoundary(contentType);
    if (boundary == null || boundary.isEmpty()) {
      throw new BadInputException(
          "The multipart Content-Type names no boundary. Let the client set it, as curl -F file=@gc.log does.");
    }
    var parser = new MultiPart.Parser(boundary, this);
    parser.setPartHeadersMaxLength(MAX_HEADER_BYTES);
    parser.setMaxParts(MAX_PARTS);
    body.stream(piece -> parse(parser, Content.Chunk.from(piece, false)));
    parse(parser, Content.Chunk.EOF);
  }

  private void parse(MultiPart.Parser parser, Content.Chunk chunk) {
    parser.parse(chunk);
    steps.forEach(Runnable::run);
    steps.clear();
  }

  @Override
  public void onPartHeaders() {
    inFile = "file".equals(getName());
    // Browsers and curl write a quote in a name as %22.
    String name = getFileName() == null ? defaultName : getFileName().replace("%22", "\"");
    if (inFile) {
      steps.add(() -> upload.startFile(name));
    } else if (getFileName() != null) {
      refuse("A file came in a part named '" + getName() + "'. Name each such part 'file'.");
    }
  }

  @Override
  public void onPartContent(Content.Chunk chunk) {
    if (inFile) {
      ByteBuffer bytes = chunk.getByteBuffer().slice();
      steps.add(() -> upload.write(bytes));
    }
  }

  @Override
  public void onPart(String name, String fileName, HttpFields headers) {
    inFile = false;
  }

  @Override
  public void onFailure(Throwable failure) {
    refuse("The multipart body is malformed or cut off, and nothing was kept. Send it again.");
  }

  private void refuse(String message) {
    steps.add(
        () -> {
          throw new BadInputException(message);
        });
  }
}
