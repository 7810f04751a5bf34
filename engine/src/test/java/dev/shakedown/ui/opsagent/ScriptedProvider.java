package dev.shakedown.ui.opsagent;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.model.script.WordVectors;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A provider whose model makes the calls that were scripted for a task, one a turn, and then says that all is done. */
final class ScriptedProvider implements AutoCloseable {
    static final String SEEN = "4111 1111 1111 1111";
    static final String HEARD = "Restart the blue server.";

    final MockProvider mock = new MockProvider(this::answer);
    private final Map<String, List<MockProvider.Script>> scripts = new ConcurrentHashMap<>();

    void script(String task, MockProvider.Script... turns) {
        scripts.put(task, List.of(turns));
    }

    static MockProvider.Script shell(String command) {
        return call("shell", Map.of("command", command));
    }

    static MockProvider.Script call(String tool, Map<String, String> arguments) {
        Map<String, Object> function = Map.of("name", tool, "arguments", Json.write(arguments));
        Map<String, Object> message = Map.of("role", "assistant", "tool_calls", List.of(Map.of("function", function)));
        return request -> MockReply.json(
                200, Json.write(Map.of("choices", List.of(Map.of("message", message, "finish_reason", "tool_calls")))));
    }

    /** What the model had been told by its tools when it was last asked. */
    String told() {
        return mock.requests()
                .getLast()
                .body()
                .path("messages")
                .valueStream()
                .filter(message -> message.path("role").asString().equals("tool"))
                .map(message -> message.path("content").asString())
                .collect(Collectors.joining("\n"));
    }

    private MockReply answer(MockProvider.Sent request) throws InterruptedException {
        if (request.uri().endsWith("/embeddings")) {
            List<?> vectors = request.body()
                    .path("input")
                    .valueStream()
                    .map(text -> Map.of("embedding", WordVectors.of(text.asString())))
                    .toList();
            return MockReply.json(200, Json.write(Map.of("data", vectors)));
        }
        if (request.uri().endsWith("/audio/transcriptions")) {
            return MockReply.json(200, Json.write(Map.of("text", HEARD)));
        }
        if (!request.body().has("tools")) {
            return MockReply.chat(request, SEEN, 0, 0);
        }
        JsonNode messages = request.body().path("messages");
        List<MockProvider.Script> turns =
                scripts.getOrDefault(messages.at("/1/content").asString(), List.of());
        int turn = messages.findValues("tool_calls").size();
        return turn < turns.size() ? turns.get(turn).answer(request) : MockReply.chat(request, "All done.", 0, 0);
    }

    @Override
    public void close() {
        mock.close();
    }
}
