package dev.shakedown.benchmarks.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import dev.shakedown.testing.Seeded;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class JudgeMarksTest {
    /** A tilde stands for a line feed. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3                                                                       | 3
            0                                                                       | 0
            It adds 2 subnets in 10.0.1.0/24.~~**Score:** 4                         | 4
            Score: 1 at first sight, but no.~Final score: 3/4                       | 3
            1. It makes a server.~2. It lacks 1 output.~Usefulness (0-4): 2         | 2
            I would rate this commit a 3 out of 4, since 2 details are off.         | 3
            This earns three out of four.                                           | 3
            After reviewing all 5 requirements, I'd give it a 2 because of the SKU. | 2
            On a scale of 0 to 4, the score is 1.                                   | 1
            {"score": 4, "reason": "all 3 parts are there"}                         | 4
            4 - could be merged as it is                                            | 4
            I cannot judge this.                                                    |
            It changes 3 files.                                                     |
            1. It makes a server.~2. It is fine.                                    |
            Score: 7                                                                |
            Score: -1                                                               |
            Score: 4/10                                                             |
            Score: 3 or 4                                                           |
            Either 2/4 or 3/4.                                                      |
            """)
    void readsAMarkOrNone(String reply, Double mark) {
        assertThat(JudgeMarks.read(reply.replace('~', '\n'), "usefulness").orElse(null))
                .isEqualTo(mark);
    }

    @Test
    void aLabelledMarkIsFoundAmongOtherNumbers() {
        String[] prose = {
            "It adds 2 subnets. ", "\n", "1. It lacks an output.\n", "On a scale of 0 to 4. ", "`10.0.1.0/24` "
        };
        Seeded.check(random -> {
            int mark = random.nextInt(JudgeMarks.BEST + 1);
            String reply = Seeded.jumble(random, 6, prose) + "\n"
                    + Seeded.pick(random, "Score: ", "**Final score:** ", "Usefulness (0-4): ") + mark
                    + Seeded.pick(random, "", "/4", " out of 4") + "\n" + Seeded.jumble(random, 6, prose);
            assertThat(JudgeMarks.read(reply, "usefulness")).as(reply).contains((double) mark);
        });
    }

    @Test
    @Quickly
    void aJudgeThatLoopsIsReadInOnePass() {
        assertThat(JudgeMarks.read("1".repeat(300_000) + "x", "usefulness")).isEmpty();
        assertThat(JudgeMarks.read("The score: 1. ".repeat(20_000), "usefulness"))
                .contains(1.0);
    }
}
