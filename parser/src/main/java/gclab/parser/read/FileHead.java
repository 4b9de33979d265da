package gclab.parser.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** The first bytes of a file, which tell what it is when it is no HotSpot GC log. */
final class FileHead {
  static final int BYTES = 8 << 10;

  private static final String ONLY_HOTSPOT = ", and gclab reads only HotSpot's";

  /** Signs of other runtimes' GC logs, each with its runtime. */
  private static final String[][] OTHER_RUNTIMES = {
    {"<verbosegc", "OpenJ9 or IBM J9"},
    {"<gc-start id=", "OpenJ9 or IBM J9"},
    {"<af type=", "IBM J9"},
    {"[memory ]", "JRockit"},
    {"GPGC", "Azul Zing (Platform Prime)"},
    {"dalvikvm", "Android's Dalvik"},
    {"GC freed ", "Android's ART"},
    {" ms clock, ", "Go"},
    {" ms: Scavenge ", "V8 (Node.js)"},
  };

  private final String text;

  FileHead(byte[] bytes) {
    text = new String(bytes, ISO_8859_1);
  }

  /** A dump may hold a log's text, and GraalVM's log would pass for HotSpot's. */
  boolean rulesOutHotSpotLog() {
    return knownOtherFile() != null;
  }

  boolean looksBinary() {
    int controls = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      controls += c > 0 && (c < '\t' || (c > '\r' && c < ' ' && c != '\033')) ? 1 : 0;
    }
    return controls > text.length() / 50;
  }

  /** Why the file, in which no GC output was found, is of no use. */
  String whatItIs(long lines) {
    String known = knownOtherFile();
    if (known != null) {
      return known;
    }
    if (text.isBlank() && text.length() < BYTES) {
      return "it is empty";
    }
    if (lines == 0) {
      return "it holds nothing but zero bytes";
    }
    for (String[] runtime : OTHER_RUNTIMES) {
      if (text.contains(runtime[0])) {
        return "it is a GC log of " + runtime[1] + ONLY_HOTSPOT;
      }
    }
    if (looksBinary() || text.indexOf(0) >= 0) {
      return "it is binary data, not a GC log";
    }
    if (text.contains("[gc,") || text.contains("[gc]") || text.contains("[gc ")) {
      return "it has some GC logging, but no collection";
    }
    return "it has no GC output. To get some, start the JVM with -Xlog:gc*:file=gc.log, or on JDK 8 with -Xloggc:gc.log -XX:+PrintGCDetails";
  }

  private @Nullable String knownOtherFile() {
    if (text.startsWith("JAVA PROFILE 1.0")) {
      return "it is a heap dump, not a GC log";
    }
    if (text.startsWith("FLR\0")) {
      return "it is a Flight Recorder recording, not a GC log";
    }
    if (text.startsWith("#") && text.contains("# JRE version:")) {
      return "it is a JVM's crash report, not a GC log";
    }
    // They quote lines of the log that they are about.
    if (text.contains("<meta name=\"generator\" content=\"gclab")
        || (text.startsWith("{") && text.substring(1).stripLeading().startsWith("\"schema\""))) {
      return "it is one of gclab's reports, not a GC log";
    }
    if (text.contains("(CollectOnAllocation)") || text.contains("(Collect on allocation)")) {
      return "it is a GC log of a GraalVM native image" + ONLY_HOTSPOT;
    }
    return null;
  }
}
