package dev.shakedown.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** However an answer is dressed, it passes where it is expected, and what the working names does not. */
@QuickTier
class AnswerFormattingTest {
    private static final int ROUNDS = 500;
    private static final List<String> STYLES = List.of(
            "%s",
            "**%s**",
            "*%s*",
            "__%s__",
            "`%s`",
            "$%s$",
            "\\(%s\\)",
            "\\boxed{%s}",
            "$\\boxed{\\text{%s}}$",
            "\"%s\"",
            "“%s”",
            "\\[ \\textbf{%s} \\]");
    private static final List<String> MARKS = List.of(
            "The answer is %s.",
            "So the final answer is: %s",
            "ANSWER: %s",
            "**Answer:** %s",
            "**Answer**: %s",
            "### Final Answer\n\n%s",
            "<answer>%s</answer>",
            "The correct answer is\n%s",
            "- Final answer: %s");

    private final Random random = new Random(15);

    /** @param written one way to write the right answer */
    private record Sample(String right, String written, String wrong) {}

    @Test
    void numbers() throws InterruptedException {
        holds(random -> {
            int value = random.nextInt(2_000_000) >> random.nextInt(20);
            boolean negative = value > 0 && random.nextInt(4) == 0;
            String digits = String.format(Locale.ROOT, "%,d", value)
                    .replace(",", any(List.of("", ",", "{,}", "\\,", ",\\!", "\u202f", "\u2009", " ")));
            return new Sample(
                    (negative ? "-" : "") + value,
                    (negative ? any(List.of("-", "−", "–")) : "")
                            + any(List.of("", "$", "\\$", "€"))
                            + digits
                            + any(List.of("", ".0", ".00"))
                            + any(List.of("", " dollars", " m²", "kg", "\\,\\mathrm{cm}^{3}")),
                    String.valueOf(value + 1));
        });
    }

    @Test
    void options() throws InterruptedException {
        holds(random -> {
            int position = random.nextInt(10);
            String letter = Character.toString('A' + position);
            return new Sample(
                    letter,
                    any(List.of("%s", "(%s)", "%s)", "option %s")).formatted(letter),
                    "(" + Character.toString('A' + (position + 1) % 10) + ")");
        });
    }

    @Test
    void yesAndNo() throws InterruptedException {
        holds(random -> {
            List<String> pair = any(List.of(List.of("Yes", "No"), List.of("True", "False")));
            int side = random.nextInt(2);
            String word = pair.get(side);
            return new Sample(
                    word,
                    any(List.of(word, word.toUpperCase(Locale.ROOT), word.toLowerCase(Locale.ROOT))),
                    pair.get(1 - side));
        });
    }

    @Test
    void names() throws InterruptedException {
        holds(random -> {
            String name = any(List.of("us-east-1", "read-only", "New York", "web-1"));
            return new Sample(name, name.replace("-", any(List.of("-", "\u2010", "\u2011", "–"))), "Lyon");
        });
    }

    private void holds(Function<Random, Sample> samples) throws InterruptedException {
        for (int round = 0; round < ROUNDS; round++) {
            Sample sample = samples.apply(random);
            String styled = any(STYLES).formatted(sample.written());
            String reply = random.nextInt(5) == 0
                    ? styled
                    : "One might think of " + sample.wrong() + " at first.\n\n"
                            + any(MARKS).formatted(styled)
                            + any(List.of("", "\n", "\n\nSome would have said " + sample.wrong() + "."));
            reply = reply.replace("\n", any(List.of("\n", "\r\n"))).replace(" ", any(List.of(" ", "\u00a0")));
            assertThat(FinalAnswerTest.grade("", sample.right(), reply).passed())
                    .as("%s in %s", sample.right(), reply)
                    .isTrue();
            assertThat(FinalAnswerTest.grade("", sample.wrong(), reply).passed())
                    .as("%s in %s", sample.wrong(), reply)
                    .isFalse();
        }
    }

    private <T> T any(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
