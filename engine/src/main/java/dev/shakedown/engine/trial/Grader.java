package dev.shakedown.engine.trial;

import dev.shakedown.spi.Blame;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a task's checks to a model's work. */
public final class Grader {
    /**
     * Stored with each sweep. Raise it in any release in which the same replies and checks can earn another grade, whether
     * the change is in a check or in how a solver reads a reply.
     */
    public static final int VERSION = 2;

    /** In an observation, what a simulator lacked of the contestant's requests. A failure then does not count against it. */
    public static final String SIMULATOR_GAP = "simulator_gap";

    private static final int LONGEST_DETAIL = 2_000;

    private Grader() {}

    /**
     * The model's own failure to hand in usable work comes first, so that it cannot leave the denominator. Next comes a
     * deciding check that gave no verdict: were a wrong result put before it, a broken check would keep the failures and
     * drop the passes. A missing answer comes last, so it is the cause only where the work itself passed every check.
     * A skipped check does not decide, and a trial with no other is skipped.
     *
     * @param trial null when stored work is graded again
     */
    public static TrialOutcome grade(
            List<Criterion> criteria, GradableWork work, Session session, @Nullable Trial trial)
            throws InterruptedException {
        Evidence evidence = work.evidence(session, trial);
        List<TrialOutcome.Finding> findings = new ArrayList<>(criteria.size());
        Map<String, Double> scores = new LinkedHashMap<>(work.submission().scores());
        Failure error = null;
        Failure wrong = null;
        Failure unanswered = null;
        Failure skipped = null;
        for (Criterion criterion : criteria) {
            CheckVerdict verdict;
            FailureCause cause;
            Failure.Circumstance circumstance;
            try {
                verdict = criterion.check().check(evidence);
                cause = verdict.passed() == null ? FailureCause.BROKEN_CHECK : FailureCause.WRONG_RESULT;
                circumstance = verdict.remark() == CheckVerdict.Remark.UNREADABLE_ANSWER
                        ? Failure.Circumstance.UNREADABLE_ANSWER
                        : null;
            } catch (TrialFault fault) {
                Failure failure = fault.failure();
                verdict = failure.blame() == Blame.MODEL
                        ? CheckVerdict.fail(failure.reason())
                        : CheckVerdict.unscored(failure.reason());
                cause = failure.cause();
                circumstance = failure.circumstance();
            }
            if (verdict.wasSkipped()) {
                findings.add(new TrialOutcome.Finding(criterion.name(), false, verdict));
                if (criterion.decides() && !verdict.hadNothingToCheck()) {
                    skipped = failure(FailureCause.UNSUPPORTED, criterion, "gave no verdict", verdict);
                }
                continue;
            }
            findings.addAll(new TrialOutcome.Finding(criterion.name(), criterion.decides(), verdict).flattened());
            verdict.parts().forEach((part, result) -> {
                if (result.score() != null) {
                    scores.put(part, result.score());
                }
            });
            Boolean passed = verdict.passed();
            if (verdict.score() != null) {
                scores.put(criterion.name(), verdict.score());
            } else if (!criterion.decides() && passed != null) {
                scores.put(criterion.name(), passed ? 1.0 : 0.0);
            }
            if (criterion.decides() && passed == null && error == null) {
                error = failure(cause, criterion, "gave no verdict", verdict).with(circumstance);
            } else if (criterion.decides() && passed != null && !passed) {
                if (evidence.answer().isBlank() && criterion.check().readsOnlyAnswer()) {
                    unanswered = unanswered != null
                            ? unanswered
                            : failure(FailureCause.NO_ANSWER, criterion, "failed", verdict);
                } else if (wrong == null) {
                    wrong = failure(cause, criterion, "failed", verdict).with(circumstance);
                }
            }
        }
        if (findings.stream().noneMatch(TrialOutcome.Finding::decides)) {
            error = skipped;
        }
        Failure own = work.submission().failure();
        Failure failed = wrong != null ? wrong : unanswered;
        Failure failure = own != null ? own : error != null ? error : failed;
        if (failure != null
                && failure.blame() == Blame.MODEL
                && work.observation().get(SIMULATOR_GAP) instanceof String gap) {
            failure = new Failure(FailureCause.SIMULATOR_GAP, gap + ", and then " + failure.reason());
        }
        return new TrialOutcome(failure, scores, findings);
    }

    private static Failure failure(FailureCause cause, Criterion criterion, String what, CheckVerdict verdict) {
        String detail = verdict.detail().isEmpty() ? "" : ": " + Texts.abridge(verdict.detail(), LONGEST_DETAIL);
        return new Failure(cause, "check '" + criterion.name() + "' " + what + detail, criterion.name(), null);
    }
}
