package gclab.app.capture;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies what a JVM adds to a file, across rotation. It holds the file open, so the end is still
 * there when the JVM's container has gone.
 */
final class FileTail implements Closeable {
  private final Path copy;
  private @Nullable FileChannel channel;
  private @Nullable Object identity;

  FileTail(Path copy) {
    this.copy = copy;
  }

  /** Goes on with the file that now has this name, from its start if it is another than before. */
  void follow(Path file, LinkOption... links) throws IOException {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class, links);
      if (now.isRegularFile() && (channel == null || !Objects.equals(identity, now.fileKey()))) {
        FileChannel next = FileChannel.open(file, links);
        drain();
        close();
        channel = next;
        identity = now.fileKey();
      }
    } catch (NoSuchFileException e) {
      // It is being rotated, or the JVM has ended. The open file has what there is.
    }
  }

  void skipToEnd() throws IOException {
    if (channel != null) {
      channel.position(channel.size());
    }
  }

  void drain() throws IOException {
    if (channel != null) {
      if (channel.size() < channel.position()) {
        channel.position(0);
      }
      InputStream added = Channels.newInputStream(channel);
      try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.APPEND)) {
        added.transferTo(out);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }
}
