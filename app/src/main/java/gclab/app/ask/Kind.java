package gclab.app.ask;

import java.util.List;
import java.util.Locale;

/** What can be asked about a log. */
public enum Kind {
  REPORT,
  WHATIF,
  TUNE,
  /** The log is the one from before. */
  COMPARE;

  /** The name in addresses. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean simulates() {
    return this != REPORT;
  }

  /** In the order of the help and the form. */
  public List<Field> fields() {
    return switch (this) {
      case REPORT ->
          List.of(
              Field.CURRENT_FLAGS, Field.FROM, Field.TO, Field.MAX_PAUSE, Field.RUN, Field.FAIL_IF);
      case WHATIF ->
          List.of(
              Field.FLAGS,
              Field.CURRENT_FLAGS,
              Field.FROM,
              Field.TO,
              Field.RUN,
              Field.LOAD,
              Field.HEADROOM,
              Field.MAX_PAUSE,
              Field.LEARN_FROM);
      case TUNE ->
          List.of(
              Field.GOAL,
              Field.MAX_PAUSE,
              Field.MAX_HEAP,
              Field.MEMORY_LIMIT,
              Field.RESIDENT,
              Field.COLLECTOR,
              Field.JDK,
              Field.CPUS,
              Field.LOAD,
              Field.CURRENT_FLAGS,
              Field.FROM,
              Field.TO,
              Field.RUN,
              Field.LEARN_FROM);
      case COMPARE ->
          List.of(
              Field.AFTER,
              Field.COMPARED_GOAL,
              Field.CURRENT_FLAGS,
              Field.AFTER_FLAGS,
              Field.FROM,
              Field.TO,
              Field.RUN,
              Field.BEFORE_RUN,
              Field.AFTER_RUN,
              Field.FAIL_IF);
    };
  }
}
