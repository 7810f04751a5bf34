package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.http.ServerUrls;
import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.model.wire.WireFormat;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a server.
 *
 * @param api the format of its models, unless one names another; null for the usual one
 * @param apis those in which it takes the calls of agents; empty for the usual ones
 * @param keyHeader null for the usual one
 * @param capField its name for the output cap of Chat Completions
 */
record ModelProvider(
        String name,
        @Nullable WireFormat api,
        List<ModelProtocol> apis,
        BaseUrl baseUrl,
        @Nullable String keyVariable,
        @Nullable String keyHeader,
        List<RequestHeader> headers,
        @Nullable String caFile,
        boolean stream,
        String capField,
        DeclaredLimits limits,
        RetryPolicy retryPolicy) {

    /** The most calls to one model that can be open at once. */
    static final int MOST_CONCURRENCY = 100_000;

    private static final Pattern AZURE =
            Pattern.compile(".*\\.(openai|cognitiveservices|services\\.ai)\\.azure\\.\\w+");
    private static final Map<String, String> CAP_FIELDS =
            Map.of("max_tokens", "max_tokens", "max_completion_tokens", "max_completion_tokens");

    static ModelProvider read(String name, InputNode node) {
        node.allow(
                "api",
                "apis",
                "base_url",
                "api_key_env",
                "api_key_header",
                "headers",
                "ca_file",
                "stream",
                "max_tokens_field",
                "max_concurrency",
                "requests_per_minute",
                "tokens_per_minute",
                "timeout",
                "idle_timeout",
                "retries",
                "retry_delay",
                "outage_timeout",
                "throttle_timeout");
        BaseUrl url = readUrl(node.get("base_url").required());
        boolean openAi = isOpenAi(url) || isAzure(url);
        Optional<String> keyHeader = node.get("api_key_header").text();
        keyHeader.ifPresent(header -> RequestHeader.checkName(header, node.get("api_key_header")));
        return new ModelProvider(
                name,
                node.get("api").choice("api", WireFormat.BY_LABEL).orElse(null),
                readApis(node.get("apis")),
                url,
                RequestHeader.readVariable(node.get("api_key_env")),
                keyHeader.orElse(null),
                node.get("headers").entries().entrySet().stream()
                        .map(entry -> RequestHeader.read(entry.getKey(), entry.getValue()))
                        .toList(),
                node.get("ca_file").text().orElse(null),
                node.get("stream").flag().orElse(true),
                node.get("max_tokens_field")
                        .choice("field", CAP_FIELDS)
                        .orElse(openAi ? "max_completion_tokens" : "max_tokens"),
                new DeclaredLimits(
                        node.get("max_concurrency").integer(1, MOST_CONCURRENCY).orElse(null),
                        node.get("requests_per_minute")
                                .integer(1, Integer.MAX_VALUE)
                                .orElse(null),
                        node.get("tokens_per_minute")
                                .integer(1, Integer.MAX_VALUE)
                                .orElse(null)),
                RetryPolicy.read(node));
    }

    static List<ModelProtocol> readApis(InputNode node) {
        return node.list().stream()
                .flatMap(item -> item.choice("api", ModelProtocol.BY_LABEL).stream())
                .toList();
    }

    private static BaseUrl readUrl(InputNode node) {
        Optional<String> text = node.text();
        Optional<URI> url = text.flatMap(written -> ServerUrls.parse(written, "http", "https"));
        if (text.isPresent() && url.isEmpty()) {
            node.problem("the base URL must look like http://127.0.0.1:8000/v1 or https://example.com/v1");
        }
        return url.map(BaseUrl::new).orElse(BaseUrl.UNUSABLE);
    }

    private static boolean isOpenAi(BaseUrl url) {
        return url.host().equals("api.openai.com") || url.host().endsWith(".api.openai.com");
    }

    boolean isOpenAi() {
        return isOpenAi(baseUrl);
    }

    private static boolean isAzure(BaseUrl url) {
        return AZURE.matcher(url.host()).matches();
    }

    ModelProvider within(DeclaredLimits ceilings) {
        return with(limits.within(ceilings), retryPolicy);
    }

    ModelProvider with(DeclaredLimits newLimits, RetryPolicy newRetryPolicy) {
        return new ModelProvider(
                name,
                api,
                apis,
                baseUrl,
                keyVariable,
                keyHeader,
                headers,
                caFile,
                stream,
                capField,
                newLimits,
                newRetryPolicy);
    }

    boolean isOpenRouter() {
        return name.equals("openrouter") || baseUrl.host().matches("(.*\\.)?openrouter\\.ai");
    }

    /**
     * The headers of every request, by their names in lower case. Their secrets are made known.
     *
     * @throws UserError if a variable is not set
     */
    Map<String, String> requestHeaders(ModelProtocol format, HostMachine host, Secrets secrets) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("content-type", "application/json");
        all.put("user-agent", "shakedown");
        if (format == ModelProtocol.MESSAGES) {
            all.put("anthropic-version", "2023-06-01");
        }
        baseUrl.authorize(secrets).ifPresent(basic -> all.put("authorization", basic));
        Stream.concat(key(format).stream(), headers.stream())
                .forEach(
                        header -> all.put(header.name().toLowerCase(Locale.ROOT), header.resolve(name, host, secrets)));
        return all;
    }

    private Optional<RequestHeader> key(ModelProtocol format) {
        String bearer = isAzure(baseUrl) ? "api-key" : "authorization";
        String usual = switch (format) {
            case CHAT, RESPONSES -> bearer;
            case MESSAGES -> isOpenRouter() ? bearer : "x-api-key";
            case GEMINI -> "x-goog-api-key";
        };
        String header = requireNonNullElse(keyHeader, usual);
        return Optional.ofNullable(keyVariable)
                .map(variable ->
                        new RequestHeader(header, header.equalsIgnoreCase("authorization") ? "Bearer " : "", variable));
    }

    /** Makes known the credentials that the configuration spells out. It needs no variable. */
    void addWrittenSecrets(HostMachine host, Secrets secrets) {
        baseUrl.authorize(secrets);
        headers.stream()
                .filter(header -> header.variable() == null)
                .forEach(header -> header.resolve(name, host, secrets));
    }

    /** What {@link #settings} leaves out, because it may be secret. */
    List<String> withheld() {
        return Stream.concat(
                        baseUrl.holdsSecrets() ? Stream.of("the credentials or query of base_url") : Stream.empty(),
                        headers.stream()
                                .filter(header -> header.variable() == null)
                                .map(header -> "the header " + header.name()))
                .toList();
    }

    /** In the form that {@link #read} takes. */
    Map<String, Object> settings() {
        Map<String, Object> fromVariables = new TreeMap<>();
        for (RequestHeader header : headers) {
            if (header.variable() != null) {
                fromVariables.put(header.name(), Map.of("env", header.variable(), "prefix", header.text()));
            }
        }
        Map<String, Object> settings = new TreeMap<>(retryPolicy.settings());
        BiConsumer<String, @Nullable Object> put = (key, value) -> settings.compute(key, (same, none) -> value);
        put.accept("base_url", baseUrl.toString());
        put.accept(
                "apis",
                apis.isEmpty() ? null : apis.stream().map(ModelProtocol::label).toList());
        put.accept("api_key_env", keyVariable);
        put.accept("api_key_header", keyHeader);
        put.accept("headers", fromVariables.isEmpty() ? null : fromVariables);
        put.accept("ca_file", caFile);
        put.accept("stream", stream);
        put.accept("max_tokens_field", capField);
        put.accept("max_concurrency", limits.maxConcurrency());
        put.accept("requests_per_minute", limits.requestsPerMinute());
        put.accept("tokens_per_minute", limits.tokensPerMinute());
        return settings;
    }
}
