package dev.shakedown.agents.mcp;

import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.util.input.InputNode;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the MCP servers that a task names. */
public final class McpPlugin implements Plugin {
    static final String SECTION = "mcp";

    private final PluginContext context;
    private final Map<URI, RunningMcpServer.Allowed> allowed = new HashMap<>();

    public McpPlugin(PluginContext context) {
        this.context = context;
        for (InputNode entry : context.configuration().get(SECTION).list()) {
            entry.allow("url", "api_key_env");
            String variable = entry.get("api_key_env").text().orElse(null);
            McpAddress.readUrl(entry.get("url").required())
                    .ifPresent(url -> allowed.put(url, new RunningMcpServer.Allowed(variable)));
        }
    }

    @Override
    public List<String> configurationSections() {
        return List.of(SECTION);
    }

    @Override
    public List<ToolServer> toolServers(InputNode named) {
        return new TreeMap<>(named.entries())
                .entrySet().stream()
                        .flatMap(server -> read(server.getKey(), server.getValue()).stream())
                        .toList();
    }

    private Optional<ToolServer> read(String name, InputNode node) {
        if (!name.matches("[\\w-]{1,30}")) {
            node.problem(
                    "a server's name has up to 30 letters, digits, hyphens and underscores, unlike '" + name + "'");
        }
        node.allow("command", "env", "programs", "url", "transport", "timeout");
        Duration callLimit = node.get("timeout").duration().orElse(McpConnection.CALL_LIMIT);
        boolean events = node.get("transport")
                .choice("transport", Map.of("http", false, "sse", true))
                .orElse(false);
        Optional<McpAddress> address =
                McpAddress.readUrl(node.get("url")).map(url -> new McpAddress(url, events, Map.of()));
        if (node.get("transport").isPresent() && !node.get("url").isPresent()) {
            node.get("transport")
                    .problem("'transport' goes with 'url'; without one, standard input and output are used");
        }
        if (node.get("command").isPresent()) {
            if (address.filter(own -> !own.url().toString().matches("http://(127\\.0\\.0\\.1|localhost)([:/].*)?"))
                    .isPresent()) {
                node.get("url")
                        .problem(
                                "a server with a 'command' has only its own loopback, as in http://127.0.0.1:8000/mcp");
            }
            return launch(node)
                    .map(launch -> new SandboxedMcpServer(name, launch, address.orElse(null), callLimit, context));
        }
        if (!node.get("url").isPresent()) {
            node.problem("the server '" + name + "' needs a 'command' or a 'url'");
        } else if (node.get("env").isPresent() || node.get("programs").isPresent()) {
            node.problem("'env' and 'programs' go with 'command'");
        }
        return address.map(
                running -> new RunningMcpServer(name, running, callLimit, allowed.get(running.url()), context));
    }

    private static Optional<SandboxedMcpServer.Launch> launch(InputNode node) {
        List<String> command = node.get("command").texts();
        Map<String, String> variables = new HashMap<>();
        node.get("env").entries().forEach((variable, value) -> {
            if (!variable.matches("[A-Za-z_]\\w*")) {
                value.problem("'" + variable + "' cannot be the name of a variable");
            }
            variables.put(variable, value.required().text().orElse(""));
        });
        List<String> programs = node.get("programs").texts();
        if (!programs.stream().allMatch(program -> program.matches("\\w[\\w.+-]*"))) {
            node.get("programs").problem("'programs' takes a list of names such as git");
        }
        if (!node.get("command").isList()
                || command.isEmpty()
                || command.getFirst().isBlank()) {
            node.get("command").problem("'command' is a list of words, as in [python3, server.py]");
            return Optional.empty();
        }
        return Optional.of(new SandboxedMcpServer.Launch(command, variables, programs));
    }
}
