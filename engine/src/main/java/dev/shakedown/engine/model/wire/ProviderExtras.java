package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.ModelProtocol;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a request can have of a provider beyond one model's reply at its usual price. No budget can bound these, and they
 * would let an agent reach the internet, other models and what the user's account holds.
 */
final class ProviderExtras {
    /** They choose other models, add the provider's own tools, raise the price, or bill a reply that is never sent. */
    private static final List<String> FIELDS = List.of(
            "models",
            "fallbacks",
            "preset",
            "plugins",
            "web_search_options",
            "search_parameters",
            "mcp_servers",
            "container",
            "service_tier",
            "serviceTier",
            "speed",
            "inference_geo",
            "background");

    /** The types of the tools that the agent runs itself. Providers keep adding others. */
    private static final Pattern AGENTS_TOOL = Pattern.compile(
            "|function|custom|namespace|local_shell|apply_patch|(bash|text_editor|memory|computer|tool_search)(_.*)?");

    private static final List<String> AGENTS_GEMINI_TOOLS =
            List.of("functionDeclarations", "function_declarations", "computerUse", "computer_use");

    private static final List<String> STORED_BY_USER = List.of("conversation", "prompt", "cachedContent");

    /** The fields that lead from a turn to its parts. A tool's arguments, which can hold anything, are under none. */
    private static final List<String> TO_PARTS = List.of("content", "output", "parts", "source", "file", "image_url");

    private static final List<String> ADDRESSES =
            List.of("file_id", "file_url", "url", "image_url", "fileData", "file_data");

    private ProviderExtras() {}

    static void remove(ModelProtocol protocol, ObjectNode body) {
        body.remove(FIELDS);
        removeTools(protocol, body);
        // Responses also takes tools among its input.
        body.path("input").forEach(item -> removeTools(protocol, item));
    }

    /** The field, if any, by which the provider would read what is neither in the request nor the model's own. */
    static Optional<String> outsideContent(JsonNode body) {
        return Stream.concat(
                        STORED_BY_USER.stream().filter(body::hasNonNull),
                        Stream.of("messages", "input", "contents").flatMap(turns -> addresses(body.path(turns))))
                .findFirst();
    }

    private static Stream<String> addresses(JsonNode node) {
        if (node.isArray()) {
            return node.valueStream().flatMap(ProviderExtras::addresses);
        }
        // The model's own turns may quote addresses, which nobody fetches.
        if (!node.isObject() || LenientJson.text(node, "role").equals("assistant")) {
            return Stream.empty();
        }
        return Stream.concat(
                ADDRESSES.stream().filter(field -> isAddress(field, node.path(field))),
                TO_PARTS.stream().flatMap(field -> addresses(node.path(field))));
    }

    private static boolean isAddress(String field, JsonNode value) {
        String text = LenientJson.text(value);
        return switch (field) {
            // Gemini's is an object with an address. OpenAI's is the content, where OpenRouter takes an address too.
            case "fileData", "file_data" -> value.isObject() || text.regionMatches(true, 0, "http", 0, 4);
            default -> !text.isEmpty() && !text.startsWith("data:");
        };
    }

    private static void removeTools(ModelProtocol protocol, JsonNode holder) {
        if (!(holder instanceof ObjectNode object) || !object.hasNonNull("tools")) {
            return;
        }
        JsonNode given = object.get("tools");
        // Gemini takes one tool in place of a list.
        ArrayNode tools = given instanceof ArrayNode list
                ? list
                : object.putArray("tools").add(given);
        if (tools.isEmpty()) {
            return;
        }
        if (protocol == ModelProtocol.GEMINI) {
            tools.removeIf(tool -> !(tool instanceof ObjectNode kinds)
                    || kinds.retain(AGENTS_GEMINI_TOOLS).isEmpty());
        } else {
            tools.removeIf(tool -> !isAgents(tool));
        }
        if (tools.isEmpty() && !object.has("type")) {
            object.remove(List.of("tools", "tool_choice"));
        }
    }

    private static boolean isAgents(JsonNode tool) {
        String type = LenientJson.text(tool, "type");
        return type.equals("shell")
                ? LenientJson.text(tool.path("environment"), "type").matches("|local")
                : AGENTS_TOOL.matcher(type).matches();
    }
}
