package dev.shakedown.agents;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.model.wire.RelayedBody;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A scripted model's replies in each of the four APIs, with 100 input and 20 output tokens. */
public final class ProtocolReplies {
    /** The shell tools of the shipped agents, each with the name of its argument. */
    private static final Map<String, String> SHELL_TOOLS =
            Map.of("Bash", "command", "bash", "command", "run_shell_command", "command", "exec_command", "cmd");

    private ProtocolReplies() {}

    /** Runs one command through the agent's shell tool, and then answers. */
    public static MockProvider.Script runThenSay(String command, String answer) {
        return callThenSay(List.of(shell(command)), answer);
    }

    /** @param tool as its server names it; empty for the agent's shell */
    public record Step(String tool, Map<String, String> arguments) {}

    public static Step shell(String command) {
        return new Step("", Map.of("command", command));
    }

    /** Makes one call in each turn, under the name that the agent offers the tool by. */
    public static MockProvider.Script callThenSay(List<Step> steps, String answer) {
        return request -> {
            int done = (int) new RelayedBody(protocolOf(request), Json.MAPPER.writeValueAsBytes(request.body()))
                    .told().stream()
                            .filter(message -> message.speaker() == Message.Speaker.TOOL)
                            .count();
            List<String> offered = request.body().path("tools").findValues("name").stream()
                    .map(name -> name.stringValue(""))
                    .toList();
            String tool = offered.stream()
                    .filter(SHELL_TOOLS::containsKey)
                    .findFirst()
                    .orElse("");
            if (done < steps.size()) {
                Step step = steps.get(done);
                if (step.tool().isEmpty()) {
                    return reply(
                            request,
                            "",
                            tool,
                            Map.of(SHELL_TOOLS.get(tool), step.arguments().get("command")));
                }
                return offered.stream()
                        .filter(name -> name.endsWith(step.tool()))
                        .findFirst()
                        .map(name -> reply(request, "", name, step.arguments()))
                        .orElseGet(() -> say(request, "I was offered only " + offered));
            }
            // mini-swe-agent ends only on this command.
            String end = "COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT";
            return request.body().toString().contains(end)
                    ? reply(request, answer, tool, Map.of("command", "echo " + end))
                    : say(request, answer);
        };
    }

    public static MockReply say(MockProvider.Sent request, String text) {
        return reply(request, text, "", Map.of());
    }

    static ModelProtocol protocolOf(MockProvider.Sent request) {
        String path = request.uri().replaceFirst("\\?.*", "");
        return path.endsWith("/messages")
                ? ModelProtocol.MESSAGES
                : path.endsWith("/responses")
                        ? ModelProtocol.RESPONSES
                        : path.endsWith("/completions") ? ModelProtocol.CHAT : ModelProtocol.GEMINI;
    }

    /** @param tool empty for no call */
    private static MockReply reply(MockProvider.Sent request, String text, String tool, Map<String, String> arguments) {
        String id = "call_" + request.number();
        return switch (protocolOf(request)) {
            case CHAT -> chat(request, text, id, tool, arguments);
            case RESPONSES -> responses(request, text, id, tool, arguments);
            case MESSAGES -> messages(request, text, id, tool, arguments);
            case GEMINI -> gemini(request, text, tool, arguments);
        };
    }

    private static MockReply chat(
            MockProvider.Sent request, String text, String id, String tool, Map<String, String> arguments) {
        Map<String, Object> message = new HashMap<>(Map.of("role", "assistant", "content", text));
        if (!tool.isEmpty()) {
            message.put(
                    "tool_calls",
                    List.of(Map.of(
                            "index",
                            0,
                            "id",
                            id,
                            "type",
                            "function",
                            "function",
                            Map.of("name", tool, "arguments", Json.write(arguments)))));
        }
        String choice = Json.write(Map.of(
                "index",
                0,
                request.streamed() ? "delta" : "message",
                message,
                "finish_reason",
                tool.isEmpty() ? "stop" : "tool_calls"));
        String start = "{\"id\":\"reply\",\"created\":1,\"model\":\"scripted\",\"choices\":[";
        String usage = "],\"usage\":{\"prompt_tokens\":100,\"completion_tokens\":20,\"total_tokens\":120}}";
        return request.streamed()
                ? MockReply.events(start + choice + "]}\n" + start + usage + "\n[DONE]")
                : MockReply.json(200, start + choice + usage);
    }

    private static MockReply responses(
            MockProvider.Sent request, String text, String id, String tool, Map<String, String> arguments) {
        Map<String, Object> item = new HashMap<>(
                tool.isEmpty()
                        ? Map.of(
                                "type",
                                "message",
                                "id",
                                id,
                                "role",
                                "assistant",
                                "content",
                                List.of(Map.of("type", "output_text", "text", text, "annotations", List.of())))
                        : Map.of(
                                "type",
                                "function_call",
                                "id",
                                id,
                                "call_id",
                                id,
                                "name",
                                tool,
                                "arguments",
                                Json.write(arguments),
                                "status",
                                "completed"));
        for (JsonNode group : request.body().path("tools")) {
            if (group.path("tools")
                    .valueStream()
                    .anyMatch(member -> member.path("name").asString("").equals(tool))) {
                item.put("namespace", group.path("name").asString());
            }
        }
        Map<String, Object> whole = Map.of(
                "id",
                "reply",
                "created_at",
                1,
                "model",
                "scripted",
                "status",
                "completed",
                "output",
                List.of(item),
                "usage",
                Map.of("input_tokens", 100, "output_tokens", 20, "total_tokens", 120));
        List<Map<String, Object>> events = new ArrayList<>();
        events.add(Map.of(
                "type", "response.created", "response", Map.of("id", "reply", "created_at", 1, "model", "scripted")));
        events.add(Map.of("type", "response.output_item.added", "output_index", 0, "item", item));
        if (tool.isEmpty()) {
            events.add(Map.of("type", "response.output_text.delta", "item_id", id, "delta", text));
        }
        events.add(Map.of("type", "response.output_item.done", "output_index", 0, "item", item));
        events.add(Map.of("type", "response.completed", "response", whole));
        return request.streamed() ? named(events) : MockReply.json(200, Json.write(whole));
    }

    private static MockReply messages(
            MockProvider.Sent request, String text, String id, String tool, Map<String, String> arguments) {
        List<Map<String, Object>> blocks = new ArrayList<>();
        List<Map<String, Object>> events = new ArrayList<>();
        Map<String, Object> whole = new HashMap<>(Map.of(
                "id",
                "reply_" + request.number(),
                "type",
                "message",
                "role",
                "assistant",
                "model",
                "scripted",
                "content",
                List.of(),
                "usage",
                Map.of("input_tokens", 100, "output_tokens", 20)));
        events.add(Map.of("type", "message_start", "message", Map.copyOf(whole)));
        if (!text.isEmpty()) {
            events.addAll(block(0, Map.of("type", "text", "text", ""), Map.of("type", "text_delta", "text", text)));
            blocks.add(Map.of("type", "text", "text", text));
        }
        if (!tool.isEmpty()) {
            events.addAll(block(
                    blocks.size(),
                    Map.of("type", "tool_use", "id", id, "name", tool, "input", Map.of()),
                    Map.of("type", "input_json_delta", "partial_json", Json.write(arguments))));
            blocks.add(Map.of("type", "tool_use", "id", id, "name", tool, "input", arguments));
        }
        String stop = tool.isEmpty() ? "end_turn" : "tool_use";
        events.add(Map.of(
                "type", "message_delta", "delta", Map.of("stop_reason", stop), "usage", Map.of("output_tokens", 20)));
        events.add(Map.of("type", "message_stop"));
        whole.putAll(Map.of("content", blocks, "stop_reason", stop));
        return request.streamed() ? named(events) : MockReply.json(200, Json.write(whole));
    }

    private static List<Map<String, Object>> block(int index, Map<String, Object> start, Map<String, Object> delta) {
        return List.of(
                Map.of("type", "content_block_start", "index", index, "content_block", start),
                Map.of("type", "content_block_delta", "index", index, "delta", delta),
                Map.of("type", "content_block_stop", "index", index));
    }

    private static MockReply gemini(
            MockProvider.Sent request, String text, String tool, Map<String, String> arguments) {
        Map<String, Object> part =
                tool.isEmpty() ? Map.of("text", text) : Map.of("functionCall", Map.of("name", tool, "args", arguments));
        String whole = Json.write(Map.of(
                "modelVersion",
                "scripted",
                "candidates",
                List.of(Map.of("content", Map.of("role", "model", "parts", List.of(part)), "finishReason", "STOP")),
                "usageMetadata",
                Map.of("promptTokenCount", 100, "candidatesTokenCount", 15, "thoughtsTokenCount", 5)));
        return request.uri().contains(":stream") ? MockReply.events(whole) : MockReply.json(200, whole);
    }

    private static MockReply named(List<Map<String, Object>> events) {
        return MockReply.stream(events.stream()
                .map(event -> "event: " + event.get("type") + "\ndata: " + Json.write(event) + "\n\n")
                .toArray(String[]::new));
    }
}
