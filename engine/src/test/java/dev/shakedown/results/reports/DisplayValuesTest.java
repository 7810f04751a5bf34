package dev.shakedown.results.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class DisplayValuesTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0.0%, 0.0%",
        "0.0001, 0.1%, 0.01%",
        "0.7996, 80.0%, 79.96%",
        "0.9999, 99.9%, 99.99%",
        "1, 100.0%, 100.0%"
    })
    void roundingNeverMakesAScorePerfectOrNothing(double share, String usual, String fine) {
        assertThat(DisplayValues.percent(share)).isEqualTo(usual);
        assertThat(DisplayValues.finePercent(share)).isEqualTo(fine);
    }
}
