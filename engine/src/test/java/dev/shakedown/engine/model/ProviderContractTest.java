package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.wire.WireFormat;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Tool;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.JarResources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** What every wire format must do, streamed and not. Sample bodies lie beside this class. */
@ParameterizedClass
@CsvSource({"CHAT,true", "CHAT,false", "RESPONSES,true", "RESPONSES,false", "MESSAGES,true", "MESSAGES,false"})
@QuickTier
class ProviderContractTest extends ClientTestBase {
    private static final Tool SHELL = new Tool("shell", "Runs a command.", Map.of("type", "object"));
    private static final Message QUESTION = new Message(
            Message.Speaker.USER,
            List.of(new MessagePart.Text("What is this?"), new MessagePart.Image("image/png", "AAAA")));

    private final WireFormat api;
    private final boolean stream;

    ProviderContractTest(WireFormat api, boolean stream) {
        this.api = api;
        this.stream = stream;
    }

    private Contestant contestant(String modelEntries) {
        return contestant("api: " + api.label() + ", stream: " + stream, modelEntries);
    }

    private String fixture(String name) {
        return JarResources.text(ProviderContractTest.class, api.label() + "/" + name);
    }

    private void answer(UnaryOperator<String> edit) {
        provider.script(request -> stream
                ? MockReply.events(edit.apply(fixture("reply.jsonl")))
                : MockReply.json(200, edit.apply(fixture("reply.json"))));
    }

    private void answerEnding(String chat, String responses, String messages) {
        answer(reply -> switch (api) {
            case CHAT -> reply.replace("\"finish_reason\":\"tool_calls\"", "\"finish_reason\":\"" + chat + "\"");
            case RESPONSES ->
                reply.replace(
                        "\"status\":\"completed\"",
                        "\"status\":\"incomplete\",\"incomplete_details\":{\"reason\":\"" + responses + "\"}");
            case MESSAGES -> reply.replace("\"stop_reason\":\"tool_use\"", "\"stop_reason\":\"" + messages + "\"");
        });
    }

    @BeforeEach
    void answerPlainly() {
        answer(reply -> reply);
    }

    @Test
    void readsTextCallsReasoningAndUsage() throws InterruptedException {
        ModelReply reply = ask(contestant(""));

        assertThat(reply.message().text()).isEqualTo("Let me look.");
        assertThat(reply.message().parts(MessagePart.ToolCall.class))
                .containsExactly(
                        new MessagePart.ToolCall("a", "shell", "{\"command\":\"ls\"}"),
                        new MessagePart.ToolCall("b", "status", "{}"));
        assertThat(reply.message().parts(MessagePart.Reasoning.class))
                .extracting(MessagePart.Reasoning::text)
                .containsExactly("A picture.");
        assertThat(reply.finish()).isEqualTo(ModelReply.Finish.COMPLETE);
        assertThat(reply.usage()).isEqualTo(new TokenUsage(1_000, 50, 600, 100, 10));
        assertThat(reply.cost()).isNull();
        assertThat(reply.servedBy()).isEqualTo("tiny-2");
        assertThat(reply.latency()).isPositive();
        assertThat(meter.settled).containsExactly("replied");
    }

    @Test
    void chargesEachTokenOnceAtItsOwnRate() throws InterruptedException {
        ModelReply reply = ask(contestant("price: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75}"));

        assertThat(reply.cost()).isEqualByComparingTo("0.002205");
    }

    @Test
    void sendsTheConversationBackWithItsReasoningUnchanged() throws InterruptedException {
        Model model = play(contestant("""
                params: {temperature: 0.2, top_p: 0.9, max_tokens: 99, reasoning_effort: low, system_prompt: Be brief.,
                  extra_body: {provider: {only: [one]}, stream_options: null}}"""));
        List<Message> messages = new ArrayList<>(List.of(Message.system("Be right."), QUESTION));
        messages.add(model.reply(new ModelRequest(messages, List.of(SHELL))).message());
        messages.add(new Message(Message.Speaker.TOOL, List.of(new MessagePart.ToolResult("a", "cat.png", false))));
        messages.add(new Message(Message.Speaker.TOOL, List.of(new MessagePart.ToolResult("b", "no such tool", true))));
        model.reply(new ModelRequest(messages, List.of(SHELL)));

        assertThat(provider.requests().getLast().streamed()).isEqualTo(stream);
        assertThat(((ObjectNode) lastBody()).without("stream")).isEqualTo(json(fixture("request.json")));
    }

    @Test
    void sendsOnlyWhatTheUserSet() throws InterruptedException {
        ask(contestant(""));

        MockProvider.Sent sent = provider.requests().getFirst();
        assertThat(sent.uri()).isEqualTo("/v1" + api.path());
        assertThat(sent.body().propertyNames())
                .isSubsetOf(
                        "model",
                        "messages",
                        "input",
                        "stream",
                        "stream_options",
                        api == WireFormat.MESSAGES ? "max_tokens" : "");
        assertThat(sent.headers().get("authorization")).isEqualTo(api == WireFormat.MESSAGES ? null : "Bearer " + KEY);
        assertThat(sent.headers().get("x-api-key")).isEqualTo(api == WireFormat.MESSAGES ? KEY : null);
        assertThat(sent.headers().contains("anthropic-version")).isEqualTo(api == WireFormat.MESSAGES);
    }

    @Test
    void keepsTheTextOfAReplyThatWasCutOff() throws InterruptedException {
        answerEnding("length", "max_output_tokens", "max_tokens");

        ModelReply reply = ask(contestant(""));

        assertThat(reply.finish()).isEqualTo(ModelReply.Finish.TRUNCATED);
        assertThat(reply.message().text()).isEqualTo("Let me look.");
    }

    @Test
    void marksAFilteredReplyAsRefused() throws InterruptedException {
        answerEnding("content_filter", "content_filter", "refusal");

        assertThat(ask(contestant("")).finish()).isEqualTo(ModelReply.Finish.REFUSED);
        assertThat(provider.requests()).hasSize(1);
    }

    @Test
    void neverTakesHalfAReplyForAWholeOne() {
        answer(reply -> stream
                ? reply.lines().limit(4).collect(Collectors.joining("\n"))
                : reply.substring(0, reply.length() / 2));

        assertThat(failure(contestant("")).cause()).isEqualTo(FailureCause.UNAVAILABLE);
        assertThat(meter.settled).hasSize(6).containsOnly("lost");
    }

    @Test
    void masksAKeyThatTheReplyRepeats() throws InterruptedException {
        answer(reply -> reply.replace("look.", KEY).replace("picture.", KEY).replace("command", KEY));

        assertThat(ask(contestant("")).toString()).contains("Let me [secret]").doesNotContain(KEY);
    }

    @Test
    void replaysAModelsMalformedCallInAFormThatServersAccept() throws InterruptedException {
        Message broken =
                new Message(Message.Speaker.ASSISTANT, List.of(new MessagePart.ToolCall("a", "rm -rf", "{oops")));
        Message foreign = new Message(
                Message.Speaker.ASSISTANT, List.of(new MessagePart.Reasoning("", "other", "{\"x\":\"alien\"}")));

        play(contestant("")).reply(ModelRequest.of(Message.user("half a pair \uD83D"), broken, foreign));

        assertThat(lastBody().toString())
                .contains("\"rm_-rf\"", "{}", "half a pair")
                .doesNotContain("oops", "alien");
    }
}
