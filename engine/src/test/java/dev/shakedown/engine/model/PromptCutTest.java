package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.testing.QuickTier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The counts are those of Ollama 0.24 with a context of 4,096 tokens, where the sentence takes 12. */
@QuickTier
class PromptCutTest extends ClientTestBase {
    private static final String SENTENCE = "The server keeps a log of every request that it gets. ";

    private static ModelRequest turns(int... sentences) {
        return ModelRequest.of(IntStream.range(0, sentences.length)
                .mapToObj(turn -> turn % 2 == 0
                        ? Message.user(SENTENCE.repeat(sentences[turn]))
                        : Message.assistant(SENTENCE.repeat(sentences[turn])))
                .toArray(Message[]::new));
    }

    private void count(int... tokens) {
        provider.script(request -> MockReply.chat(request, "fine", tokens[request.number() - 1], 2));
    }

    private void answer(String fields) {
        provider.script(
                request -> MockReply.json(200, "{\"choices\":[{\"message\":{\"content\":\"fine\"}}]," + fields + "}"));
    }

    @Test
    void aCutPromptIsPaidForButNeitherKeptNorRetried() {
        count(4_096);
        Contestant contestant = contestant("", "price: {input: 1, output: 0}");

        Failure failure = failure(play(contestant), turns(1_000));

        assertThat(failure.cause()).isEqualTo(FailureCause.PROMPT_CUT);
        assertThat(failure.reason()).contains("4,096 tokens", "OLLAMA_CONTEXT_LENGTH");
        assertThat(meter.settled).containsExactly("discarded");
        assertThat(meter.discarded.cost()).isEqualByComparingTo("0.004096");
        assertThat(contestant.stopped()).isEmpty();
    }

    @Test
    void ollamaIsBelievedAtOnce() {
        answer("\"system_fingerprint\":\"fp_ollama\",\"usage\":{\"prompt_tokens\":10}");
        assertThat(failure(play(contestant()), turns(10, 400, 1)).cause()).isEqualTo(FailureCause.PROMPT_CUT);

        answer("\"system_fingerprint\":\"fp_ollama\",\"usage\":{\"prompt_tokens\":4096}");
        assertThat(failure(play(contestant()), turns(400)).cause()).isEqualTo(FailureCause.PROMPT_CUT);
    }

    @Test
    void seesTheCountFallAsAConversationGrows() throws InterruptedException {
        count(130, 10);
        Model model = play(contestant());
        model.reply(turns(10));

        assertThat(failure(model, turns(10, 400, 1)).cause()).isEqualTo(FailureCause.PROMPT_CUT);
    }

    @Test
    void seesOneEarlyTurnDroppedThoughTheCountStillGrows() throws InterruptedException {
        count(370, 1_580, 3_990, 4_000);
        Model model = play(contestant());
        model.reply(turns(30));
        model.reply(turns(30, 50, 50));
        model.reply(turns(30, 50, 50, 100, 100));

        assertThat(failure(model, turns(30, 50, 50, 100, 100, 20, 10)).cause()).isEqualTo(FailureCause.PROMPT_CUT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "{\"prompt_tokens\":0,\"completion_tokens\":5}",
                "{\"prompt_tokens\":10}",
                "{\"prompt_tokens\":100}",
                "{\"prompt_tokens\":1000}"
            })
    void aServerThatDoesNotCountRaisesNoAlarm(String usage) throws InterruptedException {
        answer("\"usage\":" + usage);
        Model model = play(contestant());

        for (ModelRequest request :
                List.of(turns(5), turns(5, 5, 5), turns(5, 5, 5, 9, 9), turns(5, 5, 5, 9, 9, 900, 900))) {
            model.reply(request);
        }

        assertThat(meter.settled).containsOnly("replied");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {SENTENCE, "1 2 3 ", "=========                    ", "\u670d\u52a1\u5668", "  name = var.name\n"
            })
    void roughCountsOfAnyTextRaiseNoAlarm(String unit) throws InterruptedException {
        provider.script(request -> {
            long length = request.body()
                    .path("messages")
                    .valueStream()
                    .mapToLong(turn -> turn.path("content").asString().length())
                    .sum();
            return MockReply.chat(request, "fine", length / 4, 2);
        });
        Model model = play(contestant());
        List<Message> messages = new ArrayList<>();

        for (int turn = 1; turn <= 8; turn++) {
            messages.add(Message.user(unit.repeat(40 * turn)));
            messages.add(model.reply(new ModelRequest(messages, List.of())).message());
        }

        assertThat(meter.settled).containsOnly("replied");
    }

    @Test
    void cachedTokensCount() throws InterruptedException {
        answer("""
                "system_fingerprint":"fp_ollama","usage":{"prompt_tokens":9,"prompt_tokens_details":{"cached_tokens":3600}}""");

        assertThat(play(contestant()).reply(turns(300)).usage().inputTokens()).isEqualTo(3_609);
    }

    @Test
    void reasoningThatATemplateDropsIsNoCut() throws InterruptedException {
        count(1_400, 200);
        Model model = play(contestant());
        List<Message> messages = new ArrayList<>(turns(10).messages());
        messages.add(Message.assistant("<think>" + SENTENCE.repeat(100) + "</think>"));
        model.reply(new ModelRequest(messages, List.of()));
        messages.add(Message.user("Go on."));

        assertThat(model.reply(new ModelRequest(messages, List.of())).message().text())
                .isEqualTo("fine");
    }
}
