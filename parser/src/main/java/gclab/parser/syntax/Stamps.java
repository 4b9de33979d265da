package gclab.parser.syntax;

import gclab.parser.assemble.Channel;
import gclab.parser.assemble.OpenSegment;
import gclab.parser.scan.Line;
import gclab.parser.syntax.ShapeText.Amount;

/** The stamps in front of an item of JDK 5 to 8. */
record Stamps(int dateSlot, Amount uptime) {
  static final Stamps NONE = new Stamps(-1, Amount.NONE);

  boolean isPresent() {
    return dateSlot >= 0 || uptime.isPresent();
  }

  OpenSegment place(Line line, Channel channel) {
    return place(line, channel, false);
  }

  OpenSegment place(Line line, Channel channel, boolean isPause) {
    channel.stamp.clear();
    channel.stamp.uptimeNanos = uptime.in(line);
    if (dateSlot >= 0) {
      channel.stamp.epochMillis = line.epochMillis(dateSlot);
      channel.stamp.offsetMinutes = line.offsetMinutes(dateSlot);
    }
    return channel.placeLegacy(isPause);
  }
}
