package dev.shakedown.agents;

import static java.util.Objects.requireNonNull;

import dev.shakedown.agents.gateway.GatewayModel;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an agent is started. Its texts hold placeholders.
 *
 * @param stateFiles are written to {@code {{state}}} first, by their paths there
 * @param apis those that it speaks, the best first, each with placeholders of its own; empty if that is not known
 * @param mcpSettings fills {@code {{mcp_settings}}} where a task has tools; null for an agent that cannot use them
 * @param answersInOutput false if its output is a log, so that the model's last words are its answer
 */
record AgentProfile(
        String name,
        List<String> run,
        Map<String, String> variables,
        Map<String, String> stateFiles,
        Map<ModelProtocol, Map<String, String>> apis,
        @Nullable String mcpSettings,
        boolean answersInOutput) {
    static final String PROMPT = "prompt";
    static final String MCP = "mcp";
    private static final Set<String> USERS_PLACEHOLDERS = Set.of(PROMPT, MCP, "model", "gateway", "token", "state");

    static AgentProfile shipped(String name, InputNode node) {
        Map<ModelProtocol, Map<String, String>> apis = new LinkedHashMap<>();
        node.get("apis")
                .entries()
                .forEach((label, values) -> apis.put(requireNonNull(ModelProtocol.BY_LABEL.get(label)), texts(values)));
        return new AgentProfile(
                name,
                node.get("run").texts(),
                texts(node.get("env")),
                texts(node.get("state")),
                apis,
                node.get("mcp_settings").text().orElse(null),
                !node.get("answer").text().orElse("").equals("last_reply"));
    }

    /** An entry of {@code agents} in the configuration. */
    static AgentProfile own(String name, InputNode node) {
        List<String> run = node.get("run").texts();
        if (!node.get("run").isList() || run.isEmpty()) {
            node.get("run").problem("'run' is a list of words, as in [python3, /opt/agent/main.py, \"{{prompt}}\"]");
        }
        Map<String, String> variables = texts(node.get("env"));
        variables.keySet().stream()
                .filter(variable -> !variable.matches("[A-Za-z_]\\w*"))
                .forEach(variable -> node.get("env").problem("'" + variable + "' cannot be the name of a variable"));
        placeholders(run, variables)
                .filter(unknown -> !USERS_PLACEHOLDERS.contains(unknown))
                .forEach(unknown ->
                        node.problem("{{" + unknown + "}} is not known" + Texts.suggest(unknown, USERS_PLACEHOLDERS)));
        Map<ModelProtocol, Map<String, String>> apis = new LinkedHashMap<>();
        node.get("apis")
                .list()
                .forEach(
                        api -> api.choice("api", ModelProtocol.BY_LABEL).ifPresent(known -> apis.put(known, Map.of())));
        return new AgentProfile(
                name,
                run,
                variables,
                Map.of(),
                apis,
                placeholders(run, variables).anyMatch(MCP::equals) ? "" : null,
                true);
    }

    /**
     * The placeholders of the API in which it is to call the model: the model's own, if it speaks that.
     *
     * @throws UserError if they have none in common
     */
    Map<String, String> valuesFor(GatewayModel model) {
        if (apis.isEmpty()) {
            return Map.of();
        }
        return model.protocols().stream()
                .flatMap(api -> Stream.ofNullable(apis.get(api)))
                .findFirst()
                .orElseThrow(() -> new UserError("the agent '" + name + "' speaks only "
                        + apis.keySet().stream().map(ModelProtocol::label).collect(Collectors.joining(", "))
                        + ", and " + model.describeProtocols()
                        + ". No API is translated into another; if the provider's server"
                        + " has more, list them in its 'apis'"));
    }

    /** If not, it reads the prompt from standard input. */
    boolean namesPrompt() {
        return placeholders(run, variables).anyMatch(PROMPT::equals);
    }

    private static Stream<String> placeholders(List<String> run, Map<String, String> variables) {
        return Stream.concat(run.stream(), variables.values().stream())
                .flatMap(word -> Placeholders.PATTERN.matcher(word).results())
                .map(match -> match.group(1));
    }

    private static Map<String, String> texts(InputNode mapping) {
        Map<String, String> texts = new TreeMap<>();
        mapping.entries()
                .forEach((key, value) -> texts.put(key, value.required().text().orElse("")));
        return texts;
    }
}
