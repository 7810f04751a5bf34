package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuickTier
class ProgressLineTest {
    private final ProgressLine line = new ProgressLine(2_000, 400, 99, 1, 0, 64, Duration.ofSeconds(50), "");

    @Test
    void showsCountsRateAndTimeLeft() {
        assertThat(line.text()).isEqualTo("500/2,000  400 passed, 99 failed, 1 error  10.0/s  2m30s left  64 running");
        assertThat(line.withBar(120)).startsWith("█".repeat(7) + "░".repeat(23) + " 500/2,000");
    }

    @Test
    void neverFillsTheTerminalsWidth() {
        IntStream.rangeClosed(1, 200)
                .forEach(columns -> assertThat(line.withBar(columns)).hasSizeLessThan(columns));
    }
}
