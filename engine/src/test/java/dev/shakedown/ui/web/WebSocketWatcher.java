package dev.shakedown.ui.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.util.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A websocket client that keeps its state as the dashboard does. */
public final class WebSocketWatcher implements AutoCloseable, WebSocket.Listener {
    /** Those that {@link #await} has taken in so far. */
    public final List<JsonNode> messages = new ArrayList<>();

    private final BlockingQueue<String> arrived = new LinkedBlockingQueue<>();
    private final StringBuilder partial = new StringBuilder();
    private final ObjectNode state = Json.MAPPER.createObjectNode();
    private final WebSocket socket;

    WebSocketWatcher(HttpClient http, URI address, Map<String, String> headers) {
        WebSocket.Builder builder = http.newWebSocketBuilder();
        headers.forEach(builder::header);
        socket = builder.buildAsync(address, this).join();
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            arrived.add(partial.toString());
            partial.setLength(0);
        }
        from.request(1);
        return null;
    }

    public JsonNode await(Predicate<JsonNode> condition) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
        while (messages.isEmpty() || !condition.test(state)) {
            String text = arrived.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            assertThat(text).as("a message after %s", state).isNotNull();
            ObjectNode message = (ObjectNode) Json.MAPPER.readTree(text);
            OpenApiContract.check("#/components/schemas/Event", message);
            messages.add(message);
            state.setAll(message);
        }
        return state.deepCopy();
    }

    @Override
    public void close() {
        socket.abort();
    }
}
