package gclab.parser.syntax;

import static gclab.parser.scan.Line.ABSENT;
import static gclab.parser.syntax.ShapeText.MILLI;
import static gclab.parser.syntax.ShapeText.SECOND;
import static gclab.parser.syntax.ShapeText.amount;

import gclab.parser.assemble.Channel;
import gclab.parser.assemble.Heading;
import gclab.parser.assemble.JvmFacts;
import gclab.parser.assemble.LegacyRecords;
import gclab.parser.assemble.LegacyRecords.Bracket;
import gclab.parser.assemble.Segment;
import gclab.parser.assemble.ShenandoahCycles.Role;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.parser.scan.Line;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Change;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.RuleNode;

  /** The stamps in front of an item of JDK 5 to 8. */
  record Stamps(int dateSlot, Amount uptime) {
    static final Stamps NONE = new Stamps(-1, Amount.NONE);

    boolean isPresent() {
      return dateSlot >= 0 || uptime.isPresent();
    }

    Segment place(Line line, Channel channel) {
      return place(line, channel, false);
    }

    Segment place(Line line, Channel channel, boolean isPause) {
      channel.stamp.clear();
      channel.stamp.uptimeNanos = uptime.in(line);
      if (dateSlot >= 0) {
        channel.stamp.epochMillis = line.epochMillis(dateSlot);
        channel.stamp.offsetMinutes = line.offsetMinutes(dateSlot);
      }
      return channel.placeLegacy(isPause);
    }
  }

