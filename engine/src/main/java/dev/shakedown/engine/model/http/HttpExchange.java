package dev.shakedown.engine.model.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.http.ExchangeResult.Kind;
import dev.shakedown.util.HeapUsage;
import dev.shakedown.util.input.Durations;
import io.netty.handler.ssl.NotSslRecordException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One request and its reply. Everything but {@link #result} runs on one event loop. */
final class HttpExchange {
    private static final int LARGEST_MIB = 16;
    private static final int LARGEST = LARGEST_MIB << 20;
    private static final long LINGER_MILLIS = 1_000;
    private static final long HTTP2_CANCEL = 8;

    private final Vertx vertx;
    private final HttpCall call;
    private final EventSink sink;
    private final Promise<ExchangeResult> result = Promise.promise();

    private @Nullable HttpClientRequest request;
    private @Nullable EventStream events;
    private @Nullable Buffer body;
    private long started;
    private long progressed;
    private long timer = -1;
    private boolean over;

    HttpExchange(Vertx vertx, HttpCall call, EventSink sink) {
        this.vertx = vertx;
        this.call = call;
        this.sink = sink;
    }

    /** Never fails: a failure is a {@link ExchangeResult.Broken}. */
    Future<ExchangeResult> result() {
        return result.future();
    }

    void start(Supplier<Future<HttpClient>> client) {
        try {
            RequestOptions options = new RequestOptions()
                    .setMethod(call.body() == null ? HttpMethod.GET : HttpMethod.POST)
                    .setURI(call.target());
            client.get().compose(ready -> ready.request(options)).onComplete(this::send, this::unreachable);
        } catch (RuntimeException e) {
            unreachable(e);
        }
    }

    void abort() {
        fail(Kind.CUT, "the call was interrupted");
    }

    private void send(HttpClientRequest opened) {
        request = opened;
        opened.exceptionHandler(this::broke);
        if (over) {
            opened.reset(HTTP2_CANCEL);
            return;
        }
        started = System.nanoTime();
        progressed = started;
        watch();
        call.headers().forEach(opened::putHeader);
        (call.body() == null ? opened.send() : opened.send(call.body())).onComplete(this::receive, this::broke);
    }

    /** One timer serves both limits. It looks at the clock when it fires, so that a chunk never has to move it. */
    private void watch() {
        long now = System.nanoTime();
        long left = call.timeout().toMillis() - (now - started) / 1_000_000;
        long idleLeft = call.idleTimeout().toMillis() - (now - progressed) / 1_000_000;
        if (left <= 0) {
            fail(Kind.TIMED_OUT, "no whole reply within the timeout of " + Durations.format(call.timeout()));
        } else if (idleLeft <= 0) {
            fail(Kind.TIMED_OUT, "no progress within the idle_timeout of " + Durations.format(call.idleTimeout()));
        } else {
            timer = vertx.setTimer(Math.min(left, idleLeft), id -> watch());
        }
    }

    private void receive(HttpClientResponse response) {
        response.exceptionHandler(this::broke);
        response.handler(chunk -> read(response, chunk));
        response.endHandler(nothing -> {
            over = true;
            vertx.cancelTimer(timer);
            if (events != null) {
                events.close();
            }
            complete(response);
        });
    }

    private void read(HttpClientResponse response, Buffer chunk) {
        if (result().isComplete()) {
            return;
        }
        if (events == null && body == null) {
            int first = firstVisible(chunk);
            if (first < 0) {
                return;
            }
            if (isStream(response, first)) {
                events = new EventStream(sink);
            } else {
                body = Buffer.buffer(chunk.length());
            }
        }
        if (events != null) {
            readEvents(response, events, chunk);
        } else if (requireNonNull(body).appendBuffer(chunk).length() > LARGEST) {
            fail(Kind.OVERSIZED, "the reply is larger than " + LARGEST_MIB + " MiB");
        }
    }

    private void readEvents(HttpClientResponse response, EventStream stream, Buffer chunk) {
        long before = stream.output();
        byte[] bytes = chunk.getBytes();
        stream.feed(bytes);
        sink.received(response.headers(), bytes);
        if (sink.finished()) {
            complete(response);
            release(response);
        } else if (stream.output() > LARGEST) {
            fail(Kind.ENDLESS, "the reply was still going after " + LARGEST_MIB + " MiB");
        } else if (stream.pending() > LARGEST) {
            fail(Kind.OVERSIZED, "one event of the reply is larger than " + LARGEST_MIB + " MiB");
        } else if (stream.output() > before) {
            progressed = System.nanoTime();
        }
    }

    /**
     * After the last event the body normally ends at once, and the connection is used again. But llama.cpp offers to keep
     * the connection and then closes it, just as the next request would be on its way.
     */
    private void release(HttpClientResponse response) {
        if ("llama.cpp".equals(response.getHeader(HttpHeaders.SERVER))) {
            abort();
        } else {
            vertx.cancelTimer(timer);
            timer = vertx.setTimer(LINGER_MILLIS, id -> abort());
        }
    }

    /** Simple servers ignore what was asked for and mislabel what they send, so the first byte has a say. */
    private static boolean isStream(HttpClientResponse response, int first) {
        if (response.statusCode() / 100 != 2 || first == '{' || first == '[') {
            return false;
        }
        String type = response.getHeader(HttpHeaders.CONTENT_TYPE);
        return "de:".indexOf(first) >= 0 || (type != null && type.startsWith("text/event-stream"));
    }

    private static int firstVisible(Buffer chunk) {
        for (int at = 0; at < chunk.length(); at++) {
            if (chunk.getUnsignedByte(at) > ' ') {
                return chunk.getUnsignedByte(at);
            }
        }
        return -1;
    }

    private void complete(HttpClientResponse response) {
        Buffer whole = events == null && body == null ? Buffer.buffer(0) : body;
        Duration latency = Duration.ofNanos(System.nanoTime() - started);
        result.tryComplete(new ExchangeResult.Response(response.statusCode(), response.headers(), whole, latency));
    }

    private void broke(Throwable failure) {
        HeapUsage.noteIfExhausted(failure);
        fail(Kind.CUT, "the connection broke before the reply was whole: " + describe(failure));
    }

    private void unreachable(Throwable failure) {
        // Java has no type for this error. It comes first because it also makes a name's lookup fail.
        if (describe(failure).contains("Too many open files")) {
            fail(Kind.NO_DESCRIPTORS, describe(failure));
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                fail(Kind.UNREACHABLE, "its host name is unknown");
            } else if (cause instanceof CertificateException) {
                fail(Kind.UNTRUSTED, "its certificate is not trusted: " + describe(cause));
            } else if (cause instanceof NotSslRecordException) {
                fail(Kind.UNTRUSTED, "it does not speak TLS");
            }
        }
        fail(Kind.UNREACHABLE, describe(failure));
    }

    private void fail(Kind kind, String reason) {
        if (over) {
            return;
        }
        over = true;
        vertx.cancelTimer(timer);
        result.tryComplete(new ExchangeResult.Broken(kind, reason));
        if (request != null) {
            request.reset(HTTP2_CANCEL);
        }
    }

    private static String describe(Throwable failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        return requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }
}
