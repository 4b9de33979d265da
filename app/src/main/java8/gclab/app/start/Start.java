package gclab.app.start;

import gclab.app.cli.Main;

/** The jar's entry point. It alone is compiled for Java 8, so that an old JVM can say so. */
public final class Start {
  private static final int OLDEST_JAVA = 17;
  private static final int BAD_USAGE = 2;

  private Start() {}

  public static void main(String[] arguments) {
    String version = System.getProperty("java.specification.version");
    int release = Integer.parseInt(version.startsWith("1.") ? version.substring(2) : version);
    if (release < OLDEST_JAVA) {
      System.err.println(
          "gclab: Java "
              + OLDEST_JAVA
              + " or later is needed, and this is Java "
              + release
              + ". Run the jar with a newer one, or use gclab's archive, which has its own.");
      System.exit(BAD_USAGE);
    }
    Main.main(arguments);
  }
}
