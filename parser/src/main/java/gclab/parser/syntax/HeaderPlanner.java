package gclab.parser.syntax;

import static gclab.parser.assemble.JvmFacts.LATEST;
import static gclab.parser.syntax.ShapeText.amount;

import gclab.parser.assemble.Channel;
import gclab.parser.assemble.JvmFacts;
import gclab.parser.assemble.JvmFacts.Figure;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Jvm.Format;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Words;
import gclab.parser.syntax.UnifiedParser.*;

/** Plans the unified messages in which a JVM describes itself as it starts. */
final class HeaderPlanner extends UnifiedBaseVisitor<Step> {
  private final ShapeText text;
  private final boolean isFineLevel;

  HeaderPlanner(ShapeText text, boolean isFineLevel) {
    this.text = text;
    this.isFineLevel = isFineLevel;
  }

  private static JvmFacts facts(Channel channel) {
    return channel.header(Format.UNIFIED, false).facts;
  }

  private static Step figure(Figure figure, Amount value) {
    return (line, channel) -> facts(channel).set(figure, value.in(line));
  }

  private static Step both(Step first, Step second) {
    return (line, channel) -> {
      first.run(line, channel);
      second.run(line, channel);
    };
  }

  private static Step writtenBy(int oldestJdk, int newestJdk) {
    return (line, channel) -> facts(channel).writtenBy(oldestJdk, newestJdk);
  }

  private static Step bounds(Amount min, Amount initial, Amount max) {
    return both(
        figure(Figure.MIN_HEAP, min),
        both(figure(Figure.INITIAL_HEAP, initial), figure(Figure.MAX_HEAP, max)));
  }

  @Override
  public Step visitUsing(UsingContext header) {
    Collector collector =
        switch (text.of(header.collector)) {
          case "Serial" -> Collector.SERIAL;
          case "Parallel" -> Collector.PARALLEL;
          case "Shenandoah" -> Collector.SHENANDOAH;
          case "Epsilon" -> Collector.EPSILON;
          case "Concurrent" -> Collector.CMS;
          case "G" -> Collector.G1;
          default -> Collector.ZGC;
        };
    return (line, channel) -> channel.header(Format.UNIFIED, true).facts.collector(collector);
  }

  @Override
  public Step visitInitializingZgc(InitializingZgcContext header) {
    return (line, channel) -> facts(channel).collector(Collector.ZGC);
  }

  @Override
  public Step visitRelease(ReleaseContext header) {
    Words version = text.words(header.version());
    return (line, channel) -> facts(channel).version(version.in(line));
  }

  @Override
  public Step visitCpus(CpusContext header) {
    return figure(Figure.CPUS, amount(header.available, 1));
  }

  @Override
  public Step visitMemory(MemoryContext header) {
    return figure(Figure.MEMORY, text.quantity(header.size()));
  }

  @Override
  public Step visitRegionSize(RegionSizeContext header) {
    boolean early = text.of(header).startsWith("Heap region");
    return both(
        figure(Figure.REGION, text.quantity(header.size())),
        writtenBy(early ? 9 : 15, early ? 14 : LATEST));
  }

  @Override
  public Step visitRegionCount(RegionCountContext header) {
    return figure(Figure.REGION, text.quantity(header.size()));
  }

  @Override
  public Step visitCapacity(CapacityContext header) {
    Figure figure =
        switch (text.of(header.bound)) {
          case "Min" -> Figure.MIN_HEAP;
          case "Initial" -> Figure.INITIAL_HEAP;
          default -> Figure.MAX_HEAP;
        };
    if (header.share() == null) {
      return figure(figure, text.quantity(header.size()));
    }
    // With a percentage it is ZGC's repetition after each cycle.
    Amount bytes = text.quantity(header.share().size());
    return (line, channel) -> channel.segment().facts.suggest(figure, bytes.in(line));
  }

  @Override
  public Step visitHeapBounds(HeapBoundsContext header) {
    return bounds(amount(header.INT(0), 1), amount(header.INT(1), 1), amount(header.INT(2), 1));
  }

  @Override
  public Step visitShenandoahBounds(ShenandoahBoundsContext header) {
    return bounds(
        text.quantity(header.size(1)),
        text.quantity(header.size(0)),
        text.quantity(header.size(2)));
  }

  /** From JDK 15 this line is logged only at debug level. */
  @Override
  public Step visitHeapAddress(HeapAddressContext header) {
    Amount bytes = text.quantity(header.size());
    int newestJdk = isFineLevel ? LATEST : 14;
    return (line, channel) -> {
      JvmFacts facts = facts(channel);
      facts.suggest(Figure.MAX_HEAP, bytes.in(line));
      facts.set(Figure.COMPRESSED_OOPS, 1);
      facts.writtenBy(9, newestJdk);
    };
  }

  @Override
  public Step visitSetting(SettingContext header) {
    Figure figure = header.oops == null ? Figure.PRE_TOUCH : Figure.COMPRESSED_OOPS;
    int on = text.of(header.state).equals("Enabled") ? 1 : 0;
    return (line, channel) -> facts(channel).set(figure, on);
  }

  @Override
  public Step visitWorkerCount(WorkerCountContext header) {
    return figure(
        text.of(header.kind).equals("Parallel")
            ? Figure.PARALLEL_WORKERS
            : Figure.CONCURRENT_WORKERS,
        amount(header.INT(), 1));
  }

  @Override
  public Step visitWorkerCounts(WorkerCountsContext header) {
    return both(
        figure(Figure.PARALLEL_WORKERS, amount(header.INT(0), 1)),
        figure(Figure.CONCURRENT_WORKERS, amount(header.INT(1), 1)));
  }

  @Override
  public Step visitObjectHeaders(ObjectHeadersContext header) {
    Amount on = amount(header.on, 1);
    return (line, channel) -> {
      if (on.in(line) != 0) {
        facts(channel).feature(Feature.COMPACT_HEADERS);
      }
    };
  }

  @Override
  public Step visitGenerational(GenerationalContext header) {
    return (line, channel) -> facts(channel).feature(Feature.GENERATIONAL);
  }
}
