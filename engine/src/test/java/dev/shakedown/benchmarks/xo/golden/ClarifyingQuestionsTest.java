package dev.shakedown.benchmarks.xo.golden;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClarifyingQuestionsTest {
    @Test
    void onlyTheProseAsksQuestions() {
        assertThat(ClarifyingQuestions.in("Done. **Which pool?**\n~~~hcl\n# Is it big?\n~~~\n- How much memory?"))
                .containsExactly("Which pool?", "How much memory?");
    }
}
