package dev.shakedown.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The difference lies in the middle, which is the part that a long value loses when it is shown. */
@QuickTier
class LongValuesTest {
    private static final String FILLER = "the same line\n".repeat(200);

    @Test
    void anUnequalTextIsShownWhereItDiffers() {
        assertThat(MatchKind.EQUALS
                        .mismatch(FILLER + "port 81\n" + FILLER, FILLER + "port 80\n" + FILLER, false)
                        .orElseThrow())
                .startsWith("differs at line 201, character 7: expected ...\"port 80\\n")
                .contains("but found ...\"port 81\\n");
    }

    @Test
    void aMissingPhraseIsShownWithWhatComesNearest() {
        assertThat(MatchKind.CONTAINS
                        .mismatch(FILLER + "port 81\n" + FILLER, "port 80", true)
                        .orElseThrow())
                .contains("does not contain \"port 80\" (the nearest is", "port 81");
    }

    @Test
    void jsonIsShownAtThePathThatDiffers() {
        String found = Json.write(Map.of("a", FILLER, "ports", List.of(22, 81), "z", FILLER));
        assertThat(JsonMatch.mismatch(found, Map.of("a", FILLER, "ports", List.of(22, 80), "z", FILLER))
                        .orElseThrow()
                        .reason())
                .endsWith("expected ports[1] to be 80, but found 81");
    }
}
