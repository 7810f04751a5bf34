package dev.shakedown.engine.model.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.engine.model.limit.AdmissionControl.Opening;
import dev.shakedown.testing.QuickTier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuickTier
class AdmissionControlTest {
    @Test
    void requestsPerMinuteAllowASecondsBurstAndThenSpaceCalls() {
        AdmissionControl admission = new AdmissionControl(new DeclaredLimits(100, 120, null));
        admission.send(0, 1, 1, false);
        assertThat(admission.opening(0, 1).hold()).isEqualTo(AdmissionDelay.NOTHING);
        admission.send(0, 1, 2, false);

        assertThat(admission.opening(0, 1)).isEqualTo(new Opening(0.5, AdmissionDelay.REQUESTS_PER_MINUTE));
    }

    @Test
    void fewerThanOneRequestASecondStillGoes() {
        AdmissionControl admission = new AdmissionControl(new DeclaredLimits(100, 6, null));
        assertThat(admission.opening(0, 1).hold()).isEqualTo(AdmissionDelay.NOTHING);
        admission.send(0, 1, 1, false);

        assertThat(admission.opening(0, 1).time()).isCloseTo(10, within(1e-9));
    }

    @Test
    void anOversizedRequestGoesAloneAndIsPaidOff() {
        AdmissionControl admission = new AdmissionControl(new DeclaredLimits(100, null, 6000));
        assertThat(admission.opening(0, 9000).hold()).isEqualTo(AdmissionDelay.NOTHING);
        admission.send(0, 9000, 1, false);

        assertThat(admission.opening(0, 100)).isEqualTo(new Opening(90, AdmissionDelay.TOKENS_PER_MINUTE));
    }

    @Test
    void tokensAreSettledOnActualUse() {
        AdmissionControl admission = new AdmissionControl(new DeclaredLimits(100, null, 6000));
        admission.succeeded(admission.send(0, 4000, 1, false), 1, 300);
        assertThat(admission.opening(1, 100).time()).isEqualTo(3);

        admission.succeeded(admission.send(3, 100, 2, true), 3, 1000);
        assertThat(admission.opening(3, 100).time()).isEqualTo(13);
    }

    @Test
    void aRefusedCallCostsNoTokens() {
        AdmissionControl admission = new AdmissionControl(new DeclaredLimits(100, null, 6000));
        admission.throttled(admission.send(0, 4000, 1, false), 0, 0);

        assertThat(admission.opening(0, 100).hold()).isEqualTo(AdmissionDelay.NOTHING);
    }

    @Test
    void aHintPausesEveryoneOnlyOnceShorterPausesHaveFailed() {
        AdmissionControl admission = new AdmissionControl(DeclaredLimits.NONE);
        List<Double> waits = new ArrayList<>();
        double now = 0;
        for (int caller = 0; caller < 8; caller++) {
            admission.throttled(admission.send(now, 1, caller, true), now, 86_400);
            waits.add(admission.opening(now, 1).time() - now);
            now += waits.getLast();
        }

        assertThat(waits.subList(0, 3)).allMatch(wait -> wait < 1);
        assertThat(waits.getLast()).isCloseTo(60, within(1e-9));
    }

    @Test
    void limitsMustBePositive() {
        assertThatThrownBy(() -> new DeclaredLimits(null, 0, null))
                .hasMessage("requests_per_minute must be at least 1, but is 0");
    }
}
