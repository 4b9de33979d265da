package gclab.simulator.model;

import gclab.parser.Units;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.simulator.collectors.Experiment.Habits;
import gclab.simulator.settings.LoggedJvm;
import gclab.simulator.workload.History;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** What a log lacks: what was assumed in its place, and how to supply it. */
record Evidence(List<String> assumptions, List<String> wouldNarrow) {
  private static final int SHORT_LOG = 30;

  static Evidence of(LoggedJvm jvm, Habits habits, Workload workload) {
    History history = workload.history();
    Run run = history.run();
    boolean unified = run.jvm().format() == Jvm.Format.UNIFIED;
    var assumptions = new ArrayList<>(jvm.assumptions());
    var wouldNarrow = new ArrayList<String>();
    if (!history.showsGenerations()) {
      assumptions.add(
          "The log has heap totals only, so survivors were estimated from pause times.");
      wouldNarrow.add(
          "Log the generations' sizes with "
              + (unified ? "-Xlog:gc*" : "-XX:+PrintGCDetails")
              + ".");
    }
    if (!workload.live().pinned()) {
      assumptions.add(
          "No old collection shows the live set after start-up, so anything from a little to most of what is promoted may stay alive.");
      wouldNarrow.add(
          "Log a run that is long enough to collect the old generation, or run jcmd PID GC.run once under load.");
    }
    if (history.config().collector() != Collector.PARALLEL
        && history.intervals().stream()
            .noneMatch(
                interval ->
                    interval
                        .pause()
                        .tenuring()
                        .filter(table -> !table.ageBytes().isEmpty())
                        .isPresent())) {
      wouldNarrow.add(
          "Log how long objects live with "
              + (unified ? "-Xlog:gc+age=trace" : "-XX:+PrintTenuringDistribution")
              + ".");
    }
    if (!jvm.flagsKnown()) {
      wouldNarrow.add("Give the JVM's real flags with --current-flags.");
    }
    if (history.intervals().size() < SHORT_LOG) {
      wouldNarrow.add(
          "Log a longer run: this one has only "
              + Units.count(history.intervals().size(), "collection")
              + " to learn from.");
    }
    if (!run.timeline().hasClock()) {
      assumptions.add("The log has no time stamps, so pauses were taken to fill 2% of the time.");
      wouldNarrow.add(
          "Log the time with "
              + (unified ? "the uptime decorator" : "-XX:+PrintGCTimeStamps")
              + ".");
    }
    if (run.timeline().covered().size() > 1) {
      assumptions.add(
          "The log has "
              + Units.count(run.timeline().covered().size() - 1, "gap")
              + "; only the time that it covers is replayed.");
    }
    if (history.triggers().stream()
        .anyMatch(trigger -> trigger.cause().type() == Cause.Type.UNSTATED)) {
      assumptions.add(
          "Some full collections came with room to spare and no stated cause, as System.gc() or a full PermGen would. They recur in every scenario.");
      wouldNarrow.add("Log why collections run with -XX:+PrintGCCause.");
    }
    if (habits.goalFactor() != 1) {
      assumptions.add(
          "The logged young sizes fit a goal "
              + Units.number(habits.goalFactor())
              + " times the nominal one, so "
              + history.config().collector().label()
              + " scenarios use that factor too.");
    }
    if (history.large().survivorShare() > 0) {
      assumptions.add(
          "Collections that began before eden was full show arrays of half a MB or more; their sizes are a guess.");
    }
    if (habits.loggedCycles()) {
      assumptions.add(
          "The old generation's occupancy does not explain the concurrent cycles, so under CMS they recur as logged.");
    }
    if (run.jvm().has(Jvm.Feature.INCREMENTAL_CMS)) {
      assumptions.add("Incremental CMS is modelled as ordinary CMS.");
    }
    return new Evidence(assumptions, wouldNarrow);
  }
}
