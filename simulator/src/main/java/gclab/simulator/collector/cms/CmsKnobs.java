package gclab.simulator.collector.cms;

import gclab.analysis.flags.Flag;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.generational.GenerationalKnobs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** What a search turns under CMS, which nobody is moved to: it is gone from current releases. */
final class CmsKnobs {
  private static final String THRESHOLD = "CMSInitiatingOccupancyFraction";

  /** Where cycles start at the latest if no threshold is given. */
  private static final double USUAL_PERCENT = 92;

  private CmsKnobs() {}

  static Knob.Panel of(Knob.Brief brief) {
    double now = brief.start().given(THRESHOLD).orElse(USUAL_PERCENT);
    var marking =
        new Knob(
            List.of(THRESHOLD, "UseCMSInitiatingOccupancyOnly"),
            Knob.values(
                THRESHOLD,
                LongStream.of(50, 60, 70, 80),
                Flag.of("UseCMSInitiatingOccupancyOnly", true)),
            2,
            jvm -> jvm.given(THRESHOLD).orElse(USUAL_PERCENT),
            new Knob.Purpose(
                "Cycles that start later run less often, and still finish in time.",
                "Cycles that start from this threshold finish before the old generation fills.",
                "CMS's own choice of when to start a cycle does as well."));
    var knobs = new ArrayList<>(GenerationalKnobs.of(brief));
    // What CMS promotes in vain fragments its old generation, so the ages must show that it is not.
    if (brief.logged().run().pauses().stream().allMatch(pause -> pause.tenuring().isEmpty())) {
      knobs.removeIf(knob -> knob.names().contains("MaxTenuringThreshold"));
    }
    knobs.add(
        marking.keeping(
            choice -> brief.mayMoveMarking(choice.decimal(THRESHOLD).orElse(USUAL_PERCENT) > now)));
    return new Knob.Panel(knobs, "CMS frees the old generation while the application runs.", false);
  }
}
