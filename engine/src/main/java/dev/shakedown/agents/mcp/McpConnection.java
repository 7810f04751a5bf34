package dev.shakedown.agents.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A trial's session with one MCP server. The SDK would wait out its time limit for a server that has ended, so this does not. */
final class McpConnection implements ToolServer.Connection {
    static final Duration START_LIMIT = Duration.ofMinutes(1);
    static final Duration CALL_LIMIT = Duration.ofMinutes(5);

    private final String name;
    private final Link link;
    private final Duration callLimit;
    private final McpAsyncClient client;
    private final String instructions;
    private final List<Tool> tools;

    /**
     * The way to a server.
     *
     * @param ended as {@link ServerProcess#ended}
     * @param lastWords as {@link ServerProcess#lastWords}
     * @param loss makes what is thrown when the server cannot take a call, from a sentence that says so
     */
    record Link(
            McpClientTransport transport,
            CompletableFuture<String> ended,
            Supplier<String> lastWords,
            Function<String, RuntimeException> loss,
            Runnable cleanup) {}

    /** The server did not answer. The message completes a sentence about it. */
    private static final class Unanswered extends Exception {
        Unanswered(String reason) {
            super(reason);
        }
    }

    /**
     * It takes over the link.
     *
     * @param failedStart what it means if the server does not give its tools
     */
    McpConnection(String name, Link link, Duration callLimit, FailureCause failedStart) throws InterruptedException {
        this.name = name;
        this.link = link;
        this.callLimit = callLimit;
        client = McpClient.async(link.transport())
                .clientInfo(McpSchema.Implementation.builder("shakedown", McpJson.VERSION)
                        .build())
                .jsonSchemaValidator(McpJson.ANY_VALUE)
                .initializationTimeout(START_LIMIT.multipliedBy(2))
                .requestTimeout(callLimit.plus(START_LIMIT.multipliedBy(2)))
                .build();
        try {
            instructions =
                    requireNonNullElse(await(client.initialize(), START_LIMIT).instructions(), "");
            tools = await(client.listTools(), START_LIMIT).tools().stream()
                    .map(tool -> new Tool(tool.name(), requireNonNullElse(tool.description(), ""), parameters(tool)))
                    .toList();
            if (tools.isEmpty()) {
                throw new Unanswered("has no tools");
            }
        } catch (Unanswered | McpError e) {
            close();
            throw new TrialFault(
                    failedStart, about(e instanceof McpError ? "refused: " + e.getMessage() : e.getMessage()));
        } catch (TimeoutException e) {
            close();
            throw new TrialFault(
                    failedStart,
                    about("did not start within " + Durations.format(START_LIMIT)
                            + link.lastWords().get()));
        } catch (RuntimeException | InterruptedException e) {
            close();
            throw e;
        }
    }

    static RuntimeException faultOfTheTask(String reason) {
        return new TrialFault(FailureCause.BROKEN_FIXTURE, reason);
    }

    @Override
    public List<Tool> tools() {
        return tools;
    }

    @Override
    public String instructions() {
        return instructions;
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        McpSchema.CallToolResult result;
        try {
            result = await(client.callTool(new McpSchema.CallToolRequest(tool, arguments, null)), callLimit);
        } catch (McpError refusal) {
            throw new ToolError(String.valueOf(refusal.getMessage()));
        } catch (TimeoutException e) {
            throw new ToolError("the tool gave no result within " + Durations.format(callLimit));
        } catch (Unanswered e) {
            throw link.loss().apply(about(e.getMessage()));
        }
        String text = result.content().isEmpty() && result.structuredContent() != null
                ? Json.write(result.structuredContent())
                : result.content().stream().map(McpConnection::text).collect(Collectors.joining("\n"));
        if (Boolean.TRUE.equals(result.isError())) {
            throw new ToolError(text);
        }
        return text;
    }

    @Override
    public void close() {
        client.close();
        link.cleanup().run();
    }

    private <T> T await(Mono<T> request, Duration limit) throws InterruptedException, TimeoutException, Unanswered {
        CompletableFuture<T> answer = request.toFuture();
        try {
            CompletableFuture.anyOf(answer, link.ended()).get(limit.toMillis(), TimeUnit.MILLISECONDS);
            if (!answer.isDone()) {
                throw new Unanswered(link.ended().get());
            }
            return Optional.ofNullable(answer.get()).orElseThrow(() -> new Unanswered("gave an empty result"));
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case TrialFault lost -> throw lost;
                case McpError refusal -> throw refusal;
                case null, default ->
                    throw new Unanswered(
                            "failed (" + describe(e) + ")" + link.lastWords().get());
            }
        } finally {
            answer.cancel(true);
        }
    }

    private String about(@Nullable String what) {
        return "the MCP server '" + name + "' " + what;
    }

    private static String describe(Throwable failure) {
        Throwable root = McpError.findRootCause(failure);
        Throwable named = root instanceof ClosedChannelException ? new IOException("no connection") : root;
        return Texts.abridge(requireNonNullElse(named.getMessage(), named.toString()), 300);
    }

    /** Some providers refuse a schema that has no properties, or that names its dialect. */
    private static Map<String, Object> parameters(McpSchema.Tool tool) {
        Map<String, Object> schema = new LinkedHashMap<>(tool.inputSchema());
        schema.remove("$schema");
        schema.putIfAbsent("type", "object");
        schema.putIfAbsent("properties", Map.of());
        return schema;
    }

    private static String text(McpSchema.Content content) {
        return switch (content) {
            case McpSchema.TextContent text -> text.text();
            case McpSchema.EmbeddedResource embedded
            when embedded.resource() instanceof McpSchema.TextResourceContents resource -> resource.text();
            case McpSchema.ResourceLink link -> link.uri();
            default -> "[" + content.type() + ", which cannot be shown]";
        };
    }
}
