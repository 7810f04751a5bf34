package dev.shakedown.engine.model;

import dev.shakedown.util.Json;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a {@link MockProvider} sends. */
public final class MockReply {
    private enum Ending {
        END,
        RESET,
        STALL,
        REPEAT
    }

    private final int status;
    private final Map<String, String> headers = new HashMap<>();
    private List<Buffer> chunks;
    private Ending ending = Ending.END;

    private MockReply(int status, String type, List<Buffer> chunks) {
        this.status = status;
        this.chunks = chunks;
        headers.put("content-type", type);
    }

    public static MockReply json(int status, String body) {
        return new MockReply(status, "application/json", List.of(Buffer.buffer(body)));
    }

    /** An error in OpenAI's shape. */
    public static MockReply error(int status, String code, String message) {
        return json(status, Json.write(Map.of("error", Map.of("code", code, "message", message))));
    }

    /** A stream with one event for each line of the text. */
    public static MockReply events(String lines) {
        return stream(lines.lines().map(data -> "data: " + data + "\n\n").toArray(String[]::new));
    }

    /** A stream of exactly these chunks. */
    public static MockReply stream(String... chunks) {
        return new MockReply(
                200, "text/event-stream", Stream.of(chunks).map(Buffer::buffer).toList());
    }

    /** Keeps the request open until the client gives up. */
    public static MockReply never() {
        return stream().thenStall();
    }

    /** A chat completion with 100 input and 20 output tokens, streamed if the request asks for that. */
    public static MockReply chat(MockProvider.Sent request, String text) {
        return chat(request, text, 100, 20);
    }

    public static MockReply chat(MockProvider.Sent request, String text, long inputTokens, long outputTokens) {
        String origin = "\"model\":" + request.body().path("model");
        String usage =
                "\"usage\":" + Json.write(Map.of("prompt_tokens", inputTokens, "completion_tokens", outputTokens));
        String message = Json.write(Map.of("role", "assistant", "content", text));
        return request.streamed()
                ? events("""
                        {%s,"choices":[{"delta":%s}]}
                        {"choices":[{"delta":{},"finish_reason":"stop"}]}
                        {"choices":[],%s}
                        [DONE]""".formatted(origin, message, usage))
                : json(200, """
                        {%s,"choices":[{"message":%s,"finish_reason":"stop"}],%s}""".formatted(origin, message, usage));
    }

    public MockReply header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    public MockReply byteByByte() {
        chunks = chunks.stream()
                .flatMap(chunk -> IntStream.range(0, chunk.length()).mapToObj(at -> chunk.getBuffer(at, at + 1)))
                .toList();
        return this;
    }

    /** Closes the connection in place of ending the body. */
    public MockReply thenReset() {
        ending = Ending.RESET;
        return this;
    }

    public MockReply thenStall() {
        ending = Ending.STALL;
        return this;
    }

    /** Sends the last chunk again and again, until the client gives up. */
    public MockReply thenRepeat() {
        ending = Ending.REPEAT;
        return this;
    }

    void play(HttpServerRequest request, Vertx vertx) {
        HttpServerResponse response = request.response();
        if (response.closed()) {
            return;
        }
        response.setStatusCode(status).setChunked(true).headers().addAll(headers);
        Future<Void> written = Future.succeededFuture();
        for (Buffer chunk : chunks) {
            written = response.write(chunk);
        }
        switch (ending) {
            case END -> response.end();
            case RESET -> written.onComplete(done -> request.connection().close());
            case STALL -> {}
            case REPEAT -> repeat(response, vertx);
        }
    }

    private void repeat(HttpServerResponse response, Vertx vertx) {
        if (!response.closed()) {
            response.write(chunks.getLast()).onSuccess(done -> vertx.setTimer(5, id -> repeat(response, vertx)));
        }
    }
}
