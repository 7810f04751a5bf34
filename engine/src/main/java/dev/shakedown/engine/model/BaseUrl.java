package dev.shakedown.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.model.http.ServerUrls;
import dev.shakedown.engine.model.wire.WireFormat;
import dev.shakedown.spi.RelayedCall;
import dev.shakedown.util.Secrets;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A provider's address. It may hold credentials, so only {@link #toString} is fit to show or store. */
record BaseUrl(URI url) {
    /** The one query parameter that is known to be no secret. */
    private static final String VERSION = "api-version=";

    static final BaseUrl UNUSABLE = new BaseUrl(URI.create("http://invalid"));

    String host() {
        return ServerUrls.host(url);
    }

    /** Takes a base with or without its last slash, the API's own path, or Anthropic's {@code /v1}. */
    String target(WireFormat api) {
        return beside(api, api.path());
    }

    /** Another path of the server that has the API. */
    String beside(WireFormat api, String other) {
        return base(api) + other + query(parameter -> true);
    }

    /**
     * Where an agent's request goes, with its own query after the server's.
     *
     * @param api the one that the address was given for
     */
    String target(WireFormat api, RelayedCall.Request request, String model) {
        String base = base(api);
        String path = switch (request.protocol()) {
            case CHAT -> base + WireFormat.CHAT.path();
            case RESPONSES -> base + WireFormat.RESPONSES.path();
            case MESSAGES -> base + (base.endsWith("/v1") ? "" : "/v1") + WireFormat.MESSAGES.path();
            // Google has its own API one level above the one that follows OpenAI's.
            case GEMINI ->
                base.replaceFirst("/openai$", "") + "/models/" + model.replaceFirst("^models/", "")
                        + (request.streamed() ? ":streamGenerateContent" : ":generateContent");
        };
        String own = query(parameter -> true);
        return path + own + (request.query().isEmpty() ? "" : (own.isEmpty() ? "?" : "&") + request.query());
    }

    private String base(WireFormat api) {
        String base = path().endsWith(api.path())
                ? path().substring(0, path().length() - api.path().length())
                : path();
        return api != WireFormat.MESSAGES || base.endsWith("/v1") ? base : base + "/v1";
    }

    String target(String path) {
        return path() + path + query(parameter -> true);
    }

    boolean holdsSecrets() {
        return ServerUrls.login(url).isPresent() || !query(BaseUrl::isSecret).isEmpty();
    }

    /** Makes the URL's secrets known, and gives the Authorization header for its user and password. */
    Optional<String> authorize(Secrets secrets) {
        parameters().filter(BaseUrl::isSecret).forEach(parameter -> {
            String value = parameter.substring(parameter.indexOf('=') + 1);
            secrets.add(value);
            secrets.add(ServerUrls.decode(value));
        });
        return ServerUrls.login(url).map(login -> {
            String encoded =
                    Base64.getEncoder().encodeToString((login.user() + ":" + login.password()).getBytes(UTF_8));
            secrets.add(encoded);
            secrets.add(login.password().isEmpty() ? login.user() : login.password());
            return "Basic " + encoded;
        });
    }

    private static boolean isSecret(String parameter) {
        return !parameter.startsWith(VERSION);
    }

    private String path() {
        return url.getRawPath().replaceFirst("/+$", "");
    }

    private Stream<String> parameters() {
        return Stream.ofNullable(url.getRawQuery()).flatMap(query -> Arrays.stream(query.split("&", -1)));
    }

    private String query(Predicate<String> wanted) {
        String query = parameters().filter(wanted).collect(Collectors.joining("&"));
        return query.isEmpty() ? "" : "?" + query;
    }

    @Override
    public String toString() {
        return ServerUrls.origin(url) + path() + query(parameter -> !isSecret(parameter));
    }
}
