package gclab.app.cli;

import picocli.AutoComplete;

/** Prints the completion script for bash and zsh, which the build puts into the archive. */
public final class Completion {
  private Completion() {}

  public static void main(String[] arguments) {
    System.out.print(AutoComplete.bash("gclab", Cli.commandLine(Terminal.system())));
  }
}
