package gclab.simulator.settings;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import java.util.List;
import java.util.Set;

/** The flags that the models read. */
final class ModelledFlags {
  private static final Set<String> EVERY_COLLECTOR =
      names(
          """
          MaxHeapSize InitialHeapSize MinHeapSize NewSize MaxNewSize NewRatio SurvivorRatio MaxTenuringThreshold AlwaysTenure
          MaxRAM MaxRAMPercentage MinRAMPercentage InitialRAMPercentage MaxRAMFraction MinRAMFraction InitialRAMFraction
          MinHeapFreeRatio MaxHeapFreeRatio ActiveProcessorCount UseCompressedOops AlwaysPreTouch
          MetaspaceSize MaxMetaspaceSize DisableExplicitGC""");
  private static final Set<String> SERIAL =
      names(
          "TargetSurvivorRatio PretenureSizeThreshold ShrinkHeapInSteps MarkSweepDeadRatio UseParNewGC");
  private static final Set<String> PARALLEL =
      names(
          """
          ParallelGCThreads MaxGCPauseMillis GCTimeRatio UseAdaptiveSizePolicy InitialSurvivorRatio MinSurvivorRatio
          InitialTenuringThreshold UseParallelOldGC ScavengeBeforeFullGC UseGCOverheadLimit GCTimeLimit GCHeapFreeLimit
          YoungGenerationSizeIncrement TenuredGenerationSizeIncrement AdaptiveSizeDecrementScaleFactor""");
  private static final Set<String> CMS =
      names(
          """
          ParallelGCThreads ConcGCThreads TargetSurvivorRatio PretenureSizeThreshold UseParNewGC ExplicitGCInvokesConcurrent
          ExplicitGCInvokesConcurrentAndUnloadsClasses CMSInitiatingOccupancyFraction UseCMSInitiatingOccupancyOnly CMSTriggerRatio
          CMSBootstrapOccupancy CMSScavengeBeforeRemark CMSMaxAbortablePrecleanTime CMSWaitDuration CMSScheduleRemarkEdenPenetration""");
  private static final Set<String> G1 =
      names(
          """
          ParallelGCThreads ConcGCThreads TargetSurvivorRatio MaxGCPauseMillis GCTimeRatio ExplicitGCInvokesConcurrent G1HeapRegionSize
          G1NewSizePercent G1MaxNewSizePercent InitiatingHeapOccupancyPercent G1UseAdaptiveIHOP G1ReservePercent G1HeapWastePercent
          G1MixedGCLiveThresholdPercent G1MixedGCCountTarget G1OldCSetRegionThresholdPercent G1ExpandByPercentOfAvailable
          G1UsePreventiveGC G1PeriodicGCInterval""");

  private ModelledFlags() {}

  /** The words of the flags that change nothing in this collector's model. */
  static List<String> ignored(FlagLine typed, Collector collector) {
    Set<String> own =
        switch (collector) {
          case PARALLEL -> PARALLEL;
          case CMS -> CMS;
          case G1 -> G1;
          default -> SERIAL;
        };
    return typed.flags().stream()
        .filter(flag -> flag.topic() != Flag.Topic.COLLECTOR && flag.topic() != Flag.Topic.UNLOCK)
        .filter(
            flag ->
                flag.namesSet().stream()
                    .noneMatch(name -> EVERY_COLLECTOR.contains(name) || own.contains(name)))
        .map(flag -> flag.redacted().word())
        .toList();
  }

  private static Set<String> names(String text) {
    return Set.of(text.split("\\s+"));
  }
}
