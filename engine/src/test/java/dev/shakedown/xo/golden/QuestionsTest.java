package dev.shakedown.xo.golden;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class QuestionsTest {
    @Test
    void onlyTheProseAsksQuestions() {
        assertThat(Questions.in("Done. **Which pool?**\n~~~hcl\n# Is it big?\n~~~\n- How much memory?"))
                .containsExactly("Which pool?", "How much memory?");
    }
}
