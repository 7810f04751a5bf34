package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.MachineSession;
import java.nio.file.Path;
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
        MachineSession.Output output = HostCommand.run(
                Path.of("/"),
                Map.of("PATH", System.getenv("PATH")),
                Duration.ofMinutes(2),
                List.of("/bin/sh", "-c", script));
        assertThat(output.stdout()).isEqualTo("gone\n");
    }
}
