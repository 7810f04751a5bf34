package dev.shakedown.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.model.http.EventSink;
import dev.shakedown.engine.model.http.ExchangeResult;
import dev.shakedown.engine.model.http.HttpCall;
import dev.shakedown.engine.model.http.HttpTransport;
import dev.shakedown.engine.model.limit.CallLimiter;
import dev.shakedown.engine.model.wire.ApiError;
import dev.shakedown.engine.model.wire.AuxiliaryEncoder;
import dev.shakedown.engine.model.wire.DecodedResponse;
import dev.shakedown.engine.model.wire.ResponseDecoder;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.RelayedCall;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One named model's way to its provider. It makes single tries; {@link RetryingModel} repeats them. Thread-safe. */
final class ModelClient {
    /** How one try ended. */
    sealed interface Result {}

    record Answered(DecodedResponse.Answer answer, Duration latency) implements Result {}

    record Failed(CallFailure callFailure) implements Result {}

    final CallLimiter limiter;
    final ModelHealth health;
    final RetryLog log;
    final TruncatedPromptDetector truncationDetector;
    final Secrets secrets;

    private final ModelSpec spec;
    private final String target;
    private final Map<String, String> headers;
    private final RelayEncoder relayEncoder;
    private final HttpTransport transport;
    private final ErrorClassifier classifier;

    ModelClient(
            ModelSpec spec,
            Map<ModelProtocol, Map<String, String>> headers,
            HttpTransport transport,
            CallLimiter limiter,
            ModelHealth health,
            Secrets secrets) {
        this.spec = spec;
        this.target = spec.provider().baseUrl().target(spec.api());
        this.headers = headers.getOrDefault(spec.api().protocol(), Map.of());
        this.relayEncoder = new RelayEncoder(spec, headers);
        this.transport = transport;
        this.limiter = limiter;
        this.health = health;
        this.secrets = secrets;
        this.classifier = new ErrorClassifier(spec, secrets);
        this.log = new RetryLog(spec.name());
        this.truncationDetector =
                new TruncatedPromptDetector(spec.provider().name().equals("ollama"));
    }

    HttpCall encode(ModelRequest request) {
        if (request.relayed() != null) {
            return relayEncoder.encode(request.relayed().request());
        }
        if (request.auxiliary() instanceof AuxiliaryRequest.Embed embed) {
            return call(AuxiliaryEncoder.encode(embed, spec.id()));
        }
        if (request.auxiliary() instanceof AuxiliaryRequest.Transcribe transcribe) {
            return call(AuxiliaryEncoder.encode(transcribe, spec.id()));
        }
        ModelProvider provider = spec.provider();
        Buffer body =
                spec.api().encode(request, spec.id(), spec.paramsFor(request), provider.stream(), provider.capField());
        RetryPolicy retryPolicy = provider.retryPolicy();
        // Without a stream there is no progress to see.
        Duration idle = provider.stream() ? retryPolicy.idleTimeout() : retryPolicy.timeout();
        return new HttpCall(target, headers, body, retryPolicy.timeout(), idle);
    }

    private HttpCall call(AuxiliaryEncoder.Post post) {
        Map<String, String> all = new LinkedHashMap<>(headers);
        all.put("content-type", post.contentType());
        Duration timeout = spec.provider().retryPolicy().timeout();
        return new HttpCall(
                spec.provider().baseUrl().beside(spec.api(), post.path()), all, post.body(), timeout, timeout);
    }

    Result send(ModelRequest request, HttpCall call) throws InterruptedException {
        RelayedCall relayed = request.relayed();
        ResponseDecoder decoder = relayed == null
                ? spec.api().decoder(request, spec.paramsFor(request))
                : ResponseDecoder.of(relayed.request().protocol());
        RelayedResponse relay = relayed == null
                ? null
                : new RelayedResponse(relayed, decoder, secrets, relayEncoder.asksForUsage(relayed.request()));
        ExchangeResult received = transport.exchange(call, relay == null ? decoder : relay);
        if (received instanceof ExchangeResult.Broken broken) {
            if (broken.kind() != ExchangeResult.Kind.UNREACHABLE
                    && broken.kind() != ExchangeResult.Kind.UNTRUSTED
                    && broken.kind() != ExchangeResult.Kind.NO_DESCRIPTORS) {
                health.reached();
            }
            return new Failed(classifier.of(broken));
        }
        health.reached();
        ExchangeResult.Response response = (ExchangeResult.Response) received;
        if (response.status() / 100 != 2) {
            CallFailure failure = rejection(response);
            return new Failed(relay == null ? failure : relay.rejected(response, failure));
        }
        return switch (decoder.result(response.body(), secrets)) {
            case DecodedResponse.Answer answer -> {
                if (relay != null) {
                    relay.conclude(response);
                }
                yield new Answered(answer, response.latency());
            }
            case DecodedResponse.Rejected rejected -> {
                CallFailure failure = classifier.of(rejected.error(), response.headers(), rejected.afterOutput());
                yield new Failed(relay == null ? failure : relay.rejected(response, failure));
            }
            case DecodedResponse.Unusable unusable -> new Failed(classifier.unusable(unusable.reason()));
        };
    }

    /**
     * Reads a JSON document under the base URL, in one try.
     *
     * @throws TrialFault if it cannot be had
     */
    JsonNode get(String path) throws InterruptedException {
        Duration timeout = Duration.ofSeconds(30);
        HttpCall call = new HttpCall(spec.provider().baseUrl().target(path), headers, null, timeout, timeout);
        CallFailure failure;
        switch (transport.exchange(call, EventSink.NONE)) {
            case ExchangeResult.Broken broken -> failure = classifier.of(broken);
            case ExchangeResult.Response response when response.status() != 200 -> failure = rejection(response);
            case ExchangeResult.Response response -> {
                try {
                    return Json.MAPPER.readTree(text(response));
                } catch (JacksonException e) {
                    failure = classifier.unusable("its response is not JSON");
                }
            }
        }
        throw new TrialFault(failure.failure());
    }

    private CallFailure rejection(ExchangeResult.Response response) {
        String body = text(response);
        ApiError error = ApiError.of(response.status(), body.isEmpty() ? "no reason given" : body);
        return classifier.of(error, response.headers(), false);
    }

    private static String text(ExchangeResult.Response response) {
        return response.body() == null ? "" : response.body().toString(UTF_8);
    }

    void close() {
        transport.close();
    }
}
