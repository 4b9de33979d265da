package gclab.app.cli;

import picocli.CommandLine.Option;

/** The option through which users supply what a unified log does not record. */
final class CurrentFlags {
  @Option(
      names = "--current-flags",
      paramLabel = "FLAGS",
      description =
          "The flags that the logged JVM ran with, which only JDK 8 logs record. May hold jdk=N and cpus=N.")
  String text = "";
}
