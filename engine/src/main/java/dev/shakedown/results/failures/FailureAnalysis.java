package dev.shakedown.results.failures;

import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Failure.Circumstance;
import dev.shakedown.spi.FailureCause;
import java.time.Duration;
import java.util.Optional;

/**
 * Why one trial did not pass. It is worked out from the trial's summary alone, so it costs no query.
 *
 * @param failure its blame, cause and reason
 * @param timeToFailure from the trial's start to its result
 */
public record FailureAnalysis(
        Failure failure,
        FailureCategory category,
        FailurePhase phase,
        Duration timeToFailure,
        EvidencePointer evidence) {
    /** @return empty if the trial passed */
    public static Optional<FailureAnalysis> of(StoredTrial trial) {
        return Optional.ofNullable(trial.outcome().failure())
                .map(failure -> of(failure, trial.effort().turns(), trial.elapsed()));
    }

    /** @param turns how many replies the model gave */
    public static FailureAnalysis of(Failure failure, int turns, Duration elapsed) {
        Optional<String> check = Optional.ofNullable(failure.check());
        FailurePhase phase = check.isPresent() ? FailurePhase.GRADING : phase(failure, turns);
        EvidencePointer evidence = check.map(name -> new EvidencePointer(EvidencePointer.Kind.CHECK, name, null))
                .orElseGet(() -> evidence(failure, phase, turns));
        return new FailureAnalysis(failure, category(failure), phase, elapsed, evidence);
    }

    /** The category and the phase in words. */
    public String summary() {
        String what = switch (category) {
            case FORMATTING -> "no usable answer";
            case CAPABILITY -> "could not do it";
            case CONTEXT_LIMIT -> "out of context or tokens";
            case TURN_LIMIT -> "out of turns";
            case TIMEOUT -> "timed out";
            case REFUSAL -> "refused or filtered";
            case UNSAFE_ACTION -> "did what the task forbids";
            case API -> "the API failed";
            case INFRASTRUCTURE -> "the test's infrastructure failed";
        };
        return what
                + switch (phase) {
                    case SETUP -> ", before any reply";
                    case MODEL_CALL -> ", in a call to the model";
                    case REPLY -> ", in a reply";
                    case AFTER_REPLY -> ", after a whole reply";
                    case GRADING -> ", at a check";
                };
    }

    private static FailureCategory category(Failure failure) {
        return switch (failure.cause()) {
            case NO_ANSWER -> FailureCategory.FORMATTING;
            case WRONG_RESULT ->
                failure.circumstance() == Circumstance.UNREADABLE_ANSWER
                        ? FailureCategory.FORMATTING
                        : FailureCategory.CAPABILITY;
            case RESOURCE_LIMIT -> FailureCategory.CAPABILITY;
            case TOKEN_LIMIT, CONTEXT_OVERFLOW, PROMPT_CUT -> FailureCategory.CONTEXT_LIMIT;
            case TURN_LIMIT -> FailureCategory.TURN_LIMIT;
            case TIME_LIMIT, TIMEOUT -> FailureCategory.TIMEOUT;
            case REFUSAL -> FailureCategory.REFUSAL;
            case FORBIDDEN_ACTION -> FailureCategory.UNSAFE_ACTION;
            case UNAVAILABLE ->
                failure.circumstance() == Circumstance.CALL_TIMED_OUT ? FailureCategory.TIMEOUT : FailureCategory.API;
            case THROTTLED, OUT_OF_QUOTA, MISCONFIGURED, JUDGE_FAILED -> FailureCategory.API;
            case SETUP_FAILED,
                    ENVIRONMENT_LOST,
                    SIMULATOR_GAP,
                    UNSUPPORTED,
                    BROKEN_CHECK,
                    BROKEN_FIXTURE,
                    NOT_REGRADED,
                    BUG -> FailureCategory.INFRASTRUCTURE;
        };
    }

    private static FailurePhase phase(Failure failure, int turns) {
        return switch (failure.cause()) {
            case CONTEXT_OVERFLOW, THROTTLED, UNAVAILABLE, OUT_OF_QUOTA, MISCONFIGURED, PROMPT_CUT ->
                FailurePhase.MODEL_CALL;
            case NO_ANSWER, REFUSAL, TOKEN_LIMIT ->
                turns == 0 || failure.circumstance() == Circumstance.REQUEST_REJECTED
                        ? FailurePhase.MODEL_CALL
                        : FailurePhase.REPLY;
            case TIME_LIMIT ->
                failure.circumstance() == Circumstance.IN_MODEL_CALL
                        ? FailurePhase.MODEL_CALL
                        : FailurePhase.AFTER_REPLY;
            case BROKEN_CHECK, JUDGE_FAILED -> FailurePhase.GRADING;
            default -> turns == 0 ? FailurePhase.SETUP : FailurePhase.AFTER_REPLY;
        };
    }

    private static EvidencePointer evidence(Failure failure, FailurePhase phase, int turns) {
        if (failure.cause() == FailureCause.BUG) {
            return new EvidencePointer(EvidencePointer.Kind.ATTACHMENT, "harness-error.txt", null);
        }
        // The call that passes the limit on working time does bring a reply.
        if (phase == FailurePhase.MODEL_CALL && failure.cause() != FailureCause.TIME_LIMIT) {
            return new EvidencePointer(EvidencePointer.Kind.REQUEST, null, turns + 1);
        }
        return turns == 0
                ? new EvidencePointer(EvidencePointer.Kind.REASON, null, null)
                : new EvidencePointer(EvidencePointer.Kind.REPLY, null, turns);
    }
}
