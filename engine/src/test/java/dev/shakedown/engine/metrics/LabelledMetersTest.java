package dev.shakedown.engine.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuickTier
class LabelledMetersTest {
    @Test
    void valuesBeyondTheBoundShareOneSeries() {
        List<String> registered = new ArrayList<>();
        LabelledMeters<String> labelled = new LabelledMeters<>(label -> {
            registered.add(label);
            return label;
        });
        for (int number = 0; number < 5_000; number++) {
            labelled.of("model-" + number);
        }

        assertThat(registered).hasSize(101).endsWith("(other)");
        assertThat(labelled.of("model-7")).isEqualTo("model-7");
        assertThat(labelled.of("model-100")).isEqualTo("(other)");
    }

    @Test
    void aLongValueIsCut() {
        assertThat(new LabelledMeters<>(label -> label).of("x".repeat(10_000))).hasSizeLessThan(300);
    }
}
