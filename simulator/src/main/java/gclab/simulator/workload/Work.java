package gclab.simulator.workload;

/** The kinds of work on the old generation that are timed on their own. */
public enum Work {
  FULL,
  INITIAL_MARK,
  REMARK,
  CLEANUP,
  /** What old regions add to a young pause, beyond copying their live data. */
  REMEMBERED_SETS,
  MARKING,
  /** The concurrent work that follows remark. */
  AFTER_REMARK,
  /** Moving old data while the application runs. */
  RELOCATING,
  /** Pointing references to where their objects have moved. */
  UPDATING
}
