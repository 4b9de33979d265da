package gclab.app.capture;

import gclab.parser.event.FlightData.Gauge;
import gclab.parser.internal.Units;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Linux says of a process's memory and of its control groups, in either version.
 *
 * @param proc the process's folder in /proc
 * @param groups the folder where control groups are mounted
 */
record HostReadings(Path proc, Path groups) {
  /**
   * @param mapsHeapThrice as ZGC without generations does. The kernel's counters then count each
   *     page up to three times, and only the proportional size is right.
   */
  Map<Gauge, Long> read(boolean mapsHeapThrice) {
    Map<Gauge, Long> readings = new EnumMap<>(Gauge.class);
    String memory = JvmProcess.text(proc.resolve(mapsHeapThrice ? "smaps_rollup" : "status"));
    Map.of(
            "(?:VmRSS|Pss)", Gauge.RESIDENT_BYTES,
            "VmHWM", Gauge.PEAK_RESIDENT_BYTES,
            "(?:RssFile|Pss_File)", Gauge.RESIDENT_FILE_BYTES)
        .forEach(
            (field, gauge) ->
                number(memory, "^" + field + ":\\s*(\\d+) kB")
                    .ifPresent(kb -> readings.put(gauge, kb * Units.KB)));
    // A group's limit binds all below it, and the tightest counts.
    for (Path group : groupAndParents("memory")) {
      number(text(group, "memory.max") + text(group, "memory.limit_in_bytes"), "^(\\d{1,17})$")
          .ifPresent(bytes -> readings.merge(Gauge.CONTAINER_LIMIT_BYTES, bytes, Math::min));
    }
    for (Path group : groupAndParents("cpu")) {
      String limit =
          text(group, "cpu.max")
              + text(group, "cpu.cfs_quota_us")
              + " "
              + text(group, "cpu.cfs_period_us");
      long period = number(limit, "^\\d+ (\\d+)").orElse(0);
      long millicores = period == 0 ? 0 : 1000 * number(limit, "^(\\d+)").orElse(0) / period;
      if (millicores > 0
          && millicores < readings.getOrDefault(Gauge.CONTAINER_QUOTA_MILLICORES, Long.MAX_VALUE)) {
        String stat = text(group, "cpu.stat");
        readings.put(Gauge.CONTAINER_QUOTA_MILLICORES, millicores);
        readings.put(Gauge.CPU_PERIODS, number(stat, "^nr_periods (\\d+)").orElse(0));
        readings.put(Gauge.THROTTLED_PERIODS, number(stat, "^nr_throttled (\\d+)").orElse(0));
        readings.put(
            Gauge.THROTTLED_NANOS,
            number(stat, "^throttled_time (\\d+)")
                .orElse(1000 * number(stat, "^throttled_usec (\\d+)").orElse(0)));
      }
    }
    return readings;
  }

  /** The CPUs that it may run on; zero if unknown. */
  long allowedCpus() {
    Matcher mask = Pattern.compile("(?m)^Cpus_allowed:\\s*(\\S+)").matcher(text(proc, "status"));
    return mask.find() ? new BigInteger(mask.group(1).replace(",", ""), 16).bitCount() : 0;
  }

  private List<Path> groupAndParents(String controller) {
    String memberships = text(proc, "cgroup");
    Matcher first =
        Pattern.compile("(?m)^\\d+:(?:\\w+,)*" + controller + "(?:,\\w+)*:/(.*)")
            .matcher(memberships);
    Matcher unified = Pattern.compile("(?m)^0::/(.*)").matcher(memberships);
    boolean isFirstVersion = first.find();
    String path = isFirstVersion ? first.group(1) : unified.find() ? unified.group(1) : "";
    String mount = isFirstVersion ? controller : "";
    // From a container beside it, its group is out of sight but for its own mount.
    if (path.startsWith("..")) {
      return List.of(proc.resolve("root/sys/fs/cgroup").resolve(mount));
    }
    List<Path> found = new ArrayList<>();
    Path top = groups.resolve(mount);
    for (Path group = top.resolve(path);
        group != null && group.startsWith(top);
        group = group.getParent()) {
      if (Files.isDirectory(group)) {
        found.add(group);
      }
    }
    return found;
  }

  private static String text(Path folder, String file) {
    return JvmProcess.text(folder.resolve(file)).strip();
  }

  /** The pattern's first group, where it is found. */
  static OptionalLong number(String text, String pattern) {
    Matcher found = Pattern.compile(pattern, Pattern.MULTILINE).matcher(text);
    return found.find() ? OptionalLong.of(Long.parseLong(found.group(1))) : OptionalLong.empty();
  }
}
