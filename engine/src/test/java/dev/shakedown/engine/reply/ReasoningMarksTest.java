package dev.shakedown.engine.reply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class ReasoningMarksTest {
    private static final List<String> DRAFTS = List.of(
            "Maybe Lyon?",
            "\nA draft:\n```hcl\nlocals { a = 1 }\n```\nNo.\n",
            "\nA draft:\n```hcl\nlocals {\n",
            "It should stop at \"</think>\", or `[/THINK]`, I believe.",
            "The pipe is 5\" wide, says `ls`");
    private static final List<String> ANSWERS = List.of(
            "Paris",
            "\"Paris\" it is",
            "{\"stop\": \"</think>\"}",
            "{\n  \"template\": \"<think>\\n{x}\\n</think> and so on\"\n}",
            "stop: ['</think>', '[/THINK]']",
            "```xml\n<incident><reasoning>disk full</reasoning></incident>\n```",
            "<incident><reasoning>disk full</reasoning></incident>",
            "Use:\n~~~yaml\nstop: </think>\n~~~\nDone.",
            "stop: </think>",
            "Strip `<think>...</think>` first.",
            "It wraps them in <think> tags, and ends with </think>.",
            "They lie between <think> and </think> in the text.");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<think>DRAFT</think>ANSWER",
                "<thought>DRAFT</thought>\n\nANSWER",
                "<seed:think>DRAFT</seed:think>ANSWER",
                "[THINK]DRAFT[/THINK]ANSWER",
                "◁think▷DRAFT◁/think▷ANSWER",
                "<|channel>thought\nDRAFT<channel|>ANSWER",
                "<|channel|>analysis<|message|>DRAFT<|end|><|start|>assistant<|channel|>final<|message|>ANSWER",
                "analysisDRAFTassistantfinalANSWER",
                "<|begin_of_thought|>DRAFT<|end_of_thought|>\nANSWER",
                "<|START_THINKING|>DRAFT<|END_THINKING|>ANSWER",
                "Here is my thought process:\nDRAFT\nHere is my response:\nANSWER",
                "ANSWER"
            })
    void onlyTheAnswerIsLeft(String form) {
        for (String draft : DRAFTS) {
            for (String answer : ANSWERS) {
                String reply = form.replace("DRAFT", draft).replace("ANSWER", answer);
                assertThat(ReasoningMarks.remove(reply)).as(reply).isEqualTo(answer);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Lyon, or `Nice`</think>Paris",
                "I say \"Lyon\"</think>Paris",
                "```\nLyon\n</think>\nParis",
                "<think>Lyon</think>Par<think>Nice</think>is",
                "Paris[THINK]or Lyon",
                "<|channel|>final<|message|>Paris<|return|>",
                "<|START_THINKING|>Lyon<|END_THINKING|><|START_RESPONSE|>Paris<|END_RESPONSE|>"
            })
    void marksNeedNotComeAsOnePair(String reply) {
        assertThat(ReasoningMarks.remove(reply)).isEqualTo("Paris");
    }

    @Test
    @Quickly
    void aModelThatLoopsIsReadInOnePass() {
        for (String piece : List.of("<think>", "</think>", ": \"", "`", "> ", "```\n", "\\\"", "<a>")) {
            assertThat(ReasoningMarks.remove("x: \"" + piece.repeat(20_000) + "\n</think>Paris"))
                    .endsWith("Paris");
        }
    }
}
