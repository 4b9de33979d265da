package gclab.app.serve.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import gclab.parser.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The sole right to a folder: a lock on the file that marks it as a store and gives its format. The
 * system drops the lock when the process ends, however it ends.
 */
final class StoreLock implements Closeable {
  private static final int FORMAT = 2;
  private static final String MARKER = "gclab-store";
  private static final Pattern MARK = Pattern.compile("format (\\d{1,9})\\b");
  private static final int MARK_BYTES = 64;

  /** What systems put in a folder that its user thinks is empty. */
  private static final Set<String> CLUTTER = Set.of("lost+found", ".DS_Store", MARKER);

  private final FileChannel marker;

  private StoreLock(FileChannel marker) {
    this.marker = marker;
  }

  /** Marks a new or empty folder. Changes nothing in one that it refuses. */
  static StoreLock on(Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new BadInputException(folder + " is a file. Give --data a folder.");
    }
    Disk.createFolder(folder);
    boolean empty =
        Disk.list(folder).stream()
            .allMatch(path -> CLUTTER.contains(path.getFileName().toString()));
    if (!empty && !Files.isRegularFile(folder.resolve(MARKER))) {
      throw new BadInputException(
          folder
              + " holds other files and is not a gclab store, so it is left as it is. Give --data a new or empty folder, such as "
              + folder.resolve("gclab-data")
              + ".");
    }
    var lock = new StoreLock(Disk.open(folder.resolve(MARKER), CREATE, READ, WRITE));
    try {
      lock.lock(folder);
      if (empty && lock.marker.size() == 0) {
        Disk.makePrivate(folder);
        lock.mark(folder);
      } else if (lock.format(folder) < FORMAT) {
        // Before any log is migrated, so that an older gclab never meets one.
        lock.mark(folder);
      }
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private void lock(Path folder) throws IOException {
    String taken =
        "Another gclab serve is using "
            + folder
            + ". Use that one, stop it, or give --data another folder.";
    try {
      if (marker.tryLock() == null) {
        throw new BadInputException(taken);
      }
    } catch (OverlappingFileLockException e) {
      throw new BadInputException(taken, e);
    }
  }

  private void mark(Path folder) throws IOException {
    marker.write(ByteBuffer.wrap(("format " + FORMAT + "\n").getBytes(US_ASCII)), 0);
    marker.force(true);
    Disk.sync(folder);
  }

  private int format(Path folder) throws IOException {
    // Through the locked channel, since closing any other would release the lock.
    Matcher mark =
        MARK.matcher(new String(Channels.newInputStream(marker).readNBytes(MARK_BYTES), US_ASCII));
    if (!mark.lookingAt()) {
      throw new BadInputException(
          folder.resolve(MARKER)
              + " does not give the store's format, so the folder is left as it is. Restore that file, or give --data another folder.");
    } else if (Integer.parseInt(mark.group(1)) > FORMAT) {
      throw new BadInputException(
          folder
              + " has format "
              + mark.group(1)
              + ", from a newer gclab; this one reads format "
              + FORMAT
              + ". It is left as it is. Upgrade, or give --data another folder.");
    }
    return Integer.parseInt(mark.group(1));
  }

  @Override
  public void close() throws IOException {
    marker.close();
  }
}
