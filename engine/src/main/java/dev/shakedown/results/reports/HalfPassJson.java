package dev.shakedown.results.reports;

import dev.shakedown.results.statistics.HalfPassLevel;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's half-pass level in the {@link JsonReport}, with the words that the other formats have for it. */
record HalfPassJson(
        HalfPassLevel.Kind kind,
        @Nullable Double level,
        List<@Nullable Double> ci95,
        String text,
        String intervalText,
        List<HalfPassLevel.CurvePoint> curve) {
    static @Nullable HalfPassJson of(@Nullable HalfPassLevel half) {
        return half == null
                ? null
                : new HalfPassJson(
                        half.kind(),
                        half.estimate(),
                        Arrays.asList(half.low(), half.high()),
                        LevelSections.figure(half),
                        LevelSections.interval(half),
                        half.curve());
    }
}
