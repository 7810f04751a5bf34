package dev.shakedown.ui.opsagent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.workspace.CsvEndpoints;
import dev.shakedown.spi.UserError;
import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.ui.listening.CallerPolicy;
import dev.shakedown.ui.listening.CallerPolicy.WithoutToken;
import dev.shakedown.ui.listening.ListenAddress;
import dev.shakedown.util.Await;
import dev.shakedown.util.Json;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The agent's HTTP API: {@code POST /run}, {@code GET /read}, and the endpoints that tasks have published. */
public final class OperationsAgentServer implements AutoCloseable {
    private static final int LONGEST_REQUEST_LINE = 1 << 20;
    private static final int MOST_PARAMETERS = 1_024;
    private static final Duration LAST_ANSWERS = Duration.ofSeconds(5);

    private final Vertx vertx;
    private final OperationsAgent agent;
    private final CallerPolicy callers;
    private final BiConsumer<String, RequestResult> log;
    private final HttpServer server;

    private OperationsAgentServer(
            Vertx vertx, OperationsAgent agent, CallerPolicy callers, BiConsumer<String, RequestResult> log) {
        this.vertx = vertx;
        this.agent = agent;
        this.callers = callers;
        this.log = log;
        this.server = vertx.createHttpServer(
                new HttpServerOptions().setHttp2ClearTextEnabled(false).setMaxInitialLineLength(LONGEST_REQUEST_LINE));
    }

    /**
     * The server owns the agent from here on.
     *
     * @param token lets other users in on loopback. On any other address everybody needs it, if there is one
     * @param log is told of each task as it ends
     * @throws UserError if it cannot listen there
     */
    public static OperationsAgentServer start(
            Vertx vertx,
            OperationsAgent agent,
            ListenAddress address,
            @Nullable AccessToken token,
            BiConsumer<String, RequestResult> log)
            throws InterruptedException {
        WithoutToken beyondLoopback = token == null ? WithoutToken.ANYBODY : WithoutToken.NOBODY;
        CallerPolicy callers =
                new CallerPolicy(vertx, token, address.isLoopback() ? WithoutToken.OWN_USER : beyondLoopback);
        OperationsAgentServer started = new OperationsAgentServer(vertx, agent, callers, log);
        try {
            address.listen(started.server.requestHandler(started::admit));
            return started;
        } catch (UserError e) {
            agent.close();
            throw e;
        }
    }

    public int port() {
        return server.actualPort();
    }

    private void admit(HttpServerRequest request) {
        HttpServerResponse response = request.response().putHeader("x-content-type-options", "nosniff");
        Optional<CallerPolicy.Denial> foreignPage = callers.checkPage(request);
        Future<Optional<CallerPolicy.Denial>> verdict = foreignPage.isPresent() || "/healthz".equals(request.path())
                ? Future.succeededFuture(foreignPage)
                : callers.checkCaller(request);
        verdict.onSuccess(denial -> denial.ifPresentOrElse(
                found -> send(response, found.status(), found.reason()), () -> route(request, response)));
    }

    private void route(HttpServerRequest request, HttpServerResponse response) {
        String path = requireNonNullElse(request.path(), "");
        HttpMethod method = path.equals("/run") ? HttpMethod.POST : HttpMethod.GET;
        if (!request.method().equals(method)) {
            send(response.putHeader("allow", method.name()), 405, path + " takes " + method);
        } else {
            query(request)
                    .ifPresentOrElse(
                            query -> serve(path, query, response),
                            () -> send(response, 400, "the query is not properly encoded"));
        }
    }

    private void serve(String path, Map<String, List<String>> query, HttpServerResponse response) {
        switch (path) {
            case "/run" -> first(query, "task", response).ifPresent(task -> run(task, response));
            case "/read" -> first(query, "path", response).ifPresent(name -> read(name, response));
            case "/healthz" -> response.putHeader("content-type", "text/plain").end("ok\n");
            default -> filter(path, query, response);
        }
    }

    private void run(String task, HttpServerResponse response) {
        try {
            agent.submit(vertx, task).onSuccess(result -> {
                log.accept(task, result);
                sendJson(response, result.status(), result.json());
            });
        } catch (RejectedExecutionException e) {
            send(response, 500, "the agent is shutting down");
        }
    }

    private void read(String name, HttpServerResponse response) {
        vertx.executeBlocking(() -> agent.download(name), false)
                .compose(download -> download.isPresent()
                        ? download.get().send(response)
                        : response.setStatusCode(404).end())
                .onFailure(failure -> send(response, 500, name + " cannot be read"));
    }

    private void filter(String route, Map<String, List<String>> query, HttpServerResponse response) {
        vertx.executeBlocking(() -> new CsvEndpoints(agent.data()).answer(route, query), false)
                .onSuccess(rows -> rows.ifPresentOrElse(
                        json -> sendJson(response, 200, json),
                        () -> send(response, 404, "nothing is here; try POST /run?task= or GET /read?path=")))
                .onFailure(failure ->
                        send(response, failure instanceof UserError ? 400 : 500, String.valueOf(failure.getMessage())));
    }

    /** A semicolon is part of a value, and letters that were sent unescaped are UTF-8. */
    private static Optional<Map<String, List<String>>> query(HttpServerRequest request) {
        String query = new String(requireNonNullElse(request.query(), "").getBytes(ISO_8859_1), UTF_8);
        try {
            return Optional.of(new QueryStringDecoder(query.replace("#", "%23"), UTF_8, false, MOST_PARAMETERS, true)
                    .parameters());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Answers 400 if the parameter is missing. */
    private static Optional<String> first(Map<String, List<String>> query, String name, HttpServerResponse response) {
        Optional<String> value =
                query.getOrDefault(name, List.of()).stream().findFirst().filter(text -> !text.isBlank());
        if (value.isEmpty()) {
            send(response, 400, "the query needs '" + name + "'");
        }
        return value;
    }

    private static void send(HttpServerResponse response, int status, String error) {
        sendJson(response, status, Json.write(Map.of("error", error)) + "\n");
    }

    private static void sendJson(HttpServerResponse response, int status, String json) {
        if (response.headWritten()) {
            response.reset();
        } else if (!response.closed()) {
            response.setStatusCode(status)
                    .putHeader("content-type", "application/json")
                    .end(json);
        }
    }

    @Override
    public void close() {
        agent.close();
        Await.awaitUninterruptibly(
                server.shutdown(LAST_ANSWERS.toSeconds(), TimeUnit.SECONDS).otherwiseEmpty());
    }
}
