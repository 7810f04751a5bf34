package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import tools.jackson.databind.JsonNode;

/**
 * What programs may rely on, a fact to a line in {@code surface.txt}. Lines are added to that file and never taken
 * away. Another test holds the API's description against its routes and answers.
 */
@QuickTier
class SurfaceTest {
    private static final Path PROMISED = Path.of("src/test/resources/surface.txt");
    private static final Path DESCRIPTION = Path.of("src/main/resources/dev/shakedown/ui/web/openapi.yaml");

    private final SortedSet<String> offered = new TreeSet<>();
    private JsonNode api;

    @Test
    void allThatWasPromisedIsOfferedAndAllThatIsOfferedIsPromised() throws Exception {
        describeCommands();
        describeApi();
        Path current = Files.write(Files.createDirectories(Path.of("target")).resolve("surface.txt"), offered);
        Set<String> promised = Set.copyOf(Files.readAllLines(PROMISED));

        assertThat(promised.stream().filter(line -> !offered.contains(line)).sorted())
                .as("released, and now gone or changed")
                .isEmpty();
        assertThat(offered.stream().filter(line -> !promised.contains(line)))
                .as("new; if it is meant, and no caller must now give more, copy %s to %s", current, PROMISED)
                .isEmpty();
    }

    private void describeCommands() throws IllegalAccessException {
        CommandLine parser = CommandParser.wholeParser(TestingCli.PLUGINS);
        describe("shakedown", parser);
        parser.getSubcommands().forEach((name, command) -> describe("shakedown " + name, command));
        for (Field code : ExitCode.class.getDeclaredFields()) {
            offered.add("exit " + code.get(null) + " " + code.getName());
        }
    }

    private void describe(String name, CommandLine command) {
        offered.add(name);
        for (ArgSpec argument : command.getCommandSpec().args()) {
            List<String> names =
                    argument instanceof OptionSpec option ? List.of(option.names()) : List.of(argument.paramLabel());
            for (String each : names) {
                String place = name + " " + each;
                offered.add(place + (argument.required() ? " (required)" : ""));
                Iterable<String> choices = argument.completionCandidates();
                for (String choice : choices == null ? List.<String>of() : choices) {
                    offered.add(place + " = " + choice.toLowerCase(Locale.ROOT));
                }
            }
        }
    }

    private void describeApi() throws IOException {
        api = Json.MAPPER.valueToTree(
                new Load(LoadSettings.builder().build()).loadFromString(Files.readString(DESCRIPTION)));
        for (Map.Entry<String, JsonNode> path : api.path("paths").properties()) {
            path.getValue()
                    .forEachEntry((method, operation) ->
                            describeOperation(method.toUpperCase(Locale.ROOT) + " " + path.getKey(), operation));
        }
        api.at("/components/schemas").forEachEntry((name, schema) -> describeSchema("schema " + name, schema));
    }

    private void describeOperation(String route, JsonNode operation) {
        offered.add(route);
        for (JsonNode written : operation.path("parameters")) {
            JsonNode parameter =
                    written.has("$ref") ? api.at(written.path("$ref").asString().substring(1)) : written;
            describeSchema(
                    route + " ?" + parameter.path("name").asString()
                            + (parameter.path("required").asBoolean(false) ? " (required)" : ""),
                    parameter.path("schema"));
        }
        describeContent(route + " <-", operation.path("requestBody"));
        operation.path("responses").forEachEntry((status, response) -> {
            if (!status.equals("default")) {
                offered.add(route + " -> " + status);
                describeContent(route + " -> " + status, response);
            }
        });
    }

    private void describeContent(String place, JsonNode body) {
        body.path("content")
                .forEachEntry((type, content) -> describeSchema(place + " " + type, content.path("schema")));
    }

    private void describeSchema(String place, JsonNode schema) {
        if (schema.has("$ref")) {
            offered.add(place + ": " + schema.path("$ref").asString().replaceAll(".*/", ""));
        }
        if (schema.has("type")) {
            offered.add(place + ": " + schema.path("type").toString().replace("\"", ""));
        }
        schema.path("enum").forEach(value -> offered.add(place + " = " + value));
        if (schema.has("const")) {
            offered.add(place + " = " + schema.path("const"));
        }
        Set<String> required = Set.copyOf(
                schema.path("required").valueStream().map(JsonNode::asString).toList());
        schema.path("properties")
                .forEachEntry((name, property) ->
                        describeSchema(place + "." + name + (required.contains(name) ? "" : "?"), property));
        for (String nested : List.of("items", "additionalProperties")) {
            if (schema.path(nested).isObject()) {
                describeSchema(place + "[]", schema.path(nested));
            }
        }
        for (String combined : List.of("allOf", "anyOf", "oneOf")) {
            schema.path(combined).forEach(part -> describeSchema(place, part));
        }
    }
}
