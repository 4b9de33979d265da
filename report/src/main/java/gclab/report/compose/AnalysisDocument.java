package gclab.report.compose;

import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.FindingId;
import gclab.analysis.fleet.Fleet;
import gclab.analysis.fleet.Member;
import gclab.analysis.window.ChosenRun;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.report.chart.TimeCharts;
import gclab.report.model.Block;
import gclab.report.model.Chart;
import gclab.report.model.Depth;
import gclab.report.model.Document;
import gclab.report.model.Origin;
import gclab.report.model.Part;
import gclab.report.model.Section;
import gclab.report.model.TimeControls;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What {@code analyze} says: the verdict and key figures, the findings, then the detail. */
public final class AnalysisDocument {
  /** So many runs get a part of their own on a page, and on paper. */
  public static final int RUNS_ON_A_PAGE = 1000;

  public static final int RUNS_ON_PAPER = 5;

  /** Only the foremost runs quote their logs, which takes a second reading. */
  private static final int RUNS_QUOTED = 20;

  private final Fleet fleet;
  private final Origin origin;
  private final Depth depth;

  private AnalysisDocument(Fleet fleet, Origin origin, Depth depth) {
    this.fleet = fleet;
    this.origin = origin;
    this.depth = depth;
  }

  public static Document of(
      Fleet fleet,
      Origin origin,
      Depth depth,
      int mostRuns,
      Function<Collection<SourceRef>, Map<SourceRef, List<String>>> logLines) {
    var composer = new AnalysisDocument(fleet, origin, depth);
    return new Document(
        "GC report",
        origin.name(),
        depth == Depth.SUMMARY
            ? List.of(composer.summary())
            : composer.parts(depth == Depth.CHARTS ? mostRuns : RUNS_QUOTED, logLines));
  }

  private Part summary() {
    if (fleet.members().size() > 1) {
      return new FleetView(fleet, origin, depth, Set.of(), false).part();
    }
    Member only = fleet.members().get(0);
    RunAnalysis run = only.analysis();
    Diagnosis diagnosis = run.diagnosis();
    int unchecked = diagnosis.unchecked().size();
    var closing = new Blocks().add(Block.remark(Background.shortfall(origin.input())));
    closing.add(Block.remark(String.join(" ", run.flagNotes())));
    closing.add(
        Block.remark(
            (unchecked > 0
                    ? "Could not check "
                        + unchecked
                        + " of "
                        + FindingId.values().length
                        + " rules. "
                    : "")
                + "For more, add --details or -o report.html."));
    List<Section> sections =
        List.of(
            KeyFigures.of(run),
            Section.untitled(FindingCards.brief(diagnosis)),
            closing.section(""));
    return part(only, List.of(), sections);
  }

  private List<Part> parts(
      int mostRuns, Function<Collection<SourceRef>, Map<SourceRef, List<String>>> logLines) {
    List<Member> shown = foremost(mostRuns);
    List<SourceRef> quoted =
        shown.stream()
            .limit(RUNS_QUOTED)
            .flatMap(run -> run.analysis().diagnosis().all().stream())
            .flatMap(finding -> FindingCards.quoted(finding).stream())
            .map(GcEvent::source)
            .distinct()
            .toList();
    Map<SourceRef, List<String>> lines =
        depth == Depth.CHARTS && !quoted.isEmpty() ? logLines.apply(quoted) : Map.of();
    List<Part> parts = new ArrayList<>();
    if (fleet.members().size() > 1) {
      parts.add(
          new FleetView(
                  fleet,
                  origin,
                  depth,
                  shown.stream().map(Member::number).collect(Collectors.toSet()),
                  mostRuns == RUNS_ON_A_PAGE)
              .part());
    }
    for (Member member : shown) {
      RunAnalysis run = member.analysis();
      var cards = new FindingCards(run.run(), depth, lines);
      parts.add(
          part(member, cards.gist(run.diagnosis().findings()), sections(run, shown.size(), cards)));
    }
    return parts;
  }

  /**
   * Each pod's worst run comes before any other, so that a crash loop does not take every place.
   */
  private List<Member> foremost(int count) {
    Set<Integer> numbers = new LinkedHashSet<>();
    fleet.pods().forEach(pod -> numbers.add(pod.worst().number()));
    fleet.pods().forEach(pod -> pod.runs().forEach(run -> numbers.add(run.number())));
    Set<Integer> chosen = numbers.stream().limit(count).collect(Collectors.toSet());
    return fleet.pods().stream()
        .flatMap(pod -> pod.runs().stream())
        .filter(run -> chosen.contains(run.number()))
        .toList();
  }

  private Part part(Member member, List<Block> gist, List<Section> sections) {
    RunAnalysis run = member.analysis();
    var chosen =
        origin
            .run()
            .orElse(
                new ChosenRun(run.run(), member.number(), fleet.members().size(), member.name()));
    return new Part(
        FleetView.idOf(member),
        chosen.name(),
        origin.choosing(chosen).description() + ": " + Words.run(run.run()),
        Words.banner(run.diagnosis().verdict()),
        gist,
        Blocks.filled(sections));
  }

  private List<Section> sections(RunAnalysis analysis, int drawnRuns, FindingCards cards) {
    Run run = analysis.run();
    List<Section> sections = new ArrayList<>();
    sections.add(KeyFigures.of(analysis));
    sections.add(
        new Blocks()
            .addAll(analysis.diagnosis().findings().stream().map(cards::full).toList())
            .addAll(FindingCards.plan(analysis.diagnosis()))
            .section("Findings"));
    if (depth == Depth.CHARTS) {
      sections.addAll(timeline(analysis, drawnRuns));
    }
    sections.add(CodeSection.of(run, depth));
    sections.addAll(Details.of(analysis, depth));
    sections.add(Background.checks(analysis.diagnosis()));
    boolean alone = fleet.members().size() == 1;
    var facts =
        new Blocks()
            .addAll(Background.jvm(run))
            .addAll(alone ? List.of(Background.input(origin.input())) : List.of());
    sections.add(
        new Blocks()
            .add(facts.columns())
            .add(Background.commandLine(run.jvm()))
            .add(Block.remark(String.join(" ", analysis.flagNotes())))
            .addAll(alone ? Background.problems(origin.input()) : List.of())
            .addAll(depth == Depth.CHARTS ? List.of(Background.terms()) : List.of())
            .section("About"));
    return sections;
  }

  private List<Section> timeline(RunAnalysis analysis, int drawnRuns) {
    var charts = new TimeCharts(analysis.run(), drawnRuns);
    List<Chart> main =
        List.of(
            charts.heap(analysis.statistics().liveSet(), analysis.diagnosis().leakTrend()),
            charts.pauses());
    List<Chart> others = charts.others();
    List<Block> drawn = new Blocks().addAll(main).add(new Blocks().addAll(others).columns()).list();
    if (drawn.isEmpty()) {
      return List.of();
    }
    return List.of(
        new Blocks()
            .add(new TimeControls(analysis.run().timeline()))
            .addAll(drawn)
            .add(charts.events(origin.shortNames()))
            .section("Timeline"));
  }
}
