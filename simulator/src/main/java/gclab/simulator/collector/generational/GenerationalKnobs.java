package gclab.simulator.collector.generational;

import gclab.analysis.flags.Flag;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.collector.Knob;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The knobs of a heap with a fixed boundary between its generations. */
public final class GenerationalKnobs {
  private GenerationalKnobs() {}

  /** {@code survivorCompanions} are what a size for the survivor spaces needs in order to hold. */
  public static List<Knob> of(Knob.Brief brief, Flag... survivorCompanions) {
    DoubleStream shares =
        DoubleStream.of(0.8, 0.7, 0.63, 0.57, 0.5, 0.44, 0.38, 0.25, 0.19, 0.125, 0.094, 0.063);
    // Small young generations are slow to replay, and only ever serve short pauses.
    var young =
        new Knob(
            List.of("NewSize", "MaxNewSize", "NewRatio", "OldSize"),
            brief.sizes("-Xmn", shares.filter(share -> brief.shortPauses() || share >= 0.19)),
            1,
            jvm -> jvm.young().maxMb(),
            new Knob.Purpose(
                "A larger young generation is collected less often, and fewer objects live long enough to be copied.",
                "A smaller young generation has less to copy in each pause, and leaves more room for old data.",
                "The JVM's own split suits this heap at least as well."));
    var survivors =
        new Knob(
            List.of(
                "SurvivorRatio",
                "InitialSurvivorRatio",
                "MinSurvivorRatio",
                "TargetSurvivorRatio",
                "UseAdaptiveSizePolicy"),
            Knob.values("SurvivorRatio", LongStream.of(2, 4, 6, 12), survivorCompanions),
            1 + survivorCompanions.length,
            jvm -> -jvm.number("SurvivorRatio"),
            new Knob.Purpose(
                "Larger survivor spaces let objects die young instead of overflowing into the old generation.",
                "Small survivor spaces leave more of the young generation to eden.",
                "The default survivor spaces do as well."));
    return List.of(young, survivors, tenuring());
  }

  /** Early promotion is paid for in old collections, some of which come after the log's end. */
  private static Knob tenuring() {
    return new Knob(
        List.of("MaxTenuringThreshold", "InitialTenuringThreshold", "AlwaysTenure", "NeverTenure"),
        Knob.values("MaxTenuringThreshold", LongStream.of(1, 3, 6, 15)),
        3,
        ResolvedJvm::maxTenuringThreshold,
        new Knob.Purpose(
            "Objects get more collections to die in before they are promoted.",
            "What survives here tends to live long, so promoting it early saves copying it again and again.",
            "The default age of promotion does as well."));
  }
}
