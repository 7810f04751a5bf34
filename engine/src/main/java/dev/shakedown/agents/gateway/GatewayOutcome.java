package dev.shakedown.agents.gateway;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a run of an agent went, by the gateway's record.
 *
 * @param lastWords of the last reply that had any
 * @param failure a limit, or a failed call that no later one made up for
 * @param givenUpAfter how long the agent waited for its last call before it hung up; null if it did not hang up
 */
public record GatewayOutcome(
        boolean called,
        int replies,
        String lastWords,
        @Nullable Failure failure,
        @Nullable Duration givenUpAfter) {
    /** An agent that hangs up sooner, and ends well, has only dropped a call on its way out. */
    private static final Duration REAL_WAIT = Duration.ofSeconds(3);

    /**
     * The contestant's own failure, if the record shows one.
     *
     * @param agentFailed whether the agent itself says that it could not do the work
     * @throws TrialFault if the provider is to blame
     */
    public Optional<Failure> ownFailure(boolean agentFailed) {
        if (failure == null && givenUpAfter != null && (agentFailed || givenUpAfter.compareTo(REAL_WAIT) >= 0)) {
            throw new TrialFault(
                    new Failure(FailureCause.UNAVAILABLE, "the agent gave up while it waited for the provider")
                            .with(Failure.Circumstance.CALL_TIMED_OUT));
        }
        return Optional.ofNullable(failure).map(known -> new TrialFault(known).modelFailureOrRethrow());
    }
}
