package dev.shakedown.engine.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.http.HttpCall;
import dev.shakedown.engine.model.wire.RelayedBody;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.RelayedCall;
import io.vertx.core.buffer.Buffer;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Addresses an agent's request to one model, and bounds its cost.
 *
 * @param headers the provider's own, with its key
 */
record RelayEncoder(ModelSpec spec, Map<ModelProtocol, Map<String, String>> headers) {
    /** The agent's value of these says what it can read, so it wins over the usual one. */
    private static final Set<String> AGENTS_OWN = Set.of("user-agent", "anthropic-version");

    private static final String FEATURES = "anthropic-beta";
    private static final String USAGE_OPTIONS = "stream_options";

    /** The chat template, and the instructions that a provider adds when there are tools. */
    private static final int UNSEEN_TOKENS = 2_000;

    HttpCall encode(RelayedCall.Request request) {
        Map<String, String> all = new LinkedHashMap<>(request.headers());
        headers.getOrDefault(request.protocol(), Map.of())
                .forEach((name, own) -> all.merge(
                        name,
                        own,
                        (agents, same) ->
                                AGENTS_OWN.contains(name) ? agents : name.equals(FEATURES) ? agents + "," + own : own));
        RelayedBody body = new RelayedBody(request.protocol(), request.body());
        body.addressTo(spec.id());
        body.apply(spec.params(), request.protocol() == spec.api().protocol());
        Integer cap = cap(spec, request);
        if (cap != null
                && !cap.equals(request.outputCap())
                && (request.outputCap() != null || spec.params().maxTokens() != null)) {
            body.capOutput(cap, spec.provider().capField());
        }
        if (mayAskForUsage(request)) {
            body.askForUsage();
        }
        RetryPolicy policy = spec.provider().retryPolicy();
        return new HttpCall(
                spec.provider().baseUrl().target(spec.api(), request, spec.id()),
                all,
                Buffer.buffer(body.bytes()),
                policy.timeout(),
                request.streamed() ? policy.idleTimeout() : policy.timeout());
    }

    /** Whether the provider is asked for an event with the usage, which the agent does not expect. */
    boolean asksForUsage(RelayedCall.Request request) {
        return mayAskForUsage(request) && !new RelayedBody(request.protocol(), request.body()).asksForUsage();
    }

    /** No token is shorter than a byte, and no request that is answered is longer than the context. */
    static Optional<BigDecimal> ceiling(ModelSpec spec, RelayedCall.Request request) {
        TokenPrice price = spec.price();
        Integer cap = cap(spec, request);
        if (price == null || (cap == null && price.output().signum() > 0)) {
            return Optional.empty();
        }
        long input = Math.min(
                request.body().length + request.storedTokens() + UNSEEN_TOKENS,
                requireNonNullElse(spec.facts().contextWindow(), Integer.MAX_VALUE));
        boolean hourWrites =
                spec.params().cachesForAnHour() || new String(request.body(), ISO_8859_1).contains("\"1h\"");
        return Optional.of(price.most(input, (long) requireNonNullElse(cap, 0) * request.replies(), hourWrites));
    }

    /** The lower of the agent's and the model's. */
    private static @Nullable Integer cap(ModelSpec spec, RelayedCall.Request request) {
        return Stream.concat(Stream.ofNullable(request.outputCap()), spec.outputCap().stream())
                .min(Integer::compare)
                .orElse(null);
    }

    /** A stream of Chat Completions counts its tokens only if it is asked to, and some servers refuse that. */
    private boolean mayAskForUsage(RelayedCall.Request request) {
        if (request.protocol() != ModelProtocol.CHAT || !request.streamed()) {
            return false;
        }
        Map<String, @Nullable Object> extra = spec.paramsFor(ModelRequest.of()).extraBody();
        return !extra.containsKey(USAGE_OPTIONS) || extra.get(USAGE_OPTIONS) != null;
    }
}
