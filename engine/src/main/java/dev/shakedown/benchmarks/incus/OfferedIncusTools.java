package dev.shakedown.benchmarks.incus;

import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that a task's model is offered. Their wording is in {@code tools.json}. */
final class OfferedIncusTools {
    private static final JsonNode TOOLS =
            Json.MAPPER.readTree(JarResources.text(OfferedIncusTools.class, "tools.json"));
    private static final String INSTANCE = JarResources.text(OfferedIncusTools.class, "instance-argument.txt");

    private OfferedIncusTools() {}

    /**
     * @param first the instance in which a tool acts unless it is told another
     * @param lastingShell as in {@link Trial#hasLastingShell}
     */
    static List<Tool> tools(IncusOptions options, String first, boolean lastingShell) {
        List<Tool> tools = new ArrayList<>();
        TOOLS.forEachEntry((name, tool) -> {
            if (tool.has("api") && !options.api()) {
                return;
            }
            ObjectNode schema = Json.MAPPER.createObjectNode().put("type", "object");
            schema.set("properties", tool.path("properties").deepCopy());
            if (tool.has("inside") && options.mostInstances() > 1) {
                schema.withObjectProperty("properties")
                        .putObject("instance")
                        .put("type", "string")
                        .put("description", Placeholders.fill(INSTANCE, Map.of("first", first)));
            }
            schema.putArray("required").addAll(tool.path("required").values());
            String usual = tool.path("description").asString();
            String description = lastingShell
                    ? usual
                    : tool.path("description_without_lasting_shell").asString(usual);
            tools.add(new Tool(name, description, Json.readObject(schema.toString())));
        });
        return List.copyOf(tools);
    }
}
