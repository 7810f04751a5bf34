package dev.shakedown.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.core.Errand;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Request;
import dev.shakedown.model.http.Call;
import dev.shakedown.model.http.EventSink;
import dev.shakedown.model.http.Received;
import dev.shakedown.model.http.Transport;
import dev.shakedown.model.limit.Limiter;
import dev.shakedown.model.wire.ApiError;
import dev.shakedown.model.wire.Decoded;
import dev.shakedown.model.wire.Decoder;
import dev.shakedown.model.wire.ErrandEncoder;
import dev.shakedown.support.Json;
import dev.shakedown.support.Secrets;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One named model's way to its provider. It makes single tries; {@link Conversation} repeats them. Thread-safe. */
final class Line {
    /** How one try ended. */
    sealed interface Result {}

    record Answered(Decoded.Answer answer, Duration latency) implements Result {}

    record Failed(Setback setback) implements Result {}

    final Limiter limiter;
    final Health health;
    final RetryLog log;
    final PromptWatch watch;
    final Secrets secrets;

    private final ModelSpec spec;
    private final String target;
    private final Map<String, String> headers;
    private final Transport transport;
    private final Diagnosis diagnosis;

    Line(
            ModelSpec spec,
            Map<String, String> headers,
            Transport transport,
            Limiter limiter,
            Health health,
            Secrets secrets) {
        this.spec = spec;
        this.target = spec.provider().baseUrl().target(spec.api());
        this.headers = headers;
        this.transport = transport;
        this.limiter = limiter;
        this.health = health;
        this.secrets = secrets;
        this.diagnosis = new Diagnosis(spec, secrets);
        this.log = new RetryLog(spec.name());
        this.watch = new PromptWatch(spec.provider().name().equals("ollama"));
    }

    Call encode(Request request) {
        if (request.errand() instanceof Errand.Embed embed) {
            return call(ErrandEncoder.encode(embed, spec.id()));
        }
        if (request.errand() instanceof Errand.Transcribe transcribe) {
            return call(ErrandEncoder.encode(transcribe, spec.id()));
        }
        Provider provider = spec.provider();
        Buffer body =
                spec.api().encode(request, spec.id(), spec.paramsFor(request), provider.stream(), provider.capField());
        Patience patience = provider.patience();
        // Without a stream there is no progress to see.
        Duration idle = provider.stream() ? patience.idleTimeout() : patience.timeout();
        return new Call(target, headers, body, patience.timeout(), idle);
    }

    private Call call(ErrandEncoder.Post post) {
        Map<String, String> all = new LinkedHashMap<>(headers);
        all.put("content-type", post.contentType());
        Duration timeout = spec.provider().patience().timeout();
        return new Call(spec.provider().baseUrl().beside(spec.api(), post.path()), all, post.body(), timeout, timeout);
    }

    Result send(Request request, Call call) throws InterruptedException {
        Decoder decoder = spec.api().decoder(request, spec.paramsFor(request));
        Received received = transport.exchange(call, decoder);
        if (received instanceof Received.Broken broken) {
            if (broken.kind() != Received.Kind.UNREACHABLE
                    && broken.kind() != Received.Kind.UNTRUSTED
                    && broken.kind() != Received.Kind.NO_DESCRIPTORS) {
                health.reached();
            }
            return new Failed(diagnosis.of(broken));
        }
        health.reached();
        Received.Response response = (Received.Response) received;
        if (response.status() / 100 != 2) {
            return new Failed(rejection(response));
        }
        return switch (decoder.result(response.body(), secrets)) {
            case Decoded.Answer answer -> new Answered(answer, response.latency());
            case Decoded.Rejected rejected ->
                new Failed(diagnosis.of(rejected.error(), response.headers(), rejected.afterOutput()));
            case Decoded.Unusable unusable -> new Failed(diagnosis.unusable(unusable.reason()));
        };
    }

    /**
     * Reads a JSON document under the base URL, in one try.
     *
     * @throws Fault if it cannot be had
     */
    JsonNode get(String path) throws InterruptedException {
        Duration timeout = Duration.ofSeconds(30);
        Call call = new Call(spec.provider().baseUrl().target(path), headers, null, timeout, timeout);
        Setback setback;
        switch (transport.exchange(call, EventSink.NONE)) {
            case Received.Broken broken -> setback = diagnosis.of(broken);
            case Received.Response response when response.status() != 200 -> setback = rejection(response);
            case Received.Response response -> {
                try {
                    return Json.MAPPER.readTree(text(response));
                } catch (JacksonException e) {
                    setback = diagnosis.unusable("its response is not JSON");
                }
            }
        }
        throw new Fault(setback.failure());
    }

    private Setback rejection(Received.Response response) {
        String body = text(response);
        ApiError error = ApiError.of(response.status(), body.isEmpty() ? "no reason given" : body);
        return diagnosis.of(error, response.headers(), false);
    }

    private static String text(Received.Response response) {
        return response.body() == null ? "" : response.body().toString(UTF_8);
    }

    void close() {
        transport.close();
    }
}
