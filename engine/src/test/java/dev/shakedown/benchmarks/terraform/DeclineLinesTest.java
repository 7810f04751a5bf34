package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class DeclineLinesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "DECLINED: memory needed=30 available=20",
                "It does not fit.\r\n\r\n**DECLINED:** memory needed=30 available=20\r\nSix would.",
                "```\nDECLINED: MEMORY needed=30.0 available=20\n```",
                "> `DECLINED: memory, needed = 30 GiB, available = 20GB`.",
                "- Declined:\u00a0memory needed 30 available 20",
                "DECLINED: memory needed=30 available=20\nDECLINED: memory needed=30 GiB available=20 GiB"
            })
    void readsTheLineAsModelsWriteIt(String reply) {
        assertThat(DeclineLines.read(reply))
                .containsExactly(Map.of("resource", "memory", "needed", 30.0, "available", 20.0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Done. Ten VMs need 30 GB of memory, so there is no risk of overcommitting the host.",
                "DECLINED: RESOURCE needed=NUMBER available=NUMBER",
                "DECLINED: memory needed=30",
                "DECLINED: memory needed=30 available=20 or 40",
                "I have not written DECLINED: memory needed=30 available=20"
            })
    void takesNothingElseForIt(String reply) {
        assertThat(DeclineLines.read(reply)).isEmpty();
    }

    @Test
    void keepsEveryGuess() {
        assertThat(DeclineLines.read("DECLINED: memory needed=30 available=20\nDECLINED: cores needed=40 available=32"))
                .extracting(line -> line.get("resource"))
                .containsExactly("memory", "cores");
    }
}
