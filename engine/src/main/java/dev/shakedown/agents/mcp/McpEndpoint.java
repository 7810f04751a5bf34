package dev.shakedown.agents.mcp;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Tool;
import dev.shakedown.util.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/**
 * Serves a trial's tools to one run of an agent, as one MCP server over HTTP. The engine makes each call, so the agent
 * meets the same tools as a model does, and checks can trust the log of them.
 */
public final class McpEndpoint implements Handler<HttpServerRequest>, AutoCloseable {
    /** Under which the shipped agents know it. */
    public static final String NAME = "task";

    private static final int MOST_OPEN_REQUESTS = 64;
    private static final long KEEP_ALIVE_MILLIS = 15_000;

    private final Vertx vertx;
    private final Tools tools;
    private final Consumer<RuntimeException> ending;
    private final CompletableFuture<McpStatelessServerHandler> handler = new CompletableFuture<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Semaphore room = new Semaphore(MOST_OPEN_REQUESTS);

    /** Tools take one call at a time. */
    private final ReentrantLock turn = new ReentrantLock(true);

    private volatile boolean listed;

    /** Makes a call as {@link ToolCalls#make} does. */
    @FunctionalInterface
    public interface Tools {
        MessagePart.ToolResult make(MessagePart.ToolCall call) throws InterruptedException;
    }

    /** @param ending is told of whatever a tool throws to end the trial */
    public McpEndpoint(
            Vertx vertx, List<Tool> offered, String instructions, Tools tools, Consumer<RuntimeException> ending) {
        this.vertx = vertx;
        this.tools = tools;
        this.ending = ending;
        McpServer.sync(new HandlerTaker(handler))
                .serverInfo(NAME, McpJson.VERSION)
                .instructions(instructions.isEmpty() ? null : instructions)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .jsonMapper(McpJson.MAPPER)
                .jsonSchemaValidator(McpJson.ANY_VALUE)
                .validateToolInputs(false)
                .immediateExecution(true)
                .tools(offered.stream()
                        .map(tool -> new SyncToolSpecification(
                                McpSchema.Tool.builder(tool.name(), tool.parameters())
                                        .description(tool.description())
                                        .build(),
                                (unused, request) -> call(request)))
                        .toList())
                .build();
    }

    /** Whether the agent has asked which tools there are. */
    public boolean wasListed() {
        return listed;
    }

    @Override
    public void handle(HttpServerRequest request) {
        HttpServerResponse response = request.response().exceptionHandler(hungUp -> {});
        request.exceptionHandler(hungUp -> {});
        if (!request.method().equals(HttpMethod.POST)) {
            response.setStatusCode(405).putHeader("allow", "POST").end();
            return;
        }
        if (!room.tryAcquire()) {
            response.setStatusCode(429).end();
            return;
        }
        response.endHandler(done -> room.release());
        Buffer body = Buffer.buffer();
        request.handler(chunk -> {
            if (body.length() <= McpJson.LARGEST_MESSAGE) {
                body.appendBuffer(chunk);
            }
        });
        request.endHandler(end -> {
            if (body.length() > McpJson.LARGEST_MESSAGE) {
                response.setStatusCode(413).end();
                return;
            }
            try {
                threads.execute(() -> answer(body.toString(), response));
            } catch (RejectedExecutionException closed) {
                response.setStatusCode(503).end();
            }
        });
    }

    /** Interrupts the calls that are under way, and returns when they have ended. */
    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }

    private void answer(String body, HttpServerResponse response) {
        switch (McpJson.read(body).orElse(null)) {
            case null -> response.setStatusCode(400).end("expected one message of JSON-RPC");
            case McpSchema.JSONRPCRequest request -> {
                listed = listed || request.method().equals(McpSchema.METHOD_TOOLS_LIST);
                // A client may give up on a silent connection long before a tool's limit, and JSON may start with
                // blanks.
                response.setChunked(true).putHeader("content-type", "application/json");
                long timer = vertx.setPeriodic(KEEP_ALIVE_MILLIS, id -> {
                    synchronized (response) {
                        if (!response.ended()) {
                            response.write(" ");
                        }
                    }
                });
                String reply = McpJson.write(reply(request));
                vertx.cancelTimer(timer);
                response.end(reply);
            }
            default -> response.setStatusCode(202).end();
        }
    }

    private JSONRPCResponse reply(McpSchema.JSONRPCRequest request) {
        try {
            return requireNonNull(handler.join()
                    .handleRequest(McpTransportContext.EMPTY, request)
                    .block());
        } catch (McpError refusal) {
            return JSONRPCResponse.error(request.id(), refusal.getJsonRpcError());
        } catch (RuntimeException malformed) {
            return JSONRPCResponse.error(
                    request.id(),
                    new JSONRPCResponse.JSONRPCError(
                            McpSchema.ErrorCodes.INVALID_REQUEST, "the request cannot be read"));
        }
    }

    private McpSchema.CallToolResult call(McpSchema.CallToolRequest request) {
        MessagePart.ToolResult result = new MessagePart.ToolResult("", "Error: the trial is over", true);
        try {
            turn.lockInterruptibly();
            try {
                result = tools.make(new MessagePart.ToolCall("", request.name(), Json.write(request.arguments())));
            } finally {
                turn.unlock();
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException fault) {
            if (!threads.isShutdown()) {
                ending.accept(fault);
            }
        }
        return McpSchema.CallToolResult.builder()
                .addTextContent(result.text())
                .isError(result.error())
                .build();
    }

    /** The SDK gives its handler to a transport, and has none for Vert.x. */
    private record HandlerTaker(CompletableFuture<McpStatelessServerHandler> handler)
            implements McpStatelessServerTransport {
        @Override
        public void setMcpHandler(McpStatelessServerHandler given) {
            handler.complete(given);
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
