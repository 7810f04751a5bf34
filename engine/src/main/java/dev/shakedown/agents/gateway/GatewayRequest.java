package dev.shakedown.agents.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.wire.RelayedBody;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.RelayedCall;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The line and the headers of a request to the gateway. */
final class GatewayRequest {
    private static final Pattern GEMINI =
            Pattern.compile("/v1(beta|alpha)?/models/.+:(generate|streamGenerate)Content");
    private static final List<String> KEY_HEADERS = List.of("authorization", "x-api-key", "x-goog-api-key", "api-key");
    private static final String KEY_PARAMETER = "key=";

    /** They describe this connection, or would choose the account that pays. */
    private static final Pattern WITHHELD = Pattern.compile(
            "host|connection|keep-alive|te|upgrade|expect|transfer-encoding|content-(length|encoding)|accept-encoding|proxy-.*|cookie"
                    + "|x-forwarded-.*|x-http-method.*|.*-(organization|project|workspace)(-id)?");

    private final HttpMethod method;
    private final String path;
    private final List<String> parameters;
    private final Map<String, String> headers = new LinkedHashMap<>();

    GatewayRequest(HttpServerRequest request) {
        method = request.method();
        path = requireNonNullElse(request.path(), "");
        parameters =
                request.query() == null ? List.of() : List.of(request.query().split("&", -1));
        request.headers()
                .forEach((name, value) ->
                        headers.merge(name.toLowerCase(Locale.ROOT), value, (first, next) -> first + "," + next));
    }

    boolean bears(String token) {
        return Stream.concat(
                        KEY_HEADERS.stream()
                                .map(name -> headers.getOrDefault(name, "").replaceFirst("(?i)^Bearer ", "")),
                        parameters.stream()
                                .filter(pair -> pair.startsWith(KEY_PARAMETER))
                                .map(pair -> pair.substring(KEY_PARAMETER.length())))
                .anyMatch(key -> MessageDigest.isEqual(key.getBytes(UTF_8), token.getBytes(UTF_8)));
    }

    /** Empty unless it asks for a model's reply. */
    Optional<ModelProtocol> protocol() {
        if (!method.equals(HttpMethod.POST)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (path) {
                    case "/v1/chat/completions" -> ModelProtocol.CHAT;
                    case "/v1/responses" -> ModelProtocol.RESPONSES;
                    case "/v1/messages" -> ModelProtocol.MESSAGES;
                    default -> GEMINI.matcher(path).matches() ? ModelProtocol.GEMINI : null;
                });
    }

    boolean embeds() {
        return method.equals(HttpMethod.POST) && path.equals("/v1/embeddings");
    }

    boolean listsModels() {
        return method.equals(HttpMethod.GET) && path.equals("/v1/models");
    }

    /**
     * @param tokensSoFar of all the run's calls
     * @throws IllegalArgumentException if it cannot be metered
     */
    RelayedCall.Request with(RelayedBody body, byte[] bytes, long tokensSoFar) {
        body.requireOwnContent();
        ModelProtocol protocol = protocol().orElseThrow();
        boolean streamsByPath = path.endsWith(":streamGenerateContent");
        if (streamsByPath && !parameters.contains("alt=sse")) {
            throw new IllegalArgumentException("the model gateway streams only with alt=sse");
        }
        Map<String, String> passed = new LinkedHashMap<>(headers);
        passed.keySet()
                .removeIf(name ->
                        KEY_HEADERS.contains(name) || WITHHELD.matcher(name).matches());
        return new RelayedCall.Request(
                protocol,
                streamsByPath || body.streamed(),
                parameters.stream()
                        .filter(pair -> !pair.startsWith(KEY_PARAMETER) && !pair.startsWith("model="))
                        .collect(Collectors.joining("&")),
                passed,
                bytes,
                body.outputCap(),
                body.replies(),
                body.continuesStored() ? tokensSoFar : 0);
    }
}
