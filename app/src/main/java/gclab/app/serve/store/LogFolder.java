package gclab.app.serve.store;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import gclab.parser.LogInput;
import gclab.report.text.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of one upload. Paths are made of its id and of numbers, never of what was sent. */
record LogFolder(Path path) {
  static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(
              DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
              DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final int LONGEST_NAME = 200;

  /** What the bytes do not say. A log that has lost it gets plain names and its file's time. */
  record Label(long uploadedEpochMillis, List<String> names) {
    Label {
      names = List.copyOf(names);
    }
  }

  Path original(int number) {
    return path.resolve("original-" + number);
  }

  Path label() {
    return path.resolve("upload.json");
  }

  Path summary() {
    return path.resolve("summary.json");
  }

  /** Empty if there is no original. */
  Optional<StoredLog> load() throws IOException {
    if (!Files.isRegularFile(original(1))) {
      return Optional.empty();
    }
    var plain = new Label(Files.getLastModifiedTime(original(1)).toMillis(), List.of());
    return Optional.of(load(read(label(), Label.class).orElse(plain)));
  }

  StoredLog load(Label label) throws IOException {
    List<LogInput> files = new ArrayList<>();
    List<String> names = new ArrayList<>();
    long bytes = 0;
    for (int number = 1; Files.isRegularFile(original(number)); number++) {
      String name =
          shown(number <= label.names().size() ? label.names().get(number - 1) : null, names);
      names.add(name);
      files.add(new LogInput(name, original(number)));
      bytes += Files.size(original(number));
    }
    return new StoredLog(
        path.getFileName().toString(),
        Instant.ofEpochMilli(label.uploadedEpochMillis()),
        files,
        bytes);
  }

  /** Empty if the file is missing or damaged. */
  static <T> Optional<T> read(Path file, Class<T> type) {
    try {
      return Optional.ofNullable(JSON.readValue(file.toFile(), type));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * A sent name as it is shown and downloaded: short, with no folders or controls, and not taken.
   */
  static String shown(@Nullable String sent, List<String> taken) {
    String path = Objects.requireNonNullElse(sent, "");
    String name =
        SafeText.line(
            path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).strip());
    if (name.chars().allMatch(character -> character == '.')) {
      name = "gc.log";
    } else if (name.codePointCount(0, name.length()) > LONGEST_NAME) {
      name = name.substring(name.offsetByCodePoints(name.length(), -LONGEST_NAME));
    }
    return taken.contains(name) ? name + " (" + (taken.size() + 1) + ")" : name;
  }
}
