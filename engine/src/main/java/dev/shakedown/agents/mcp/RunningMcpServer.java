package dev.shakedown.agents.mcp;

import dev.shakedown.plugin.PluginContext;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Secrets;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A server that already runs, and that the engine calls from this machine. A suite may be a stranger's, so the user's
 * configuration must list the address.
 *
 * @param allowed null if it does not
 */
record RunningMcpServer(
        String name,
        McpAddress address,
        Duration callLimit,
        @Nullable Allowed allowed,
        PluginContext context) implements ToolServer {
    /** @param keyVariable holds a bearer token; null if it needs none */
    record Allowed(@Nullable String keyVariable) {}

    @Override
    public void prepare() {
        authorization();
    }

    @Override
    public Connection connect(Trial trial, Session session) throws InterruptedException {
        if (allowed == null) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "refused: the task calls an MCP server outside its sandbox. To allow it, add to shakedown.yaml: "
                            + McpPlugin.SECTION + ": [{url: '" + address.url() + "'}]");
        }
        Map<String, String> headers;
        try {
            headers = authorization();
        } catch (UserError e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, String.valueOf(e.getMessage()));
        }
        McpConnection.Link link = new McpConnection.Link(
                address.transport(
                        address.url().getScheme() + "://" + address.url().getRawAuthority(), headers),
                new CompletableFuture<>(),
                () -> "",
                reason -> new TrialFault(FailureCause.ENVIRONMENT_LOST, reason),
                () -> {});
        return new MaskedConnection(
                new McpConnection(name, link, callLimit, FailureCause.SETUP_FAILED), context.secrets());
    }

    private Map<String, String> authorization() {
        String variable = allowed == null ? null : allowed.keyVariable();
        if (variable == null) {
            return Map.of();
        }
        String key = context.host()
                .variable(variable)
                .map(String::strip)
                .filter(value -> value.matches("[ -~]+"))
                .orElseThrow(() -> new UserError("the MCP server '" + name + "' needs a key; set " + variable));
        context.secrets().add(key);
        return Map.of("authorization", "Bearer " + key);
    }

    /** A server may repeat its key, as in a refusal. */
    private record MaskedConnection(Connection connection, Secrets secrets) implements Connection {
        @Override
        public List<Tool> tools() {
            return connection.tools();
        }

        @Override
        public String instructions() {
            return secrets.mask(connection.instructions());
        }

        @Override
        public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
            try {
                return secrets.mask(connection.call(tool, arguments));
            } catch (ToolError error) {
                throw new ToolError(secrets.mask(String.valueOf(error.getMessage())));
            }
        }

        @Override
        public void close() {
            connection.close();
        }
    }
}
