package gclab.parser.syntax;

import gclab.parser.assemble.JvmFacts;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Space;

/** The generations that logs name, and what each shows about the collector. */
enum Generation {
  DEF_NEW(Space.YOUNG, Collector.SERIAL),
  PAR_NEW(Space.YOUNG, Collector.CMS),
  PARALLEL_YOUNG(Space.YOUNG, Collector.PARALLEL),
  TENURED(Space.OLD, Collector.SERIAL),
  CMS(Space.OLD, Collector.CMS),
  SERIAL_OLD(Space.OLD, Collector.PARALLEL),
  PARALLEL_OLD(Space.OLD, Collector.PARALLEL);

  final Space space;
  private final Collector collector;

  Generation(Space space, Collector collector) {
    this.space = space;
    this.collector = collector;
  }

  static Generation named(String name) {
    return switch (name) {
      case "DefNew" -> DEF_NEW;
      case "ParNew", "ASParNew" -> PAR_NEW;
      case "PSYoungGen" -> PARALLEL_YOUNG;
      case "Tenured" -> TENURED;
      case "CMS", "ASCMS" -> CMS;
      case "PSOldGen" -> SERIAL_OLD;
      default -> PARALLEL_OLD;
    };
  }

  /** Whether JDK 8 logs it only when it copies; Parallel's full pauses list theirs too. */
  boolean copies() {
    return this == DEF_NEW || this == PAR_NEW;
  }

  void identify(JvmFacts facts) {
    if (copies()) {
      facts.suggestCollector(collector);
    } else {
      facts.collector(collector);
    }
    if (this == PAR_NEW || this == SERIAL_OLD) {
      facts.feature(this == PAR_NEW ? Feature.PAR_NEW : Feature.SERIAL_OLD);
    }
  }
}
