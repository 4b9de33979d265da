package gclab.analysis.gate;

import gclab.analysis.RunAnalysis;
import gclab.analysis.compare.Comparison;
import gclab.analysis.compare.Deployment;
import gclab.analysis.compare.Difference;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Severity;
import gclab.analysis.findings.Verdict;
import gclab.analysis.stats.Metric;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that a release must not bring: {@code worse}, {@code new-finding}, a change such as
 * {@code p99>+20%}, or any {@link Condition} on any of the later runs.
 */
public final class ReleaseCondition {
  private static final Pattern RELATIVE =
      Pattern.compile("([a-z][a-z0-9.]*) *(>=|<=|[<>]) *([+-]) *(\\d{1,6}(?:[.,]\\d{1,6})?) *%");

  /** Findings that a slower or busier host brings about in the same build. */
  private static final Set<FindingId> BY_THE_CLOCK =
      EnumSet.of(
          FindingId.LONG_PAUSE,
          FindingId.HIGH_GC_OVERHEAD,
          FindingId.FREQUENT_YOUNG_GC,
          FindingId.YOUNG_PAUSE_CREEP,
          FindingId.GC_CPU_STARVED,
          FindingId.HIGH_SYS_TIME,
          FindingId.SAFEPOINT_STALL,
          FindingId.LONG_REMARK,
          FindingId.GENERATION_MISFIT,
          FindingId.PREMATURE_PROMOTION,
          FindingId.WRONG_COLLECTOR);

  private final String typed;
  private final Function<Comparison, RunAnswer> test;

  private ReleaseCondition(String typed, Function<Comparison, RunAnswer> test) {
    this.typed = typed;
    this.test = test;
  }

  /** Throws {@link BadInputException} if the text is no condition. */
  public static ReleaseCondition parse(String typed) {
    String text = typed.strip().toLowerCase(Locale.ROOT);
    Matcher relative = RELATIVE.matcher(text);
    if (text.equals("worse")) {
      return new ReleaseCondition(typed, ReleaseCondition::worse);
    } else if (text.equals("new-finding")) {
      return new ReleaseCondition(typed, ReleaseCondition::newFinding);
    } else if (relative.matches()) {
      RelativeBound change =
          RelativeBound.named(relative.group(1))
              .orElseThrow(
                  () ->
                      ConditionParser.problem(
                          typed, "'" + relative.group(1) + "' is none of " + RelativeBound.NAMES));
      double limit = Double.parseDouble(relative.group(3) + relative.group(4).replace(',', '.'));
      DoublePredicate bound = ConditionParser.bound(relative.group(2), limit / 100);
      return new ReleaseCondition(typed, comparison -> change.read(comparison, bound));
    } else if (FindingId.of(text).isEmpty()
        && (!text.matches("(?s).*[<>=:].*")
            || (text.endsWith("%") && !text.startsWith("throughput")))) {
      throw ConditionParser.problem(
          typed,
          "write it as in 'worse', 'new-finding', 'p99>+20%' with its sign, or 'p99>200ms', in quotes so that the shell leaves > and < alone");
    }
    Function<RunAnalysis, RunAnswer> absolute = ConditionParser.parse(typed);
    return new ReleaseCondition(
        typed, comparison -> Condition.inAny(comparison.later().runs(), absolute));
  }

  static boolean needsTwoRuns(String text) {
    return text.equals("worse") || text.equals("new-finding") || RELATIVE.matcher(text).matches();
  }

  public Condition.Result evaluate(Comparison comparison) {
    List<RunAnalysis> runs =
        Stream.concat(comparison.earlier().runs().stream(), comparison.later().runs().stream())
            .toList();
    RunAnswer answer = test.apply(comparison).givenWhatWasRead(runs);
    return new Condition.Result(typed, answer.status(), answer.detail());
  }

  private static RunAnswer worse(Comparison comparison) {
    String sentence = comparison.sentence();
    String detail =
        sentence.substring(0, 1).toLowerCase(Locale.ROOT)
            + sentence.substring(1, sentence.length() - 1);
    boolean judged =
        comparison.outcome() != Comparison.Outcome.NO_CLEAR_CHANGE
            || comparison.differences().stream()
                .filter(each -> each.metric() == Metric.P50 || each.metric() == Metric.PAUSED_SHARE)
                .anyMatch(
                    each ->
                        each.judgement() != Difference.Judgement.TOO_FEW
                            && each.judgement() != Difference.Judgement.UNKNOWN);
    return judged
        ? RunAnswer.of(comparison.outcome() == Comparison.Outcome.WORSE, detail)
        : RunAnswer.unanswerable("the logs hold too few pauses to compare");
  }

  private static RunAnswer newFinding(Comparison comparison) {
    boolean anyWorse =
        comparison.outcome() == Comparison.Outcome.WORSE
            || comparison.outcome() == Comparison.Outcome.MIXED;
    Deployment later = comparison.later();
    Map<Boolean, List<String>> labels =
        later.findings().stream()
            .filter(finding -> finding.severity().isAlarm())
            .filter(
                finding -> comparison.earlier().having(finding.id(), Severity::isAlarm).isEmpty())
            .collect(
                Collectors.partitioningBy(
                    finding -> anyWorse || !BY_THE_CLOCK.contains(finding.id()),
                    Collectors.mapping(
                        finding ->
                            finding.id().id()
                                + later.among(later.having(finding.id(), Severity::isAlarm)),
                        Collectors.toList())));
    List<String> firm = labels.getOrDefault(true, List.of());
    List<String> marginal = labels.getOrDefault(false, List.of());
    if (!firm.isEmpty()) {
      return RunAnswer.of(
          true,
          (later.size() > 1 ? "the later runs have " : "the later run has ")
              + String.join(", ", firm));
    } else if (later.fleet().worst().verdict().status() == Verdict.Status.UNKNOWN) {
      return RunAnswer.unanswerable("the later log holds too little to judge");
    }
    return RunAnswer.of(
        false,
        marginal.isEmpty()
            ? "no warning is new"
            : String.join(", ", marginal)
                + " crossed a threshold, but no figure is worse beyond the noise");
  }
}
