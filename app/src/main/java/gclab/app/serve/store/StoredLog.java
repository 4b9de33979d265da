package gclab.app.serve.store;

import gclab.app.OpenLog;
import gclab.parser.LogInput;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One upload.
 *
 * @param files at least one, in the order sent, under distinct names
 */
public record StoredLog(String id, Instant uploaded, List<UploadedFile> files, LogNotes notes) {
  public StoredLog {
    files = List.copyOf(files);
  }

  /** The name that it was given, or else that of its files; see {@link OpenLog#nameOf}. */
  public String name(List<String> filesRead) {
    return notes.name().isEmpty()
        ? OpenLog.nameOf(
            files.stream().map(file -> file.name().split("/", 2)[0]).distinct().toList(), filesRead)
        : notes.name();
  }

  public long bytes() {
    return files.stream().mapToLong(UploadedFile::bytes).sum();
  }

  public List<LogInput> inputs() {
    return files.stream().map(UploadedFile::input).toList();
  }

  /** In words, if a file is missing or has another size. It reads none. */
  public Optional<String> damage() {
    return damage(UploadedFile::wrongSize);
  }

  /** Throws {@link DamagedLogException} if there is {@link #damage}. */
  public void checkSizes() {
    refuse(damage());
  }

  /** As {@link #checkSizes}, and then reads every file through. */
  public void checkContent() {
    refuse(damage().or(() -> damage(UploadedFile::wrongContent)));
  }

  private Optional<String> damage(Function<UploadedFile, Optional<String>> check) {
    return files.stream()
        .flatMap(file -> check.apply(file).stream())
        .findFirst()
        .map(
            fault ->
                "This log is damaged on the server's disk: "
                    + fault
                    + ". Restore it from a backup, or delete it and upload it again.");
  }

  private static void refuse(Optional<String> damage) {
    if (damage.isPresent()) {
      throw new DamagedLogException(damage.get());
    }
  }

  StoredLog with(LogNotes newNotes) {
    return new StoredLog(id, uploaded, files, newNotes);
  }
}
