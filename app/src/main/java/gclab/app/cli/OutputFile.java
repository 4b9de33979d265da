package gclab.app.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import gclab.parser.BadInputException;
import gclab.parser.source.StoredFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;

/** A file to write. An existing one is replaced only by a complete new one, and never an input. */
record OutputFile(Path path) {
  /** Finds the usual mistakes before any long work is done. */
  void checkPlace() {
    if (Files.isDirectory(path)) {
      throw new BadInputException(path + " is a folder; name a file to write.");
    }
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      throw new BadInputException("Cannot write " + path + ": its folder does not exist.");
    }
  }

  void write(List<Path> inputs, IOConsumer<OutputStream> content) {
    try {
      boolean exists = Files.exists(path);
      if (exists && !Files.isRegularFile(path)) {
        writeAll(Files.newOutputStream(path), content);
        return;
      }
      for (Path input : exists ? inputs : List.<Path>of()) {
        if (Files.exists(input) && Files.isSameFile(input, path)) {
          throw new BadInputException(
              path + " is one of the inputs, so it is left as it is. Name another file to write.");
        }
      }
      replace(exists ? path.toRealPath() : path, content);
    } catch (IOException e) {
      throw new BadInputException("Cannot write " + path + ": " + StoredFiles.reason(e) + ".", e);
    }
  }

  private static void replace(Path target, IOConsumer<OutputStream> content) throws IOException {
    Path partial = target.resolveSibling(".gclab-" + UUID.randomUUID() + ".tmp");
    partial.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(partial, CREATE_NEW)) {
      var posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (posix != null && Files.exists(target)) {
        Files.setPosixFilePermissions(partial, posix.readAttributes().permissions());
      }
      writeAll(out, content);
      Files.move(partial, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static void writeAll(OutputStream file, IOConsumer<OutputStream> content)
      throws IOException {
    try (var out = new BufferedOutputStream(file, 1 << 16)) {
      content.accept(out);
    }
  }
}
