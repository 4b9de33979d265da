package gclab.parser.source;

import gclab.parser.BadInputException;
import gclab.parser.LogInput;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Lists the files that inputs name, folders opened. */
public final class StoredFiles {
  record StoredFile(String name, Path path, long bytes) {}

  private StoredFiles() {}

  /** Why a file operation failed, in words that do not repeat the path. */
  public static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    String message =
        e instanceof FileSystemException problem ? problem.getReason() : e.getMessage();
    return message == null ? "it ends early or is damaged" : message;
  }

  static List<StoredFile> of(LogInput input, TextVisitor visitor) {
    try {
      var attributes = Files.readAttributes(input.path(), BasicFileAttributes.class);
      if (!Files.isReadable(input.path())) {
        throw new AccessDeniedException(input.name());
      }
      return attributes.isDirectory()
          ? inFolder(input, visitor)
          : List.of(new StoredFile(input.name(), input.path(), attributes.size()));
    } catch (IOException e) {
      throw new BadInputException(input.name() + ": " + reason(e) + ".", e);
    }
  }

  private static List<StoredFile> inFolder(LogInput folder, TextVisitor visitor)
      throws IOException {
    List<StoredFile> files = new ArrayList<>();
    // Links are followed, as Kubernetes keeps container logs behind them.
    Files.walkFileTree(
        folder.path(),
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              files.add(new StoredFile(nameOf(file), file, attributes.size()));
              Budget.checkFileCount(folder.name(), files.size());
            } else {
              visitor.damaged(nameOf(file), "it is not a regular file");
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            if (!(e instanceof FileSystemLoopException)) {
              visitor.damaged(nameOf(file), reason(e));
            }
            return FileVisitResult.CONTINUE;
          }

          private String nameOf(Path file) {
            String prefix =
                folder.name().isEmpty() || folder.name().endsWith("/")
                    ? folder.name()
                    : folder.name() + "/";
            return prefix + folder.path().relativize(file);
          }
        });
    if (files.isEmpty()) {
      throw new BadInputException(folder.name() + ": the folder holds no files.");
    }
    files.sort(Comparator.comparing(StoredFile::name));
    return files;
  }
}
