package gclab.parser.event;

/**
 * A part of memory whose use a pause may report. A space that follows exactly from logged ones,
 * such as old from heap and young, is filled in.
 */
public enum Space {
  HEAP,
  /** Eden and the occupied survivor space. */
  YOUNG,
  /** Under G1 its capacity is the target for the next collection. */
  EDEN,
  SURVIVOR,
  /** Under G1 it leaves out humongous regions if {@link #HUMONGOUS} is present, else holds them. */
  OLD,
  HUMONGOUS,
  /** Metaspace or PermGen. The capacity is committed memory; a reserved size is not kept. */
  METASPACE
}
