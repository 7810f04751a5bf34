package dev.shakedown.runtime.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import dev.shakedown.util.BoundedWebClient;
import dev.shakedown.util.BoundedWebClient.Response;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.Durations;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.client.HttpRequest;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Requests to one engine. A call throws a {@link DockerRefusal} if the engine says no, and a {@link TrialFault} of the
 * environment if it says nothing.
 */
final class DockerApi {
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final int LARGEST_REPLY = 32 << 20;

    /** A build holds a connection, so the trials' number is the real bound. */
    private static final int MOST_CONNECTIONS = 4096;

    private final EngineAddress address;
    private final HttpClient connections;
    private final NetClient streams;

    @FunctionalInterface
    interface Calls {
        void make() throws InterruptedException;
    }

    DockerApi(Vertx vertx, EngineAddress address) {
        this.address = address;
        connections = vertx.createHttpClient(
                new HttpClientOptions().setKeepAliveTimeout(10), new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS));
        streams = vertx.createNetClient();
    }

    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** For calls that make or remove something: one that was broken off could take effect at any later time. */
    static void uninterruptibly(Calls calls) {
        Promise<Void> done = Promise.promise();
        Thread.startVirtualThread(() -> {
            try {
                calls.make();
                done.complete();
            } catch (InterruptedException | RuntimeException | Error e) {
                done.fail(e);
            }
        });
        Await.awaitUninterruptibly(done.future());
    }

    String name() {
        return address.name();
    }

    JsonNode get(String uri) throws InterruptedException {
        return call(HttpMethod.GET, uri, HttpRequest::send);
    }

    Optional<JsonNode> find(String uri) throws InterruptedException {
        try {
            return Optional.of(get(uri));
        } catch (DockerRefusal refusal) {
            if (refusal.isNotFound()) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    JsonNode post(String uri, Object body) throws InterruptedException {
        return call(
                HttpMethod.POST,
                uri,
                sending("application/json", Json.write(body).getBytes(UTF_8)));
    }

    void post(String uri) throws InterruptedException {
        call(HttpMethod.POST, uri, HttpRequest::send);
    }

    /** What is already gone is no error. */
    void delete(String uri) throws InterruptedException {
        Response response = send(HttpMethod.DELETE, uri, HttpRequest::send, LARGEST_REPLY);
        if (response.status() != 404) {
            accepted(response);
        }
    }

    static Function<HttpRequest<Void>, Future<?>> sending(String type, byte[] body) {
        return request -> request.putHeader("Content-Type", type).sendBuffer(Buffer.buffer(body));
    }

    static Response accepted(Response response) {
        if (response.status() >= 400) {
            throw new DockerRefusal(response.status(), response.body().toString(UTF_8));
        }
        return response;
    }

    /** Returns a refusal as any other response. */
    Response send(HttpMethod method, String uri, Function<HttpRequest<Void>, Future<?>> sender, int mostBytes)
            throws InterruptedException {
        try {
            return send(method, uri, sender, mostBytes, PATIENCE);
        } catch (TimeoutException e) {
            throw lost("no answer in " + Durations.format(PATIENCE));
        }
    }

    Response send(
            HttpMethod method, String uri, Function<HttpRequest<Void>, Future<?>> sender, int mostBytes, Duration limit)
            throws InterruptedException, TimeoutException {
        RequestOptions target = new RequestOptions()
                .setServer(server())
                .setHost("docker")
                .setPort(80)
                .setMethod(method)
                .setURI(uri);
        try {
            return new BoundedWebClient(connections).send(target, sender, mostBytes, limit);
        } catch (RuntimeException e) {
            throw lost(e);
        }
    }

    /** For an exchange that becomes a stream, which Vert.x's HTTP client offers only after a GET. */
    Future<NetSocket> connect() throws InterruptedException {
        return streams.connect(server());
    }

    TrialFault lost(Throwable cause) {
        return lost(requireNonNullElse(cause.getMessage(), cause.toString()));
    }

    TrialFault lost(String why) {
        return new TrialFault(FailureCause.ENVIRONMENT_LOST, "the container engine (" + name() + ") failed: " + why);
    }

    private SocketAddress server() throws InterruptedException {
        return SocketAddress.domainSocketAddress(address.socket().toString());
    }

    private JsonNode call(HttpMethod method, String uri, Function<HttpRequest<Void>, Future<?>> sender)
            throws InterruptedException {
        try {
            return Json.MAPPER.readTree(
                    accepted(send(method, uri, sender, LARGEST_REPLY)).body().getBytes());
        } catch (JacksonException e) {
            throw lost("its answer is not JSON");
        }
    }
}
