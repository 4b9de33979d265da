package gclab.app.serve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.app.serve.store.StoredLog;
import gclab.app.serve.store.UploadedFile;
import gclab.app.serve.work.ListedLog;
import gclab.app.serve.work.LogService;
import gclab.app.serve.work.Question;
import gclab.report.Format;
import gclab.report.Report;
import gclab.report.TextOptions;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Sends results and originals. */
public final class Downloads {
  private static final TextOptions WHOLE =
      new TextOptions(TextOptions.DEFAULT.width(), false, true);

  /**
   * Laying out a fleet's PDF takes tens of megabytes, and several at once make a small heap thrash.
   */
  private static final Semaphore PDF_TURN = new Semaphore(1, true);

  private Downloads() {}

  /** Renders in the queue and sends outside it, so that a slow reader holds no worker. */
  public static void result(Context request, LogService service, Question question, Format format)
      throws IOException {
    if (format == Format.CSV) {
      // A row for each event may come to more than the heap can spare.
      Report report = service.answer(question, new HttpRequester(request), itself -> itself);
      report.write(format, request.contentType(format.mediaType()).outputStream());
    } else {
      byte[] bytes =
          service.answer(question, new HttpRequester(request), report -> bytes(report, format));
      request.contentType(format.mediaType()).result(bytes);
    }
  }

  public static byte[] bytes(Report report, Format format) {
    var bytes = new ByteArrayOutputStream();
    int permits = format == Format.PDF ? 1 : 0;
    try {
      if (permits > 0) {
        PDF_TURN.acquire();
      }
    } catch (InterruptedException e) {
      throw new CancellationException();
    }
    try {
      report.write(format, bytes, format == Format.MARKDOWN ? TextOptions.DEFAULT : WHOLE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      PDF_TURN.release(permits);
    }
    return bytes.toByteArray();
  }

  /**
   * One file as it came, or several in a zip with their folders. A browser never shows or runs it.
   */
  public static void original(Context request, ListedLog listed) throws IOException {
    StoredLog log = listed.log();
    log.checkContent();
    request.header("Content-Security-Policy", "default-src 'none'; sandbox");
    request.contentType("application/octet-stream");
    UploadedFile first = log.files().get(0);
    if (log.files().size() == 1 && !first.name().contains("/")) {
      saveAs(request, first.name());
      request.res().setContentLengthLong(log.bytes());
      Files.copy(first.path(), request.outputStream());
      return;
    }
    saveAs(request, stem(listed) + ".zip");
    zip(log, request.outputStream());
  }

  /** Closes only on success, so that a zip that lacks files never looks complete. */
  private static void zip(StoredLog log, OutputStream out) throws IOException {
    var zip = new ZipOutputStream(out);
    zip.setLevel(Deflater.BEST_SPEED);
    for (UploadedFile file : log.files()) {
      var entry = new ZipEntry(file.name());
      entry.setTime(log.uploaded().toEpochMilli());
      zip.putNextEntry(entry);
      Files.copy(file.path(), zip);
    }
    zip.close();
  }

  /** The log's given name, its folder or its first file, without the usual suffixes. */
  public static String stem(ListedLog listed) {
    String given = listed.log().notes().name();
    return (given.isEmpty() ? listed.name().replaceFirst(" and \\d+ more$", "") : given)
        .replaceFirst("(?<=.)(\\.(log|txt|out|tar|tgz|zip|gz|xz|bz2|zst|current|\\d+))+$", "");
  }

  /** Gives the name in UTF-8, as in RFC 6266, after one in plain letters for curl. */
  public static void saveAs(Context request, String name) {
    String encoded = URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    request.header(
        "Content-Disposition",
        "attachment; filename=\""
            + name.replaceAll("^[.-]|[^\\w.-]", "_")
            + "\"; filename*=UTF-8''"
            + encoded);
  }
}
