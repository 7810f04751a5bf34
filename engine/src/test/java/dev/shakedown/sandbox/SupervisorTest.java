package dev.shakedown.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SupervisorTest {
    private static final long GIB = 1L << 30;

    @Test
    void commandsArePromisedOnlyTheMemoryThatTheHeapLeaves() {
        assertThat(Supervisor.commandsThatFit(Limits.DEFAULT, 16 * GIB, 4 * GIB))
                .isEqualTo(12);
        assertThat(Supervisor.commandsThatFit(Limits.ROOMY, 16 * GIB, 4 * GIB)).isEqualTo(6);
        assertThat(Supervisor.commandsThatFit(Limits.DEFAULT, GIB, GIB / 4)).isEqualTo(1);
    }
}
