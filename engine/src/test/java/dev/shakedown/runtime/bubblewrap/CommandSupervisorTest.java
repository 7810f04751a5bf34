package dev.shakedown.runtime.bubblewrap;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CommandSupervisorTest {
    private static final long GIB = 1L << 30;

    @Test
    void commandsArePromisedOnlyTheMemoryThatTheHeapLeaves() {
        assertThat(CommandSupervisor.commandsThatFit(CommandLimits.DEFAULT, 16 * GIB, 4 * GIB))
                .isEqualTo(12);
        assertThat(CommandSupervisor.commandsThatFit(CommandLimits.ROOMY, 16 * GIB, 4 * GIB))
                .isEqualTo(6);
        assertThat(CommandSupervisor.commandsThatFit(CommandLimits.DEFAULT, GIB, GIB / 4))
                .isEqualTo(1);
    }
}
