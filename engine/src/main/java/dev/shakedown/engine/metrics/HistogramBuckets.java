package dev.shakedown.engine.metrics;

import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.stream.LongStream;

/** The bounds of the histograms. They are few and fixed, so that processes can be added up. */
enum HistogramBuckets {
    /** For work that should take milliseconds. */
    QUICK(1, 2, 5, 10, 25, 50, 100, 250, 1_000, 5_000),
    /** For work that may take minutes. */
    SLOW(10, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 30_000, 60_000, 120_000, 300_000, 900_000);

    @SuppressWarnings("ImmutableEnumChecker") // It is never written to, and Micrometer copies it.
    private final long[] milliseconds;

    HistogramBuckets(long... milliseconds) {
        this.milliseconds = milliseconds;
    }

    Timer.Builder timer(String name, String description) {
        return Timer.builder(name)
                .description(description)
                .serviceLevelObjectives(
                        LongStream.of(milliseconds).mapToObj(Duration::ofMillis).toArray(Duration[]::new));
    }
}
