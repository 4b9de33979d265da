package gclab.parser.event;

/** What a pause did. */
public enum PauseKind {
  /** Includes G1's pauses that also start marking; see {@link Trait#CONCURRENT_START}. */
  YOUNG("Young"),
  MIXED("Mixed"),
  /** Includes a young pause that turned into a full one; see {@link Trait#BEGAN_AS_YOUNG}. */
  FULL("Full"),
  /** CMS's initial mark, ZGC's Mark Start, Shenandoah's Init Mark. */
  INITIAL_MARK("Initial mark"),
  /** CMS's and G1's remark, ZGC's Mark End, Shenandoah's Final Mark. */
  REMARK("Remark"),
  CLEANUP("Cleanup"),
  /** A Shenandoah cycle finished with the world stopped. */
  DEGENERATED("Degenerated"),
  /** Any other step, such as Relocate Start; {@link Pause#name} tells which. */
  OTHER("Other");

  private final String label;

  PauseKind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** Whether such a pause empties eden, so that its heap sizes tell what was allocated. */
  public boolean collectsYoung() {
    return this == YOUNG || this == MIXED || this == FULL;
  }
}
