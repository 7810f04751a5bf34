package dev.shakedown.results.statistics;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The level at which a model passes half the time, with a 95% interval. Nothing in it reaches past the levels at which the
 * model was graded.
 *
 * @param level the estimate; for {@code ABOVE} and {@code BELOW} the last level graded on that side; otherwise null
 * @param low null where the interval is open
 * @param high null where the interval is open
 * @param curve the fitted pass rates, or none unless the rate falls with the level
 */
public record HalfPassLevel(
        Kind kind,
        @Nullable Double level,
        @Nullable Double low,
        @Nullable Double high,
        List<CurvePoint> curve) {
    public enum Kind {
        ESTIMATED,
        ABOVE,
        BELOW,
        NOT_FALLING,
        TOO_FEW_LEVELS
    }

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record CurvePoint(double level, double rate) {}

    /** @param levels the graded tasks of each level that has any */
    public static HalfPassLevel of(SortedMap<Integer, List<PassRate.Share>> levels) {
        return levels.size() < 2 ? none(Kind.TOO_FEW_LEVELS) : new LevelFit(levels).halfPassLevel();
    }

    static HalfPassLevel none(Kind why) {
        return new HalfPassLevel(why, null, null, null, List.of());
    }

    /** Null unless it lies within the levels that were graded. */
    public @Nullable Double estimate() {
        return kind == Kind.ESTIMATED ? level : null;
    }
}
