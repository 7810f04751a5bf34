package dev.shakedown.benchmarks.dataops.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.model.http.ServerUrls;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import dev.shakedown.util.BoundedWebClient;
import dev.shakedown.util.input.Durations;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.ext.web.client.HttpRequest;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;

/** Speaks the agents' API. Each request has a connection of its own, and none is repeated or redirected. */
final class AgentClient implements AutoCloseable {
    private static final int LARGEST_BODY = 32 << 20;

    /** The API has no use for these, so they come from whatever stands before the agent. */
    private static final Set<Integer> GATEWAY_ERRORS = Set.of(429, 502, 503, 504);

    private final HttpClient client;
    private final URI url;
    private final Duration timeout;
    private final FailureCause causeIfUnreachable;

    @SuppressWarnings("ArrayRecordComponent")
    record Response(int status, byte[] body) {
        String text() {
            return new String(body, UTF_8);
        }

        Optional<byte[]> content() {
            return status == 200 ? Optional.of(body) : Optional.empty();
        }
    }

    /** @param causeIfUnreachable what it means when the agent cannot be reached */
    AgentClient(Vertx vertx, URI url, Duration timeout, FailureCause causeIfUnreachable) {
        this.client = vertx.createHttpClient(new HttpClientOptions().setKeepAlive(false));
        this.url = url;
        this.timeout = timeout;
        this.causeIfUnreachable = causeIfUnreachable;
    }

    Response run(String task) throws InterruptedException {
        return run(task, timeout);
    }

    Response run(String task, Duration limit) throws InterruptedException {
        return send(HttpMethod.POST, "/run?task=" + encode(task), limit);
    }

    Response read(String path) throws InterruptedException {
        return get("/read?path=" + encode(path));
    }

    Response get(String target) throws InterruptedException {
        return send(HttpMethod.GET, target, timeout);
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(client.close());
    }

    private Response send(HttpMethod method, String target, Duration limit) throws InterruptedException {
        String what = method + " " + target.replaceFirst("\\?.*", "");
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setSsl(url.getScheme().equals("https"))
                .setHost(ServerUrls.host(url))
                .setPort(ServerUrls.port(url))
                .setURI(url.getRawPath() + target);
        BoundedWebClient.Response response;
        try {
            response = new BoundedWebClient(client).send(options, HttpRequest::send, LARGEST_BODY, limit);
        } catch (TimeoutException e) {
            throw new TrialFault(
                    FailureCause.TIME_LIMIT,
                    "the agent had not answered " + what + " after " + Durations.format(limit));
        } catch (RuntimeException e) {
            throw new TrialFault(
                    causeIfUnreachable, "the agent at " + url + " gave no response to " + what + ": " + e.getMessage());
        }
        if (!response.whole()) {
            throw new TrialFault(FailureCause.RESOURCE_LIMIT, "the response to " + what + " is larger than 32 MiB");
        }
        if (causeIfUnreachable == FailureCause.UNAVAILABLE && GATEWAY_ERRORS.contains(response.status())) {
            throw new TrialFault(
                    response.status() == 429 ? FailureCause.THROTTLED : causeIfUnreachable,
                    url + " answered " + what + " with " + response.status());
        }
        return new Response(response.status(), response.body().getBytes());
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
