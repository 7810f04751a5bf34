package dev.shakedown.engine.check;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.ast.CelExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelEvaluationListener;
import dev.cel.runtime.CelRuntime;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CEL expression over the answer, the variables and the observed state. */
final class ExpressionCheck implements Check {
    private static final int LARGEST_VALUE = 16 << 20;

    private final CelAbstractSyntaxTree parsed;
    private final CelAbstractSyntaxTree checked;
    private final ExpressionReads reads;

    /** The operands of the outermost {@code &&}, so that a failure can point at one. */
    private final List<CelExpr> clauses;

    private volatile CelRuntime.@Nullable Program program;

    ExpressionCheck(CelAbstractSyntaxTree parsed, CelAbstractSyntaxTree checked) {
        this.parsed = parsed;
        this.checked = checked;
        this.reads = ExpressionReads.of(parsed.getExpr());
        this.clauses = FailedClause.clausesOf(parsed.getExpr()).toList();
    }

    @Override
    public boolean readsOnlyAnswer() {
        return reads.parts().containsKey("answer")
                && Set.of("answer", "vars").containsAll(reads.parts().keySet());
    }

    @Override
    public CheckVerdict check(Evidence evidence) {
        Map<String, @Nullable Object> state = state(evidence);
        Map<String, Object> inputs = new HashMap<>();
        state.forEach((name, value) -> inputs.put(name, CelDialect.value(value)));
        evidence.variables().forEach((name, value) -> inputs.put("vars." + name, CelDialect.value(value)));
        CelRuntime.Program planned = program();
        EvaluationTrace trace = new EvaluationTrace();
        CelEvaluationException error = null;
        try {
            if (planned.trace(inputs, trace).equals(true)) {
                String seen = String.join("; ", StateDescription.lines(reads, state));
                return clauses.stream().allMatch(clause -> EmptyLoops.isVacuous(parsed, clause, trace.results))
                        ? CheckVerdict.nothingToCheck(seen)
                        : ShownValues.pass(seen);
            }
        } catch (CelEvaluationException e) {
            error = e;
        }
        CelExpr clause = clauses.stream()
                .filter(candidate -> !Objects.equals(trace.results.get(candidate.id()), true))
                .findFirst()
                .orElse(parsed.getExpr());
        ExpressionReads read = ExpressionReads.of(clause);
        FailedClause failed = new FailedClause(parsed);
        String summary = Objects.equals(trace.results.get(clause.id()), false)
                ? explain(failed, clause, inputs)
                : failed.text(clause) + " " + outcome(error);
        if (error != null && Set.of("vars").containsAll(read.parts().keySet())) {
            // Nothing that the model did has a part in this.
            throw new TrialFault(FailureCause.BROKEN_CHECK, summary);
        }
        // A line that only repeats the value that was found is left out.
        Stream<String> seen = StateDescription.lines(read, state).stream().filter(line -> {
            String[] words = line.split(" is ", 2);
            return !summary.startsWith("expected " + words[0] + " to ") || !summary.endsWith(", but found " + words[1]);
        });
        return CheckVerdict.fail(
                Stream.concat(Stream.of(summary), seen).distinct().collect(Collectors.joining("; ")));
    }

    /** Following the loops costs time, so the expression is run again for it, and only once it has failed. */
    private String explain(FailedClause failed, CelExpr clause, Map<String, Object> inputs) {
        try {
            EvaluationTrace bounds = new EvaluationTrace();
            program().trace(inputs, (expression, result) -> {
                bounds.callback(expression, result);
                failed.callback(expression, result);
            });
            return failed.explain(clause);
        } catch (CelEvaluationException e) {
            return failed.text(clause) + " " + outcome(e);
        }
    }

    private static String outcome(@Nullable CelEvaluationException error) {
        if (error == null) {
            return "is not true";
        }
        if (error.getErrorCode() == CelErrorCode.ITERATION_BUDGET_EXCEEDED) {
            return "takes more than " + Texts.count(CelDialect.MOST_ITERATIONS, "iteration");
        }
        String reason = String.valueOf(error.getMessage()).replaceFirst("^evaluation error[^ ]*( at \\S+)? ", "");
        return "has no value ("
                + (error.getErrorCode() == CelErrorCode.OVERLOAD_NOT_FOUND
                        ? "a value has the wrong type"
                        : Texts.abridge(reason, 160))
                + ")";
    }

    /** What the expression reads, by name. The environment and the task owe all of it, whatever the model did. */
    private Map<String, @Nullable Object> state(Evidence evidence) {
        Map<String, @Nullable Object> state = new HashMap<>(evidence.observation());
        state.put("answer", evidence.answer());
        state.put("vars", evidence.variables());
        state.keySet().retainAll(reads.parts().keySet());
        reads.parts().forEach((name, read) -> {
            if (!state.containsKey(name)) {
                throw new TrialFault(
                        FailureCause.BROKEN_CHECK, "the check reads '" + name + "', which was not observed");
            }
            if (name.equals("vars")
                    && !evidence.variables().keySet().containsAll(read.parts().keySet())) {
                throw new TrialFault(
                        FailureCause.BROKEN_CHECK, "the check reads a variable that the trial did not have");
            }
        });
        return state;
    }

    /** Two threads may both plan it, which does no harm. */
    private CelRuntime.Program program() {
        CelRuntime.Program planned = program;
        if (planned == null) {
            try {
                planned = CelDialect.plan(checked);
            } catch (CelEvaluationException e) {
                throw new TrialFault(FailureCause.BROKEN_CHECK, "the expression cannot run: " + e.getMessage());
            }
            program = planned;
        }
        return planned;
    }

    /** Notes what each part last gave, and stops a value that keeps doubling. */
    private static final class EvaluationTrace implements CelEvaluationListener {
        final Map<Long, Object> results = new HashMap<>();

        @Override
        public void callback(CelExpr expression, Object result) {
            int size = switch (result) {
                case String text -> text.length();
                case Collection<?> items -> items.size();
                default -> 0;
            };
            if (size > LARGEST_VALUE) {
                throw new IllegalArgumentException("a text or a list is longer than " + LARGEST_VALUE);
            }
            results.put(expression.id(), result);
        }
    }
}
