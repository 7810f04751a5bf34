package dev.shakedown.results.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.results.statistics.PassRate.Share;
import dev.shakedown.testing.QuickTier;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuickTier
class PassRateTest {
    private static PassRate of(Share... shares) {
        return PassRate.of(List.of(shares));
    }

    private static void assertInterval(PassRate rate, double low, double high) {
        assertThat(rate.low()).isCloseTo(low, within(1e-4));
        assertThat(rate.high()).isCloseTo(high, within(1e-4));
    }

    @Test
    void oneRepeatGivesThePlainWilsonInterval() {
        assertInterval(of(new Share(1, 1, 81), new Share(0, 1, 182)), 0.2553, 0.3662);
        assertInterval(of(new Share(0, 1, 20)), 0, 0.1611);
    }

    @Test
    void everyTaskWeighsTheSame() {
        assertThat(of(new Share(9, 9, 1), new Share(0, 1, 1)).rate()).isEqualTo(0.5);
    }

    @Test
    void repeatsThatAlwaysAgreeAddNothing() {
        assertInterval(of(new Share(50, 50, 5), new Share(0, 50, 5)), 0.2366, 0.7634);
        assertInterval(of(new Share(50, 50, 20)), 0.8389, 1);
    }

    @Test
    void tasksThatAreAllAlikeCountEveryTrial() {
        assertInterval(of(new Share(5, 10, 10)), 0.4038, 0.5962);
    }

    @Test
    void inBetweenTheSizeComesFromTheVarianceBetweenTasks() {
        // Shares of 0.25 and 0.75 have a variance of 0.625 / 9, which makes 36 effective trials of the 40.
        assertInterval(of(new Share(1, 4, 5), new Share(3, 4, 5)), 0.3447, 0.6553);
    }

    @Test
    void nothingGradedSaysNothing() {
        assertThat(of()).isEqualTo(new PassRate(null, 0, 1));
    }
}
