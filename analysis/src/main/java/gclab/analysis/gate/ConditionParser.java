package gclab.analysis.gate;

import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Severity;
import gclab.analysis.findings.Unchecked;
import gclab.analysis.findings.Verdict;
import gclab.analysis.stats.Distribution;
import gclab.analysis.stats.Metric;
import gclab.analysis.stats.Metric.Dimension;
import gclab.analysis.window.internal.Durations;
import gclab.analysis.window.internal.RunNames;
import gclab.parser.BadInputException;
import gclab.parser.event.Jvm;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Turns a typed condition into a test of one run. */
record ConditionParser(String typed) {
  private static final Pattern FORM = Pattern.compile("([a-z][a-z0-9.]*) *(>=|<=|==|[<>=:]) *(.+)");

  /** The test is met if any of the runs meets it. */
  static Function<List<RunAnalysis>, RunAnswer> parse(String typed) {
    Function<RunAnalysis, RunAnswer> test = new ConditionParser(typed).parse();
    return runs -> {
      List<RunAnswer> answers = runs.stream().map(test).toList();
      RunAnswer first = Collections.min(answers, Comparator.comparing(RunAnswer::state));
      if (answers.size() == 1 || first.state() == RunAnswer.State.EMPTY) {
        return first;
      }
      List<String> names = RunNames.of(runs.stream().map(RunAnalysis::run).toList()).runs();
      String where = "in " + names.get(answers.indexOf(first)) + ", ";
      return new RunAnswer(first.state(), where + first.detail());
    };
  }

  private Function<RunAnalysis, RunAnswer> parse() {
    String text = typed.strip().toLowerCase(Locale.ROOT);
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      if (FindingId.of(text).isPresent()) {
        return finding(text);
      }
      throw problem(
          "write it as in 'p99>200ms', 'throughput<95%', 'full>0', 'finding=memory-leak' or 'severity>=warning', in quotes so that the shell leaves > and < alone");
    }
    String name = form.group(1);
    String operator = form.group(2);
    String value = form.group(3);
    if (name.equals("finding") && !operator.contains("<") && !operator.contains(">")) {
      return finding(value);
    } else if (name.equals("severity")) {
      return severity(operator, value);
    }
    Metric metric =
        switch (name) {
          case "mean" -> Metric.MEAN;
          case "total" -> Metric.TOTAL;
          case "throughput" -> Metric.THROUGHPUT;
          case "full" -> Metric.FULL;
          case "pauses" -> Metric.PAUSES;
          default -> Metric.MAX;
        };
    if (metric == Metric.MAX && percentOf(name).isEmpty()) {
      throw problem(
          "'%s' is none of p50, p99.9 or another percentile, max, mean, total, pauses, full, throughput, finding=ID and severity"
              .formatted(name));
    }
    DoublePredicate bound = bound(operator, limit(metric.unit(), value));
    return run -> measure(run, name, metric, bound);
  }

  /** Of a name such as p99.9; max is 100. */
  static OptionalDouble percentOf(String name) {
    String digits = name.equals("max") ? "p100" : name;
    return digits.matches("p\\d{1,2}(\\.\\d{1,4})?|p100")
        ? OptionalDouble.of(Double.parseDouble(digits.substring(1)))
        : OptionalDouble.empty();
  }

  private static RunAnswer measure(
      RunAnalysis run, String name, Metric metric, DoublePredicate bound) {
    if (run.run().jvm().has(Jvm.Feature.PAUSES_NOT_LOGGED)) {
      return RunAnswer.unanswerable("the log does not record pauses; log with -Xlog:gc*");
    } else if (run.run().pauses().isEmpty()) {
      return new RunAnswer(RunAnswer.State.EMPTY, "the log has no pauses");
    }
    Double figure = metric.of(run.statistics()).orElse(null);
    if (figure == null) {
      return RunAnswer.unanswerable("the log has no time stamps");
    }
    String label =
        (metric == Metric.TOTAL || metric == Metric.THROUGHPUT ? "" : "the ") + metric.phrase();
    if (name.equals("max")) {
      // A pause that never ended counts at its least length.
      figure = Math.max(figure, (double) run.run().longestUnfinishedNanos());
    } else if (metric == Metric.MAX) {
      double percent = percentOf(name).orElseThrow();
      figure = (double) Distribution.percentileNanos(run.run().pauses(), percent).orElseThrow();
      label = name;
    }
    return RunAnswer.of(bound.test(figure), label + " is " + metric.unit().format(figure));
  }

  private double limit(Dimension unit, String value) {
    if (unit == Dimension.NANOS) {
      OptionalLong nanos = Durations.parseNanos(value);
      return (double)
          nanos.orElseThrow(() -> problem("give a time with its unit, such as 200ms or 1.5s"));
    }
    boolean share = unit == Dimension.SHARE;
    if (!value.matches(share ? "(\\d{1,2}([.,]\\d{1,9})?|100) *%" : "\\d{1,15}")) {
      throw problem(share ? "give a percentage with its sign, such as 95%" : "give a whole number");
    }
    return Double.parseDouble(value.replace("%", "").replace(',', '.')) / (share ? 100 : 1);
  }

  static DoublePredicate bound(String operator, double limit) {
    return switch (operator) {
      case ">" -> figure -> figure > limit;
      case ">=" -> figure -> figure >= limit;
      case "<" -> figure -> figure < limit;
      case "<=" -> figure -> figure <= limit;
      default -> figure -> figure == limit;
    };
  }

  private Function<RunAnalysis, RunAnswer> finding(String name) {
    FindingId id = FindingId.of(name).orElseThrow(() -> noSuchFinding(name));
    return run -> {
      Optional<Finding> found = run.diagnosis().find(id);
      if (found.isPresent()) {
        return RunAnswer.of(found.get().severity().isAlarm(), found.get().title());
      }
      Optional<Unchecked> why = run.diagnosis().whyUnchecked(id);
      return why.isPresent()
          ? RunAnswer.unanswerable(name + " could not be checked; it needs " + why.get().needs())
          : RunAnswer.of(false, name + " was not found");
    };
  }

  private BadInputException noSuchFinding(String name) {
    var distance = LevenshteinDistance.getDefaultInstance();
    String nearest =
        Arrays.stream(FindingId.values())
            .map(FindingId::id)
            .min(Comparator.comparing(id -> id.contains(name) ? 0 : distance.apply(id, name)))
            .orElseThrow();
    return problem("there is no finding '" + name + "'; the nearest is '" + nearest + "'");
  }

  private Function<RunAnalysis, RunAnswer> severity(String operator, String value) {
    Severity level = EnumUtils.getEnumIgnoreCase(Severity.class, value);
    if (level == null) {
      throw problem("a severity is info, warning or critical");
    } else if (operator.startsWith("<")) {
      throw problem("write it as in 'severity>=warning'");
    }
    // 'severity=warning' must not let a critical finding pass.
    int least = operator.equals(">") ? 1 : 0;
    return run ->
        run.diagnosis().all().stream()
            .filter(finding -> finding.severity().compareTo(level) >= least)
            .findFirst()
            .map(finding -> RunAnswer.of(true, finding.severity().id() + ": " + finding.title()))
            .orElse(
                run.diagnosis().verdict().status() == Verdict.Status.UNKNOWN
                    ? new RunAnswer(RunAnswer.State.EMPTY, "the log holds too little to judge")
                    : RunAnswer.of(false, "no finding is that severe"));
  }

  private BadInputException problem(String fix) {
    return problem(typed, fix);
  }

  static BadInputException problem(String typed, String fix) {
    return new BadInputException("The condition '" + typed + "' is not understood: " + fix + ".");
  }
}
