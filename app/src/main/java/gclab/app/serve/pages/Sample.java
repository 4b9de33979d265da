package gclab.app.serve.pages;

import gclab.app.serve.store.StoredLog;
import gclab.app.serve.work.ListedLog;
import gclab.app.serve.work.LogService;
import gclab.app.serve.work.Requester;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** The logs to try at once. The build packs them from the samples folder. */
public enum Sample {
  LEAK("g1-leak.log.gz", "A memory leak"),
  RECORDING("shop.jfr.gz", "A Flight Recorder file"),
  CMS("cms-failures.log.gz", "CMS on JDK 8"),
  SMALL_YOUNG("serial-small-young.log.gz", "A small young generation"),
  HEALTHY("g1-healthy.log.gz", "A healthy service");

  private final String file;
  private final String label;

  Sample(String file, String label) {
    this.file = file;
    this.label = label;
  }

  public String label() {
    return label;
  }

  public String address() {
    return "/samples/" + file;
  }

  /** Stores it, unless it is there already. */
  StoredLog in(LogService service) {
    byte[] bytes = bytes();
    String name = "sample-" + file;
    return service.list().stream()
        .map(ListedLog::log)
        .filter(
            log ->
                log.files().get(0).name().equals(name)
                    && log.bytes() == bytes.length
                    && log.damage().isEmpty())
        .findFirst()
        .orElseGet(
            () ->
                service
                    .add(
                        Requester.SERVER,
                        upload -> {
                          upload.startFile(name);
                          upload.write(ByteBuffer.wrap(bytes));
                        })
                    .log());
  }

  private byte[] bytes() {
    try (InputStream in =
        Objects.requireNonNull(Sample.class.getResourceAsStream("samples/" + file), file)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
