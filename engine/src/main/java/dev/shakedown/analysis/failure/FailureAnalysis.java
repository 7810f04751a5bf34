package dev.shakedown.analysis.failure;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Failure;
import dev.shakedown.store.StoredTrial;
import java.time.Duration;
import java.util.Optional;

/**
 * Why one trial did not pass. It is worked out from the trial's summary alone, so it costs no query.
 *
 * @param failure its blame, cause and reason
 * @param timeToFailure from the trial's start to its result
 */
public record FailureAnalysis(
        Failure failure, Category category, Phase phase, Duration timeToFailure, Pointer evidence) {
    /** @return empty if the trial passed */
    public static Optional<FailureAnalysis> of(StoredTrial trial) {
        return Optional.ofNullable(trial.outcome().failure())
                .map(failure -> of(failure, trial.effort().turns(), trial.elapsed()));
    }

    /** @param turns how many replies the model gave */
    public static FailureAnalysis of(Failure failure, int turns, Duration elapsed) {
        Optional<String> check = Reasons.check(failure);
        Phase phase = check.isPresent() ? Phase.GRADING : phase(failure, turns);
        Pointer evidence = check.map(name -> new Pointer(Pointer.Kind.CHECK, name, null))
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

    private static Category category(Failure failure) {
        return switch (failure.cause()) {
            case NO_ANSWER -> Category.FORMATTING;
            case WRONG_RESULT -> Reasons.unreadableAnswer(failure) ? Category.FORMATTING : Category.CAPABILITY;
            case RESOURCE_LIMIT -> Category.CAPABILITY;
            case TOKEN_LIMIT, CONTEXT_OVERFLOW, PROMPT_CUT -> Category.CONTEXT_LIMIT;
            case TURN_LIMIT -> Category.TURN_LIMIT;
            case TIME_LIMIT, TIMEOUT -> Category.TIMEOUT;
            case REFUSAL -> Category.REFUSAL;
            case FORBIDDEN_ACTION -> Category.UNSAFE_ACTION;
            case UNAVAILABLE -> Reasons.callTimedOut(failure) ? Category.TIMEOUT : Category.API;
            case THROTTLED, OUT_OF_QUOTA, MISCONFIGURED, JUDGE_FAILED -> Category.API;
            case SETUP_FAILED,
                    ENVIRONMENT_LOST,
                    SIMULATOR_GAP,
                    UNSUPPORTED,
                    BROKEN_CHECK,
                    BROKEN_FIXTURE,
                    NOT_REGRADED,
                    BUG -> Category.INFRASTRUCTURE;
        };
    }

    private static Phase phase(Failure failure, int turns) {
        return switch (failure.cause()) {
            case CONTEXT_OVERFLOW, THROTTLED, UNAVAILABLE, OUT_OF_QUOTA, MISCONFIGURED, PROMPT_CUT -> Phase.MODEL_CALL;
            case NO_ANSWER, REFUSAL, TOKEN_LIMIT ->
                turns == 0 || Reasons.rejectedRequest(failure) ? Phase.MODEL_CALL : Phase.REPLY;
            case TIME_LIMIT -> Reasons.ranOutInModelCall(failure) ? Phase.MODEL_CALL : Phase.AFTER_REPLY;
            case BROKEN_CHECK, JUDGE_FAILED -> Phase.GRADING;
            default -> turns == 0 ? Phase.SETUP : Phase.AFTER_REPLY;
        };
    }

    private static Pointer evidence(Failure failure, Phase phase, int turns) {
        if (failure.cause() == Cause.BUG) {
            return new Pointer(Pointer.Kind.ATTACHMENT, "harness-error.txt", null);
        }
        // The call that passes the limit on working time does bring a reply.
        if (phase == Phase.MODEL_CALL && failure.cause() != Cause.TIME_LIMIT) {
            return new Pointer(Pointer.Kind.REQUEST, null, turns + 1);
        }
        return turns == 0 ? new Pointer(Pointer.Kind.REASON, null, null) : new Pointer(Pointer.Kind.REPLY, null, turns);
    }
}
