package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.util.Await;
import dev.shakedown.util.Json;
import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * A model provider on loopback that records its requests. Its script runs on a thread of its own for each request, so
 * it holds a request open simply by blocking.
 *
 * <pre>{@code
 * try (var provider = new MockProvider(request -> MockReply.chat(request, "You said " + request.lastText()))) {
 *     String baseUrl = provider.url();
 * }
 * }</pre>
 */
public final class MockProvider implements AutoCloseable {
    @FunctionalInterface
    public interface Script {
        MockReply answer(Sent request) throws InterruptedException;
    }

    /**
     * @param number counts from 1, in order of arrival
     * @param body for a form, its bytes as a Latin-1 string
     */
    public record Sent(int number, int clientPort, String uri, HttpVersion version, MultiMap headers, JsonNode body) {
        public boolean streamed() {
            return body.path("stream").asBoolean(false);
        }

        /** The text of the last message of a Chat Completions request. */
        public String lastText() {
            JsonNode messages = body.path("messages");
            return messages.path(messages.size() - 1).path("content").asString("");
        }
    }

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final ExecutorService scripts = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Sent> requests = Collections.synchronizedList(new ArrayList<>());
    private final Semaphore arrivals = new Semaphore(0);
    private final Semaphore hangUps = new Semaphore(0);
    private final HttpServer server;
    private final String scheme;
    private volatile Script script;

    public MockProvider(Script script) {
        this(new HttpServerOptions(), script);
    }

    MockProvider(HttpServerOptions options, Script script) {
        this.script = script;
        this.scheme = options.isSsl() ? "https" : "http";
        this.server = Await.awaitUninterruptibly(vertx.createHttpServer(options.setAcceptBacklog(4_096))
                .requestHandler(request -> request.body().onSuccess(body -> serve(request, body)))
                .exceptionHandler(failedHandshake -> {})
                .listen(0, "127.0.0.1"));
    }

    /** Answers Chat Completions, streamed if asked, with 100 input and 20 output tokens. */
    public static MockProvider chat(Function<Sent, String> answer) {
        return new MockProvider(request -> MockReply.chat(request, answer.apply(request)));
    }

    /** Plays the replies in order, and repeats the last. */
    public static Script inTurn(MockReply... replies) {
        return request -> replies[Math.min(request.number(), replies.length) - 1];
    }

    /** For the requests that come from now on. */
    public void script(Script next) {
        script = next;
    }

    public int port() {
        return server.actualPort();
    }

    /** The base URL, which ends in {@code /v1}. */
    public String url() {
        return scheme + "://127.0.0.1:" + port() + "/v1";
    }

    public List<Sent> requests() {
        return List.copyOf(requests);
    }

    /** Waits until so many requests have come in all. */
    public void awaitRequests(int count) throws InterruptedException {
        await(arrivals, count);
    }

    /** Waits until the client has abandoned so many requests in all. */
    public void awaitHangUps(int count) throws InterruptedException {
        await(hangUps, count);
    }

    private static void await(Semaphore events, int count) throws InterruptedException {
        assertThat(events.tryAcquire(count, 2, TimeUnit.MINUTES))
                .as("%d events came", count)
                .isTrue();
        events.release(count);
    }

    private void serve(HttpServerRequest request, Buffer body) {
        JsonNode json = String.valueOf(request.getHeader("content-type")).startsWith("multipart/")
                ? Json.MAPPER.stringNode(body.toString(StandardCharsets.ISO_8859_1))
                : Json.MAPPER.readTree(body.getBytes());
        Sent sent = new Sent(
                requests.size() + 1,
                request.remoteAddress().port(),
                request.uri(),
                request.version(),
                request.headers(),
                json);
        Script current = script;
        requests.add(sent);
        request.response().exceptionHandler(hangUp -> {}).closeHandler(closed -> {
            if (!request.response().ended()) {
                hangUps.release();
            }
        });
        arrivals.release();
        Context context = vertx.getOrCreateContext();
        scripts.execute(() -> {
            try {
                MockReply reply = current.answer(sent);
                context.runOnContext(nothing -> reply.play(request, vertx));
            } catch (InterruptedException e) {
                // The provider is closing.
            }
        });
    }

    @Override
    public void close() {
        scripts.shutdownNow();
        Await.awaitUninterruptibly(vertx.close());
    }
}
