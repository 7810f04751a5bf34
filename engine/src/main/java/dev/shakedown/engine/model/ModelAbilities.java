package dev.shakedown.engine.model;

import dev.shakedown.spi.ModelCapability;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a model can do besides talking.
 *
 * @param helpers other models of its provider, which embed and transcribe for it
 */
record ModelAbilities(boolean vision, Map<ModelCapability, ModelSpec> helpers) {
    static final ModelAbilities NONE = new ModelAbilities(false, Map.of());

    /** What the model does not say comes from its provider's preset, if it has one. */
    static ModelAbilities read(String name, ModelProvider provider, InputNode model) {
        InputNode usual = model.like(ProviderPreset.named(provider.name())
                .map(ProviderPreset::abilities)
                .orElse(Map.of()));
        Map<ModelCapability, ModelSpec> helpers = new EnumMap<>(ModelCapability.class);
        for (ModelCapability capability : List.of(ModelCapability.EMBEDDINGS, ModelCapability.TRANSCRIPTION)) {
            String key = Texts.label(capability);
            InputNode helper = (model.get(key).isPresent() ? model : usual).get(key);
            String written = helper.isMapping() ? "" : helper.text().orElse("false");
            if (written.equals("true")) {
                helper.problem("'" + key + "' takes the id of the provider's model for it, or false");
            } else if (!written.equals("false")) {
                InputNode settings =
                        helper.isMapping() ? helper.allow("id", "price") : helper.like(Map.of("id", written));
                helpers.put(capability, ModelSpec.read(name + " (" + key + ")", provider, settings, NONE));
            }
        }
        boolean vision =
                model.get("vision").flag().or(usual.get("vision")::flag).orElse(false);
        return new ModelAbilities(vision, helpers);
    }

    Set<ModelCapability> capabilities() {
        Set<ModelCapability> all = vision ? EnumSet.of(ModelCapability.VISION) : EnumSet.noneOf(ModelCapability.class);
        all.addAll(helpers.keySet());
        return all;
    }

    /** In the form that {@link #read} takes. What is turned off is said only where a preset would turn it on. */
    Map<String, Object> settings(ModelProvider provider) {
        Map<String, Object> settings = new LinkedHashMap<>();
        ProviderPreset.named(provider.name())
                .ifPresent(preset ->
                        preset.abilities().keySet().stream().sorted().forEach(key -> settings.put(key, false)));
        if (vision) {
            settings.put("vision", true);
        }
        helpers.forEach((capability, helper) -> {
            TokenPrice price = helper.price();
            settings.put(
                    Texts.label(capability),
                    price == null ? helper.id() : Map.of("id", helper.id(), "price", price.settings()));
        });
        return settings;
    }
}
