package dev.shakedown.ui.web;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import dev.shakedown.util.input.TextFiles;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.impl.ConnectionBase;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An HTTP server that keeps to its limits, and answers every failure as a problem. */
final class BoundedHttpServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BoundedHttpServer.class);

    private final Vertx vertx;
    private final ServiceLimits limits;
    private final String directions;
    private final Router router;
    private final AtomicInteger connections = new AtomicInteger();
    private @Nullable HttpServer server;

    /** @param directions for those who ask for an address that it lacks */
    BoundedHttpServer(Vertx vertx, ServiceLimits limits, String directions) {
        this.vertx = vertx;
        this.limits = limits;
        this.directions = directions;
        router = Router.router(vertx);
        router.route().handler(BoundedHttpServer::protect).failureHandler(this::fail);
        for (int status : List.of(400, 404, 500)) {
            router.errorHandler(status, context -> refusal(status).send(context.response()));
        }
    }

    Router router() {
        return router;
    }

    /**
     * @return the address to open
     * @throws UserError if it cannot; its cause is a {@link BindException} if the port was the trouble
     */
    String listen(ServiceBinding binding) throws InterruptedException {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setMaxWebSocketMessageSize(limits.bodyBytes())
                .setAcceptBacklog(limits.connections())
                .setIdleTimeout((int) limits.idle().toSeconds());
        if (binding.tls() != null) {
            options.setSsl(true)
                    .setKeyCertOptions(new PemKeyCertOptions()
                            .setCertValue(read(binding.tls().certificate()))
                            .setKeyValue(read(binding.tls().key())));
        }
        HttpServer listening = vertx.createHttpServer(options)
                .connectionHandler(this::admit)
                .exceptionHandler(failure -> LOG.debug("a connection failed", failure))
                .invalidRequestHandler(this::refuseUnreadable)
                .requestHandler(router);
        String url = binding.url(binding.address().listen(listening));
        server = listening;
        return url;
    }

    @Override
    public void close() {
        if (server != null) {
            Await.awaitUninterruptibly(server.close().otherwiseEmpty());
        }
    }

    /** Unlike the connection, its channel outlives an upgrade to a websocket. */
    static Channel channel(HttpConnection connection) {
        return ((ConnectionBase) connection).channel();
    }

    private void admit(HttpConnection connection) {
        channel(connection).closeFuture().addListener(closed -> connections.decrementAndGet());
        connection.exceptionHandler(failure -> LOG.debug("a connection failed", failure));
        if (connections.incrementAndGet() > limits.connections()) {
            connection.close();
        }
    }

    /** Nothing but the dashboard's own page is ever a document with rights. */
    private static void protect(RoutingContext context) {
        context.response()
                .putHeader("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cross-Origin-Resource-Policy", "same-origin")
                .putHeader("Referrer-Policy", "same-origin")
                .putHeader("Cache-Control", "no-store");
        context.next();
    }

    /** The rest of a refused body is not waited for. */
    private void fail(RoutingContext context) {
        Throwable failure = context.failure();
        int status = failure instanceof HttpException refused ? refused.getStatusCode() : context.statusCode();
        if (context.response().closed()) {
            return;
        }
        if (status == 413) {
            context.response().putHeader("Connection", "close");
            context.addEndHandler(sent -> context.request().connection().close());
        }
        (failure == null || (status >= 400 && status < 500) ? refusal(status) : HttpProblem.of(failure))
                .send(context.response());
    }

    private void refuseUnreadable(HttpServerRequest request) {
        Throwable cause = request.decoderResult().cause();
        int status = cause instanceof TooLongHttpLineException
                ? 414
                : cause instanceof TooLongHttpHeaderException ? 431 : 400;
        refusal(status).send(request.response().putHeader("Connection", "close"));
        request.connection().close();
    }

    private HttpProblem refusal(int status) {
        return new HttpProblem(
                status,
                switch (status) {
                    case 404 -> "there is no such address; " + directions;
                    case 413 -> "a body can have at most " + limits.bodyBytes() + " bytes";
                    case 414 ->
                        "an address can have at most " + HttpServerOptions.DEFAULT_MAX_INITIAL_LINE_LENGTH + " bytes";
                    case 431 -> "the headers can have at most " + HttpServerOptions.DEFAULT_MAX_HEADER_SIZE + " bytes";
                    default -> "the request could not be read";
                });
    }

    private static Buffer read(Path file) {
        try {
            return Buffer.buffer(TextFiles.bytes(file));
        } catch (IOException e) {
            throw new UserError("cannot read " + file + ": " + TextFiles.explain(e), e);
        }
    }
}
