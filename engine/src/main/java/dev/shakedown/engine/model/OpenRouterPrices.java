package dev.shakedown.engine.model;

import dev.shakedown.spi.TrialFault;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Finds what OpenRouter can charge for a model, and how much it can write. A budget must hold wherever a call is routed, so each rate is the
 * highest of any host, prompt length or time of day. The real cost comes with each reply.
 */
final class OpenRouterPrices {
    /** Suffixes that choose a host, and are not models of their own. */
    private static final Pattern ROUTING = Pattern.compile(":(nitro|floor|exacto)$");

    private static final Pattern PLAIN_ID = Pattern.compile("[\\w.:/~-]+");
    private static final Pattern RATE = Pattern.compile("\\d{1,9}(\\.\\d{1,30})?([eE]-\\d{1,2})?");

    private OpenRouterPrices() {}

    /**
     * @return nothing if the model is not listed, or is a router without a price of its own
     * @throws TrialFault if OpenRouter cannot be asked
     */
    static ModelFacts lookUp(ModelClient client, String modelId) throws InterruptedException {
        String id = ROUTING.matcher(modelId).replaceFirst("");
        JsonNode model = client.get("/models")
                .path("data")
                .valueStream()
                .filter(listed -> id.equals(listed.path("id").asString("")))
                .findFirst()
                .orElse(MissingNode.getInstance());
        List<JsonNode> offers = new ArrayList<>(List.of(model.path("pricing")));
        if (highest(offers, "prompt").isEmpty() || highest(offers, "completion").isEmpty()) {
            return ModelFacts.NONE;
        }
        List<JsonNode> hosts = new ArrayList<>(hosts(client, id));
        hosts.forEach(host -> offers.add(host.path("pricing")));
        hosts.add(model.path("top_provider"));
        int context = model.path("context_length").asInt(0);
        // A host that states no cap can fill its context.
        int cap = hosts.stream()
                .mapToInt(host -> host.path("max_completion_tokens").isNumber()
                        ? host.path("max_completion_tokens").asInt(0)
                        : host.path("context_length").asInt(0))
                .filter(tokens -> tokens > 0)
                .max()
                .orElse(context);
        return new ModelFacts(price(offers), cap > 0 ? cap : null, context > 0 ? context : null, null, false);
    }

    private static TokenPrice price(List<JsonNode> offers) {
        BigDecimal input = perMillion(offers, "prompt").orElseThrow();
        BigDecimal write = perMillion(offers, "input_cache_write").orElse(input);
        return new TokenPrice(
                input,
                perMillion(offers, "completion", "internal_reasoning").orElseThrow(),
                perMillion(offers, "input_cache_read").orElse(input),
                write,
                write.max(input.multiply(BigDecimal.TWO)),
                highest(offers, "request").orElse(BigDecimal.ZERO),
                BigDecimal.ZERO,
                null);
    }

    /** Gateways in front of OpenRouter may pass on only the list of models, whose price must then do. */
    private static List<JsonNode> hosts(ModelClient client, String id) throws InterruptedException {
        try {
            return PLAIN_ID.matcher(id).matches()
                    ? client.get("/models/" + id + "/endpoints")
                            .path("data")
                            .path("endpoints")
                            .valueStream()
                            .toList()
                    : List.of();
        } catch (TrialFault e) {
            return List.of();
        }
    }

    private static Optional<BigDecimal> perMillion(List<JsonNode> offers, String... fields) {
        return highest(offers, fields).map(rate -> rate.movePointRight(6));
    }

    private static Optional<BigDecimal> highest(List<JsonNode> offers, String... fields) {
        return offers.stream()
                .flatMap(offer ->
                        Stream.concat(Stream.of(offer), offer.path("overrides").valueStream()))
                .flatMap(rates ->
                        Arrays.stream(fields).map(field -> rates.path(field).asString("")))
                .filter(RATE.asMatchPredicate())
                .map(BigDecimal::new)
                .max(Comparator.naturalOrder());
    }
}
