package dev.shakedown.agents.mcp;

import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.spi.Trial;
import io.vertx.core.Vertx;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A server that belongs to the task's own containers, and is reached as the contestant would reach it. The session must
 * be a {@link TerminalSession}.
 *
 * @param command starts it beside the contestant; used only if there is no address
 */
public record GuestMcpServer(
        String name, List<String> command, @Nullable McpAddress address, Supplier<Vertx> vertx) implements ToolServer {
    @Override
    public Connection connect(Trial trial, Session session) throws InterruptedException {
        return new McpConnection(
                name, link((TerminalSession) session), McpConnection.CALL_LIMIT, FailureCause.BROKEN_FIXTURE);
    }

    private McpConnection.Link link(TerminalSession session) throws InterruptedException {
        if (address == null) {
            // The contestant can end it, so its loss is no error of the task's.
            ProcessTransport transport = ProcessTransport.start(session.guest(), command, session.contestant());
            ServerProcess process = transport.process();
            return new McpConnection.Link(
                    transport, transport.ended(), process::lastWords, ToolError::new, process::close);
        }
        GuestTunnel tunnel = new GuestTunnel(vertx.get(), session.guest(), address);
        return new McpConnection.Link(
                tunnel.transport(),
                new CompletableFuture<>(),
                tunnel::lastWords,
                McpConnection::faultOfTheTask,
                tunnel::close);
    }
}
