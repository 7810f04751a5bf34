package dev.shakedown.engine.model.wire;

import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the user set for a model. Null means that the parameter is not sent. */
public record ModelParameters(
        @Nullable BigDecimal temperature,
        @Nullable BigDecimal topP,
        @Nullable Integer maxTokens,
        @Nullable Integer seed,
        @Nullable String reasoningEffort,
        @Nullable String systemPrompt,
        Map<String, @Nullable Object> extraBody) {

    /** Fields that the engine must know the truth about, to read the reply or to bound its cost. */
    private static final Map<String, String> RESERVED = Map.ofEntries(
            Map.entry("model", "set the model's id"),
            Map.entry("messages", "the task gives the messages"),
            Map.entry("input", "the task gives the messages"),
            Map.entry("tools", "the task gives the tools"),
            Map.entry("stream", "set stream on the provider"),
            Map.entry("n", "use --repeats"),
            Map.entry("best_of", "use --repeats"),
            Map.entry("max_tokens", "set params.max_tokens"),
            Map.entry("max_completion_tokens", "set params.max_tokens, and max_tokens_field on the provider"),
            Map.entry("max_output_tokens", "set params.max_tokens"),
            Map.entry("n_predict", "set params.max_tokens"));

    public static ModelParameters read(InputNode node, WireFormat api) {
        node.allow("temperature", "top_p", "max_tokens", "seed", "reasoning_effort", "system_prompt", "extra_body");
        if (api != WireFormat.CHAT && node.get("seed").isPresent()) {
            node.get("seed").problem("the " + api.label() + " API has no seed");
        }
        Map<String, @Nullable Object> extra = new LinkedHashMap<>();
        node.get("extra_body").entries().forEach((field, value) -> {
            if (RESERVED.containsKey(field)) {
                value.problem("extra_body cannot set '" + field + "'; " + RESERVED.get(field));
            }
            extra.put(field, value.value());
        });
        Optional<Integer> cap = node.get("max_tokens").integer(1, Integer.MAX_VALUE);
        return new ModelParameters(
                between(node, "temperature", 100),
                between(node, "top_p", 1),
                cap.orElse(null),
                node.get("seed").integer(0, Integer.MAX_VALUE).orElse(null),
                node.get("reasoning_effort").text().orElse(null),
                node.get("system_prompt").text().orElse(null),
                Collections.unmodifiableMap(extra));
    }

    /** With a cap and fields of the body that hold where the user set none. */
    public ModelParameters with(@Nullable Integer cap, Map<String, @Nullable Object> usualBody) {
        Map<String, @Nullable Object> body = new LinkedHashMap<>(usualBody);
        body.putAll(extraBody);
        return new ModelParameters(
                temperature, topP, maxTokens != null ? maxTokens : cap, seed, reasoningEffort, systemPrompt, body);
    }

    /** Whether the body asks for cache entries that live an hour, which cost more to write. */
    public boolean cachesForAnHour() {
        return Json.MAPPER.valueToTree(extraBody).findValues("ttl").stream()
                .anyMatch(ttl -> LenientJson.text(ttl).equals("1h"));
    }

    /** In the form that {@link #read} takes. */
    public Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> put = (key, value) -> settings.compute(key, (same, none) -> value);
        put.accept("temperature", temperature);
        put.accept("top_p", topP);
        put.accept("max_tokens", maxTokens);
        put.accept("seed", seed);
        put.accept("reasoning_effort", reasoningEffort);
        put.accept("system_prompt", systemPrompt);
        put.accept("extra_body", extraBody.isEmpty() ? null : extraBody);
        return settings;
    }

    private static @Nullable BigDecimal between(InputNode params, String key, int most) {
        BigDecimal value = params.get(key).number().orElse(null);
        if (value != null && (value.signum() < 0 || value.compareTo(BigDecimal.valueOf(most)) > 0)) {
            params.get(key).problem("'" + key + "' must be from 0 to " + most + ", not " + value.toPlainString());
        }
        return value;
    }
}
