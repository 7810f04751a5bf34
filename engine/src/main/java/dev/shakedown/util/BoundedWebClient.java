package dev.shakedown.util;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.streams.WriteStream;
import io.vertx.ext.web.client.HttpRequest;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import io.vertx.ext.web.codec.BodyCodec;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Vert.x's web client for a blocking caller that cannot trust the server. It adds a limit on the reply's size and one on
 * the whole exchange's time, and hangs up at either or on an interruption. No redirect is followed.
 */
public final class BoundedWebClient {
    private final HttpClient connections;

    /** @param whole false, with an empty body, if the body went on past the limit */
    public record Response(int status, MultiMap headers, Buffer body, boolean whole) {}

    public BoundedWebClient(HttpClient connections) {
        this.connections = connections;
    }

    /**
     * @param sender sends the request with its body, such as {@code HttpRequest::send}
     * @throws TimeoutException if the server took the connection, but its whole reply did not come in time
     * @throws RuntimeException as {@link Await#await} does, if the connection fails or is never made
     */
    public Response send(
            RequestOptions target, Function<HttpRequest<Void>, Future<?>> sender, int mostBytes, Duration limit)
            throws InterruptedException, TimeoutException {
        Promise<HttpClientRequest> opened = Promise.promise();
        LimitedBody body = new LimitedBody(mostBytes);
        // Only an interceptor sees the request underneath, which is what can hang up.
        HttpRequest<Void> request = WebClient.wrap(connections, new WebClientOptions().setUserAgentEnabled(false))
                .addInterceptor(step -> {
                    if (step.clientRequest() != null) {
                        opened.tryComplete(step.clientRequest());
                    }
                    step.next();
                })
                .request(target)
                .followRedirects(false)
                .as(BodyCodec.pipe(body));
        Future<Response> response = sender.apply(request)
                .transform(sent -> sent.succeeded() || body.overflowed
                        ? opened.future().compose(HttpClientRequest::response)
                        : Future.failedFuture(sent.cause()))
                .map(head -> new Response(
                        head.statusCode(),
                        head.headers(),
                        body.overflowed ? Buffer.buffer() : body.kept,
                        !body.overflowed));
        Runnable hangUp = () -> opened.future().onSuccess(HttpClientRequest::reset);
        Future<Response> timely = response.timeout(limit.toMillis(), MILLISECONDS);
        try {
            Response received = Await.await(timely, hangUp);
            if (!received.whole()) {
                hangUp.run();
            }
            return received;
        } catch (RuntimeException e) {
            hangUp.run();
            if (opened.future().isComplete() && timely.cause() instanceof TimeoutException timeout) {
                throw timeout;
            }
            throw e;
        }
    }

    /** Fails the write that would pass the limit, which ends the wait for the rest. */
    private static final class LimitedBody implements WriteStream<Buffer> {
        private final Buffer kept = Buffer.buffer();
        private final int mostBytes;
        private boolean overflowed;

        LimitedBody(int mostBytes) {
            this.mostBytes = mostBytes;
        }

        @Override
        public Future<Void> write(Buffer chunk) {
            overflowed |= kept.length() + chunk.length() > mostBytes;
            if (overflowed) {
                return Future.failedFuture("the body is too large");
            }
            kept.appendBuffer(chunk);
            return Future.succeededFuture();
        }

        @Override
        public Future<Void> end() {
            return Future.succeededFuture();
        }

        @Override
        public boolean writeQueueFull() {
            return false;
        }

        @Override
        public LimitedBody setWriteQueueMaxSize(int unused) {
            return this;
        }

        @Override
        public LimitedBody drainHandler(Handler<Void> unused) {
            return this;
        }

        @Override
        public LimitedBody exceptionHandler(Handler<Throwable> unused) {
            return this;
        }
    }
}
