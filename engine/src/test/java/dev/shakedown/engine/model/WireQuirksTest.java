package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.JarResources;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Shapes that real servers have been seen to send. */
@QuickTier
class WireQuirksTest extends ClientTestBase {
    private static final String FINISH = "{\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}";

    private void answer(MockReply reply) {
        provider.script(request -> reply);
    }

    /** One delta on each line. */
    private void answerDeltas(String deltas) {
        answer(MockReply.events(deltas.lines()
                        .map(delta -> "{\"choices\":[{\"delta\":" + delta + "}]}\n")
                        .collect(Collectors.joining())
                + FINISH));
    }

    private JsonNode replayed() throws InterruptedException {
        Model model = play(contestant());
        model.reply(ModelRequest.of(Message.user("Hello"), model.reply(HELLO).message(), Message.user("Go on")));
        return lastBody().at("/messages/1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void framesEventsOnBytes(String lineEnd) throws InterruptedException {
        String text = "a\u2028b\u0085c \uD83D\uDE00";
        String stream = ": PROCESSING\n\nid: 1\nevent: chunk\ndata:{\"choices\":\ndata: [{\"delta\":{\"content\":\""
                + text + "\"}}]}\n\ndata: ping\n\ndata: " + FINISH;
        answer(MockReply.stream(stream.replace("\n", lineEnd)).byteByByte());

        assertThat(ask(contestant()).message().text()).isEqualTo(text);
    }

    @Test
    void endsAtTheLastEventThoughTheServerKeepsTheStreamOpen() throws InterruptedException {
        provider.script(request -> MockReply.chat(request, "fine").thenStall());

        assertThat(ask(contestant()).message().text()).isEqualTo("fine");
        provider.awaitHangUps(1);
    }

    @Test
    void neverReusesAConnectionThatLlamaCppStreamedOn() throws InterruptedException {
        provider.script(request -> MockReply.chat(request, "fine").header("Server", "llama.cpp"));
        Contestant contestant = contestant();

        for (int call = 0; call < 5; call++) {
            ask(contestant);
        }

        assertThat(provider.requests())
                .extracting(MockProvider.Sent::clientPort)
                .hasSize(5)
                .doesNotHaveDuplicates();
    }

    @Test
    void readsAMislabelledResponseByItsContent() throws InterruptedException {
        provider.script(request -> request.number() == 1
                ? MockReply.chat(request, "one").header("content-type", "text/plain")
                : MockReply.stream("\n\n ", "{\"choices\":[{\"message\":{\"content\":[{\"text\":\"two\"}]}}]}"));
        Contestant contestant = contestant();

        assertThat(ask(contestant).message().text()).isEqualTo("one");
        assertThat(ask(contestant).message().text()).isEqualTo("two");
    }

    @Test
    void skipsAzuresEmptyChunksAndKeepsTheLastOfGeminisUsage() throws InterruptedException {
        answer(MockReply.events("""
                {"choices":[],"id":"","model":"","error":null}
                {"model":"m","choices":[{"delta":{"content":"a"},"finish_reason":"stop"}],"usage":{"prompt_tokens":5,"completion_tokens":1}}
                {"choices":[{"content_filter_results":{}}],"usage":null}
                {"choices":[{"delta":{"content":"b"},"finish_reason":"stop"}],"usage":{"prompt_tokens":5,"completion_tokens":2,"total_tokens":30}}
                """));

        ModelReply reply = ask(contestant());

        assertThat(reply.message().text()).isEqualTo("ab");
        assertThat(reply.usage()).isEqualTo(new TokenUsage(5, 25, 0, 0, 0));
        assertThat(reply.servedBy()).isEqualTo("m");
    }

    @Test
    void takesAnEmptyReplyThatFinishedAsTheModelsAnswer() throws InterruptedException {
        answerDeltas("{\"content\":null,\"reasoning\":\"Hmm.\"}");

        assertThat(ask(contestant()).message().text()).isEmpty();
        assertThat(provider.requests()).hasSize(1);
    }

    @Test
    void readsARefusalField() throws InterruptedException {
        answerDeltas("{\"refusal\":\"No.\"}");

        assertThat(ask(contestant()).finish()).isEqualTo(ModelReply.Finish.REFUSED);
    }

    @Test
    void separatesCallsThatHaveNoIndexOrId() throws InterruptedException {
        answerDeltas("""
                {"tool_calls":[{"id":"","function":{"name":"shell","arguments":"{\\"n\\":1}"}}]}
                {"tool_calls":[{"id":"","function":{"name":"shell","arguments":{"n":2}}}]}
                {"tool_calls":[{"function":{"name":"status"}}]}
                """);

        assertThat(ask(contestant()).message().parts())
                .containsExactly(
                        new MessagePart.ToolCall("call_1_0", "shell", "{\"n\":1}"),
                        new MessagePart.ToolCall("call_1_1", "shell", "{\"n\":2}"),
                        new MessagePart.ToolCall("call_1_2", "status", "{}"));
    }

    @Test
    void joinsFragmentsWhateverTheirIndexesAndIds() throws InterruptedException {
        answerDeltas("""
                {"tool_calls":[{"index":1,"id":"a","function":{"name":"x","arguments":"{"}}]}
                {"tool_calls":[{"index":2,"id":"a","function":{"name":"y","arguments":"{oops"}}]}
                {"tool_calls":[{"index":1,"id":null,"function":{"name":"","arguments":"} "}}]}
                {"tool_calls":[{"index":1,"id":"c","function":{"name":"x","arguments":""}}]}
                """);

        assertThat(ask(contestant()).message().parts())
                .containsExactly(
                        new MessagePart.ToolCall("a", "x", "{} "),
                        new MessagePart.ToolCall("call_1_1", "y", "{oops"),
                        new MessagePart.ToolCall("c", "x", "{}"));
    }

    @Test
    void replaysEmptyReasoningAndGeminisSignature() throws InterruptedException {
        answerDeltas("""
                {"reasoning_content":"","reasoning_details":[],"tool_calls":[{"id":"a","function":{"name":"x"}}]}
                {"tool_calls":[{"extra_content":{"google":{"thought_signature":"s"}}}]}
                """);

        assertThat(replayed()).isEqualTo(json("""
                {"role":"assistant","content":null,"reasoning_content":"","reasoning_details":[],
                 "tool_calls":[{"id":"a","type":"function","function":{"name":"x","arguments":"{}"},
                                "extra_content":{"google":{"thought_signature":"s"}}}]}"""));
    }

    @Test
    void leavesOutAnEmptyTurnThatAnthropicWouldRefuse() throws InterruptedException {
        answer(MockReply.json(200, "{\"content\":[],\"stop_reason\":\"end_turn\"}"));

        play(contestant("api: anthropic", ""))
                .reply(ModelRequest.of(Message.user("a"), Message.assistant(" \n"), Message.user("b")));

        assertThat(lastBody().path("messages")).isEqualTo(json("""
                [{"role":"user","content":[{"type":"text","text":"a"},{"type":"text","text":"b"}]}]"""));
    }

    @Test
    void seesThatALocalServerStoppedAResponseAtItsCap() throws InterruptedException {
        answer(MockReply.json(200, """
                {"status":"completed","incomplete_details":null,"error":null,"usage":{"input_tokens":10,"output_tokens":2},
                 "output":[{"type":"message","content":[{"type":"output_text","text":"In this"}]}]}"""));

        assertThat(ask(contestant("api: openai-responses", "params: {max_tokens: 2}"))
                        .finish())
                .isEqualTo(ModelReply.Finish.TRUNCATED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            openai           | {"error":{"code":502,"message":"upstream"},"choices":[{"finish_reason":"error"}]}
            openai           | {"choices":[{"delta":{},"finish_reason":"insufficient_system_resource"}]}
            openai           | {"choices":[{"delta":{"content":"cut
            openai           | [DONE]
            anthropic        | {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}
            anthropic        | {"type":"message_start","message":{"content":[],"usage":{"output_tokens":1}}}
            openai-responses | {"type":"response.failed","response":{"status":"failed","error":{"code":"server_error"}}}
            openai-responses | {"type":"error","code":"server_error","message":"Oops"}
            """)
    void retriesAFailureInsideAStream(String api, String event) throws InterruptedException {
        MockReply whole = MockReply.json(200, JarResources.text(getClass(), api + "/reply.json"));
        provider.script(MockProvider.inTurn(MockReply.events(event), whole));

        assertThat(ask(contestant("api: " + api, "")).message().text()).isEqualTo("Let me look.");
        assertThat(provider.requests()).hasSize(2);
    }

    @Test
    void dropsTheTextThatCameBeforeAnErrorAndCountsItAsPaid() throws InterruptedException {
        failOnceWith(MockReply.stream(
                "data: {\"choices\":[{\"delta\":{\"content\":\"half\"}}]}\n\n",
                "error: {\"code\":500,\"message\":\"slot failed\"}\n\n",
                "data: [DONE]\n\n"));

        assertThat(ask(contestant()).message().text()).isEqualTo("fine");
        assertThat(meter.settled).containsExactly("lost", "replied");
    }
}
