package gclab.analysis.window;

import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Year;
import java.time.ZoneId;
import java.util.Optional;

/** One end of a window, as typed. */
sealed interface Moment {
  /** Time on the run's own clock. */
  record Uptime(long nanos) implements Moment {}

  /** A date, a time of day or both. What is left out comes from the log. */
  record WallClock(
      String typed,
      Optional<Year> year,
      Optional<MonthDay> day,
      Optional<LocalTime> time,
      Optional<ZoneId> zone)
      implements Moment {}
}
