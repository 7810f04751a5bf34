package dev.shakedown.util.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Seeded;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class DurationsTest {
    @Test
    void termsAddUp() {
        RandomGenerator random = new SplittableRandom(1);
        for (int round = 0; round < 500; round++) {
            Duration duration = Duration.ofMillis(random.nextLong(1L << 40));
            String text = duration.toHours() + "h " + duration.toMinutesPart() + "m" + duration.toSecondsPart() + "s"
                    + duration.toMillisPart() + " ms";
            assertThat(Durations.parse(text)).contains(duration);
        }
        assertThat(Durations.parse("1.5s")).contains(Duration.ofMillis(1500));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10", "s", "-1s", "1,5s", "1d", "1s and more", "9999999999h", "999999999h"})
    void anythingElseIsNotADuration(String text) {
        assertThat(Durations.parse(text)).isEmpty();
    }

    @Test
    void whateverIsReadCanBeWrittenAndTimed() {
        Seeded.check(random -> {
            String text = Seeded.numbered(
                    random.nextInt(1, 4),
                    term -> Seeded.jumble(random, 4, "0", "7", "999", ".")
                            + Seeded.pick(random, "ms", "s", "m", " h "));
            Durations.parse(text).ifPresent(duration -> {
                assertThat(Durations.parse(Durations.format(duration))).contains(duration);
                assertThat(duration.toNanos()).isNotNegative();
            });
        });
    }
}
