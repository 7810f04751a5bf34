package dev.shakedown.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class HostCommandTest {
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "it reads /proc")
    void theLogOfARunningCommandHasNoNameForAKillToLeaveBehind() throws Exception {
        String script = "until readlink /proc/$$/fd/1 | grep -q '(deleted)$'; do sleep 0.01; done; echo gone";
        HostCommand.Result result = shell(script).run(Duration.ofMinutes(2));
        assertThat(result.text()).isEqualTo("gone\n");
    }

    @Test
    void anExchangeKeepsErrorsApartAndTakesMoreThanAPipeHolds() throws Exception {
        String input = "x".repeat(1 << 20);
        HostCommand.Result result = shell("cat; echo oops >&2; exit 3").exchange(input, Duration.ofMinutes(2));
        assertThat(result.text()).isEqualTo(input);
        assertThat(result.errors()).isEqualTo("oops\n");
        assertThat(result.exitCode()).isEqualTo(3);
    }

    @Test
    void aCommandHasOnlyTheVariablesThatItIsGiven() throws Exception {
        assertThat(HostCommand.of(List.of("env"))
                        .with(Map.of("ONLY", "this"))
                        .ask("")
                        .text())
                .isEqualTo("ONLY=this\n");
    }

    @Test
    void aCommandThatNeverEndsIsGivenUp() {
        assertThatThrownBy(() -> shell("exec sleep 600").run(Duration.ZERO))
                .isInstanceOf(IOException.class)
                .hasMessage("no answer in 0 s");
    }

    private static HostCommand shell(String script) {
        return HostCommand.of(List.of("/bin/sh", "-c", script)).with(Map.of("PATH", System.getenv("PATH")));
    }
}
