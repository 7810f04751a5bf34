package dev.shakedown.runtime.incus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import dev.shakedown.util.BoundedWebClient;
import dev.shakedown.util.BoundedWebClient.Response;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.file.FileSystem;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.ext.web.client.HttpRequest;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** HTTP to one daemon. Every wait has a deadline, and a daemon that does not answer is a lost environment. */
public final class IncusConnection {
    /** Waiting for an operation holds a connection, so the trials' number is the real bound. */
    private static final int MOST_CONNECTIONS = 4096;

    private static final int KEEP_ALIVE_SECONDS = 10;

    private final IncusHostSettings settings;
    private final HttpClient client;
    private final FileSystem files;

    public IncusConnection(Vertx vertx, IncusHostSettings settings) {
        this.settings = settings;
        files = vertx.fileSystem();
        client = vertx.createHttpClient(
                settings.endpoint().clientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
                new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS));
    }

    /** Where an upload is read from. */
    FileSystem files() {
        return files;
    }

    /** For an exchange that becomes a stream. */
    Future<HttpClientRequest> request(HttpMethod method, String uri) {
        return client.request(target(method, uri));
    }

    /** @throws TimeoutException if the whole answer does not come in time */
    public Response send(
            HttpMethod method, String uri, Function<HttpRequest<Void>, Future<?>> sender, int mostBytes, Duration limit)
            throws InterruptedException, TimeoutException {
        try {
            return new BoundedWebClient(client).send(target(method, uri), sender, mostBytes, limit);
        } catch (RuntimeException e) {
            throw lost(requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private RequestOptions target(HttpMethod method, String uri) {
        return settings.endpoint().request().setMethod(method).setURI(uri);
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
