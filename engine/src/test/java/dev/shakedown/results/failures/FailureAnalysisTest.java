package dev.shakedown.results.failures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.testing.QuickTier;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The causes that {@code FaultsTest} cannot inject from outside, and the likeness of reasons. */
@QuickTier
class FailureAnalysisTest {
    @ParameterizedTest
    @CsvSource({
        "SETUP_FAILED, 0, ERROR, INFRASTRUCTURE, SETUP, the reason alone",
        "ENVIRONMENT_LOST, 3, ERROR, INFRASTRUCTURE, AFTER_REPLY, the reply of turn 3",
        "SIMULATOR_GAP, 1, ERROR, INFRASTRUCTURE, AFTER_REPLY, the reply of turn 1",
        "BUG, 2, ERROR, INFRASTRUCTURE, AFTER_REPLY, attachment harness-error.txt",
        "PROMPT_CUT, 1, ERROR, CONTEXT_LIMIT, MODEL_CALL, the request of turn 2",
        "RESOURCE_LIMIT, 1, FAILED, CAPABILITY, AFTER_REPLY, the reply of turn 1",
        "TIME_LIMIT, 4, FAILED, TIMEOUT, AFTER_REPLY, the reply of turn 4"
    })
    void aCauseHasItsKindAndPlace(
            FailureCause cause,
            int turns,
            TrialStatus status,
            FailureCategory category,
            FailurePhase phase,
            String evidence) {
        FailureAnalysis analysis = FailureAnalysis.of(new Failure(cause, "it broke"), turns, Duration.ZERO);

        assertThat(analysis.failure().status()).isEqualTo(status);
        assertThat(analysis.category()).isEqualTo(category);
        assertThat(analysis.phase()).isEqualTo(phase);
        assertThat(analysis.evidence().text()).startsWith(evidence);
    }

    @Test
    void theFieldsDecideAndNeverTheWording() {
        Failure worded = new Failure(FailureCause.WRONG_RESULT, "check 'a' failed: the answer is not JSON; ");
        Failure marked = new Failure(FailureCause.WRONG_RESULT, "", "a", Failure.Circumstance.UNREADABLE_ANSWER);

        assertThat(FailureAnalysis.of(worded, 1, Duration.ZERO).summary())
                .isEqualTo("could not do it, after a whole reply");
        assertThat(FailureAnalysis.of(marked, 1, Duration.ZERO).summary()).isEqualTo("no usable answer, at a check");
    }

    @Test
    void likeDiagnosticsDifferOnlyInTheirParticulars() {
        assertThat(signature("main.tf:12: no VM \"web\" at 10.0.0.7 (req-8f3a)\nmore"))
                .isEqualTo(signature("main.tf:3: no VM \"db\" at 10.2.0.9 (req-77c0)\nother"))
                .isNotEqualTo(signature("main.tf:3: no disk \"db\" at 10.2.0.9 (req-77c0)"));
        assertThat(signature("it failed (HTTP 500)")).isNotEqualTo(signature("it failed (HTTP 503)"));
    }

    private static String signature(String reason) {
        return FailureSignature.of(new Failure(FailureCause.TURN_LIMIT, reason));
    }
}
