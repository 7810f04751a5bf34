package dev.shakedown.engine.sweep;

import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to put a task's checks to one stored trial. A check that needs the environment or the judge repeats its
 * earlier verdict if nothing that it rests on has changed.
 *
 * @param before the task with the checks that gave the earlier grade
 * @param task the same with the checks that are to give the next
 * @param otherRules whether the earlier grade was given by other rules, so that the replies must be read again too
 * @param judgeAgain whether the judge's earlier verdicts are set aside
 */
record RecheckPlan(
        Task before, Task task, TrialOutcome earlier, GradableWork work, boolean otherRules, boolean judgeAgain) {
    /** The keys of a check whose reading of a text differs between versions of the rules. */
    private static final Set<String> READ_ANEW = Set.of("contains", "number", "json");

    boolean needEnvironment() {
        return task.checks().stream()
                .anyMatch(criterion ->
                        usesEnvironment(criterion) && standing(criterion).isEmpty());
    }

    boolean needJudge() {
        return task.checks().stream()
                .anyMatch(
                        criterion -> usesJudge(criterion) && standing(criterion).isEmpty());
    }

    /** @param rebuilt whether the environment is open, so that every check of it runs */
    List<Criterion> criteria(boolean rebuilt) {
        return task.checks().stream()
                .map(criterion -> new Criterion(criterion.name(), criterion.decides(), check(criterion, rebuilt)))
                .toList();
    }

    /** An unedited check whose verdict on the rebuilt environment is not the one that it gave on the real one. */
    Optional<String> contradictedIn(TrialOutcome rebuilt) {
        if (otherRules) {
            return passesUnderAnyRules().stream()
                    .map(TrialOutcome.Finding::name)
                    .filter(name -> rebuilt.checks().stream()
                            .anyMatch(now -> now.name().equals(name)
                                    && Boolean.FALSE.equals(now.verdict().passed())))
                    .findFirst();
        }
        return task.checks().stream()
                .filter(RecheckPlan::usesEnvironment)
                .filter(criterion -> standing(criterion)
                        .map(CheckVerdict::passed)
                        .filter(passed -> !verdict(rebuilt, criterion)
                                .map(CheckVerdict::passed)
                                .equals(Optional.of(passed)))
                        .isPresent())
                .map(Criterion::name)
                .findFirst();
    }

    /** The verdicts that a later regrade can still repeat, or hold a rebuilt environment to. */
    List<TrialOutcome.Finding> standing() {
        if (otherRules) {
            return passesUnderAnyRules();
        }
        return task.checks().stream()
                .filter(criterion -> criterion.check().live())
                .flatMap(criterion -> standing(criterion)
                        .map(verdict -> new TrialOutcome.Finding(criterion.name(), criterion.decides(), verdict))
                        .stream())
                .flatMap(finding -> finding.flattened().stream())
                .toList();
    }

    /** The earlier passes that a faithful rebuild must not turn into failures. They decide nothing by themselves. */
    private List<TrialOutcome.Finding> passesUnderAnyRules() {
        return task.checks().stream()
                .filter(criterion -> usesEnvironment(criterion) && unedited(criterion))
                .filter(criterion -> criterion.definition() instanceof Map<?, ?> keys
                        && READ_ANEW.stream().noneMatch(keys::containsKey))
                .flatMap(criterion -> verdict(earlier, criterion)
                        .filter(verdict -> Boolean.TRUE.equals(verdict.passed()))
                        .map(verdict -> new TrialOutcome.Finding(criterion.name(), false, verdict))
                        .stream())
                .toList();
    }

    private boolean unedited(Criterion criterion) {
        return before.checks().stream()
                .anyMatch(old -> old.name().equals(criterion.name())
                        && Objects.equals(old.definition(), criterion.definition()));
    }

    private Check check(Criterion criterion, boolean rebuilt) {
        Check check = criterion.check();
        if (!check.live()) {
            return rebuilt && !otherRules ? new OnStoredWork(check, work) : check;
        }
        return standing(criterion)
                .filter(verdict -> !(rebuilt && usesEnvironment(criterion)))
                .<Check>map(verdict -> new Repeated(verdict, earlier.failure(), check.readsOnlyAnswer()))
                .orElse(check);
    }

    /** The earlier verdict of a check, if it still holds. A check of the environment that broke gets another try. */
    private Optional<CheckVerdict> standing(Criterion criterion) {
        if (otherRules || !unedited(criterion) || (judgeAgain && usesJudge(criterion))) {
            return Optional.empty();
        }
        return verdict(earlier, criterion)
                .filter(verdict -> verdict.passed() != null
                        || verdict.wasSkipped()
                        || usesJudge(criterion)
                        || !criterion.decides());
    }

    private static Optional<CheckVerdict> verdict(TrialOutcome outcome, Criterion criterion) {
        String prefix = criterion.name() + TrialOutcome.Finding.PART;
        Map<String, CheckVerdict> parts = new LinkedHashMap<>();
        outcome.checks().stream()
                .filter(finding ->
                        criterion.check().hasParts() && finding.name().startsWith(prefix))
                .forEach(finding -> parts.put(finding.name().substring(prefix.length()), finding.verdict()));
        return outcome.checks().stream()
                .filter(finding -> finding.name().equals(criterion.name()))
                .map(finding -> finding.verdict().withParts(parts))
                .findFirst();
    }

    private static boolean usesJudge(Criterion criterion) {
        return criterion.check().judgeCalls() > 0;
    }

    private static boolean usesEnvironment(Criterion criterion) {
        return criterion.check().live() && !usesJudge(criterion);
    }

    private record Repeated(CheckVerdict verdict, @Nullable Failure failure, boolean readsOnlyAnswer) implements Check {
        /** A check that gave no verdict keeps the owner of its error. */
        @Override
        public CheckVerdict check(Evidence evidence) {
            if (verdict.passed() == null && !verdict.wasSkipped()) {
                boolean error = failure != null
                        && failure.status() == TrialStatus.ERROR
                        && failure.cause() != FailureCause.NOT_REGRADED;
                throw new TrialFault(
                        error
                                ? Objects.requireNonNull(failure).reworded(verdict.detail())
                                : new Failure(FailureCause.BROKEN_CHECK, verdict.detail()));
            }
            return verdict;
        }
    }

    /** What was observed in the trial itself counts for more than what a rebuilt environment shows. */
    private record OnStoredWork(Check inner, GradableWork work) implements Check {
        @Override
        public CheckVerdict check(Evidence evidence) throws InterruptedException {
            return inner.check(work.evidence(evidence.session(), evidence.trial()));
        }

        @Override
        public boolean readsOnlyAnswer() {
            return inner.readsOnlyAnswer();
        }
    }
}
