package dev.shakedown.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a solver hands in.
 *
 * @param answer the model's final words, without its reasoning
 * @param repairs how often the model was sent back to try again
 * @param stage the furthest step that succeeded, where the solver has steps
 * @param failure set when the model has failed whatever the checks say; they still run, for the record
 */
public record Submission(
        String answer,
        int repairs,
        @Nullable String stage,
        Map<String, Double> scores,
        @Nullable Failure failure) {
    public static Submission of(String answer) {
        return new Submission(answer, 0, null, Map.of(), null);
    }
}
