package dev.shakedown.engine.model;

import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a model. Null is unknown.
 *
 * @param outputCap the most tokens that it can write in one reply
 * @param contextWindow the most tokens that it can read
 * @param needsResponses whether it takes tools only through the Responses API
 */
record ModelFacts(
        @Nullable TokenPrice price,
        @Nullable Integer outputCap,
        @Nullable Integer contextWindow,
        @Nullable LocalDate retires,
        boolean needsResponses) {
    static final ModelFacts NONE = new ModelFacts(null, null, null, null, false);

    /** Read when a preset's model is first named. */
    private static final class Shipped {
        static final Map<String, Object> BY_NAME =
                Json.readObject(JarResources.text(ModelFacts.class, "model-facts.json"));
    }

    static ModelFacts shipped(ProviderPreset preset, String id) {
        String name = preset.name() + "/" + id;
        InputNode known = InputNode.of(name, Shipped.BY_NAME.getOrDefault(name, Map.of()), new InputProblems());
        LocalDate retires = known.get("retires").text().map(LocalDate::parse).orElse(null);
        return preset.known()
                .getOrDefault(id, NONE)
                .over(read(known))
                .over(new ModelFacts(
                        null,
                        null,
                        null,
                        retires,
                        known.get("needs_responses").flag().orElse(false)));
    }

    static ModelFacts read(InputNode model) {
        return new ModelFacts(
                TokenPrice.read(model.get("price")).orElse(null),
                model.get("output_cap").integer(1, Integer.MAX_VALUE).orElse(null),
                model.get("context_window").integer(1, Integer.MAX_VALUE).orElse(null),
                null,
                false);
    }

    /** These, with their gaps filled from the others. */
    ModelFacts over(ModelFacts others) {
        return new ModelFacts(
                price != null ? price : others.price,
                outputCap != null ? outputCap : others.outputCap,
                contextWindow != null ? contextWindow : others.contextWindow,
                retires != null ? retires : others.retires,
                needsResponses || others.needsResponses);
    }

    /** In the form that {@link #read} takes. */
    Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        Optional.ofNullable(price).ifPresent(known -> settings.put("price", known.settings()));
        Optional.ofNullable(outputCap).ifPresent(tokens -> settings.put("output_cap", tokens));
        Optional.ofNullable(contextWindow).ifPresent(tokens -> settings.put("context_window", tokens));
        return settings;
    }
}
