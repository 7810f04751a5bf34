package dev.shakedown.runtime.incus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** HTTP to one daemon. Every wait has a deadline, and a daemon that does not answer is a lost environment. */
public final class IncusConnection {
    /** Waiting for an operation holds a connection, so the trials' number is the real bound. */
    private static final int MOST_CONNECTIONS = 4096;

    private static final int KEEP_ALIVE_SECONDS = 10;

    private final IncusHostSettings settings;
    private final HttpClient client;

    /** @param whole false if the body went on past the limit */
    record Response(int status, MultiMap headers, Buffer body, boolean whole) {}

    public IncusConnection(Vertx vertx, IncusHostSettings settings) {
        this.settings = settings;
        client = vertx.createHttpClient(
                settings.endpoint().clientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
                new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS));
    }

    Future<HttpClientRequest> request(HttpMethod method, String uri) {
        return client.request(settings.endpoint().request().setMethod(method).setURI(uri));
    }

    /** @throws TimeoutException if the whole answer does not come in time */
    public Response send(
            HttpMethod method, String uri, Map<String, String> headers, Buffer body, int mostBytes, Duration limit)
            throws InterruptedException, TimeoutException {
        Future<HttpClientRequest> request = request(method, uri);
        Future<Response> response = request.compose(open -> {
            open.headers().addAll(headers);
            return open.send(body).compose(head -> collect(head, mostBytes));
        });
        return await(response, limit, () -> request.onSuccess(HttpClientRequest::reset));
    }

    /** Call it on the event loop, as the head arrives. */
    static Future<Response> collect(HttpClientResponse head, int mostBytes) {
        Promise<Response> response = Promise.promise();
        Buffer body = Buffer.buffer();
        head.exceptionHandler(response::tryFail);
        head.endHandler(end -> response.tryComplete(new Response(head.statusCode(), head.headers(), body, true)));
        head.handler(chunk -> {
            if (body.length() + chunk.length() <= mostBytes) {
                body.appendBuffer(chunk);
            } else if (response.tryComplete(new Response(head.statusCode(), head.headers(), Buffer.buffer(), false))) {
                head.request().reset();
            }
        });
        return response.future();
    }

    <T> T await(Future<T> future, Duration limit, Runnable abort) throws InterruptedException, TimeoutException {
        try {
            return Await.await(future.timeout(limit.toMillis(), TimeUnit.MILLISECONDS), abort);
        } catch (RuntimeException e) {
            abort.run();
            Throwable cause = e instanceof Await.Failed ? requireNonNull(e.getCause()) : e;
            if (cause instanceof TimeoutException timeout) {
                throw timeout;
            }
            throw lost(requireNonNullElse(cause.getMessage(), cause.toString()));
        }
    }

    public TrialFault lost(String why) {
        return new TrialFault(
                FailureCause.ENVIRONMENT_LOST,
                "the Incus host '" + settings.name() + "' at "
                        + settings.endpoint().address() + " failed: " + why);
    }
}
