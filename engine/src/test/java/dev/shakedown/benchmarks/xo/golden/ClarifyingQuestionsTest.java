package dev.shakedown.benchmarks.xo.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import org.junit.jupiter.api.Test;

@QuickTier
class ClarifyingQuestionsTest {
    @Test
    void onlyTheProseAsksQuestions() {
        assertThat(ClarifyingQuestions.in("Done. **Which pool?**\n~~~hcl\n# Is it big?\n~~~\n- How much memory?"))
                .containsExactly("Which pool?", "How much memory?");
    }
}
