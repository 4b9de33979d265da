package gclab.app.cli;

/** Runs a command line on the process's own streams. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.setProperty("java.awt.headless", "true");
    System.exit(Cli.run(Terminal.system(), arguments));
  }
}
