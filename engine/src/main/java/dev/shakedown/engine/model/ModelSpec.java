package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.wire.ModelParameters;
import dev.shakedown.engine.model.wire.WireFormat;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.util.input.InputNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A provider's model under a name, with all that decides what it is asked and what that costs. */
record ModelSpec(
        String name,
        ModelProvider provider,
        String id,
        WireFormat api,
        ModelParameters params,
        ModelFacts facts,
        ModelAbilities abilities) {
    /** The Messages API requires a cap. Every Claude in service allows the first, and other servers the second. */
    private static final int UNLISTED_CLAUDE_CAP = 64_000;

    private static final int UNLISTED_CAP = 16_000;

    static ModelSpec read(String name, ModelProvider provider, InputNode node) {
        return read(name, provider, node, ModelAbilities.read(name, provider, node));
    }

    static ModelSpec read(String name, ModelProvider provider, InputNode node, ModelAbilities abilities) {
        Optional<String> written = node.get("id").required().text();
        if (written.filter(String::isBlank).isPresent()) {
            node.get("id").problem("'id' is empty");
        }
        String id = written.orElse("");
        ModelFacts facts = ModelFacts.read(node)
                .over(ProviderPreset.behind(provider)
                        .map(preset -> ModelFacts.shipped(preset, id))
                        .orElse(ModelFacts.NONE));
        WireFormat api =
                node.get("api").choice("api", WireFormat.BY_LABEL).orElseGet(() -> usualApi(provider, facts, node));
        ModelParameters params = ModelParameters.read(node.get("params"), api);
        if (api == WireFormat.MESSAGES && params.maxTokens() == null && facts.outputCap() == null) {
            params = params.with(isClaude(id) ? UNLISTED_CLAUDE_CAP : UNLISTED_CAP, Map.of());
        }
        return new ModelSpec(name, provider, id, api, params, facts, abilities);
    }

    /** Only Chat Completions has a seed. */
    private static WireFormat usualApi(ModelProvider provider, ModelFacts facts, InputNode model) {
        boolean responses = (provider.isOpenAi() || facts.needsResponses())
                && !model.get("params").get("seed").isPresent();
        return requireNonNullElse(provider.api(), responses ? WireFormat.RESPONSES : WireFormat.CHAT);
    }

    private static boolean isClaude(String id) {
        return id.contains("claude");
    }

    @Nullable
    TokenPrice price() {
        return facts.price();
    }

    ModelSpec named(String other) {
        return new ModelSpec(other, provider, id, api, params, facts, abilities);
    }

    /** The APIs in which its server takes an agent's calls, its own first. */
    List<ModelProtocol> protocols() {
        List<ModelProtocol> others = provider.apis().isEmpty()
                ? ProviderPreset.behind(provider).map(ProviderPreset::apis).orElse(List.of())
                : provider.apis();
        return Stream.concat(Stream.of(api.protocol()), others.stream())
                .distinct()
                .toList();
    }

    ModelSpec knowing(ModelFacts found) {
        return new ModelSpec(name, provider, id, api, params, facts.over(found), abilities);
    }

    /** The most tokens that a reply may have: the user's cap, or else the model's own. */
    Optional<Integer> outputCap() {
        return Optional.ofNullable(params.maxTokens()).or(() -> Optional.ofNullable(facts.outputCap()));
    }

    /** The user's parameters over what this request needs at this provider. */
    ModelParameters paramsFor(ModelRequest request) {
        Optional<ProviderPreset> preset = ProviderPreset.behind(provider);
        Map<String, @Nullable Object> usual = new LinkedHashMap<>();
        preset.ifPresent(known -> usual.putAll(known.extraBody()));
        if (api == WireFormat.RESPONSES && provider.isOpenAi()) {
            // Unlike Chat Completions, this API keeps what it is sent unless it is told not to.
            usual.put("store", false);
        }
        if (isClaude(id) && (api == WireFormat.MESSAGES || provider.isOpenRouter()) && isOneOfSeveralTurns(request)) {
            usual.put("cache_control", Map.of("type", "ephemeral"));
        }
        // Elsewhere no cap means the model's own, and naming that would count against rate limits and the context.
        boolean sendsCap = api == WireFormat.MESSAGES
                || preset.filter(ProviderPreset::sendsOutputCap).isPresent();
        Integer own = sendsCap ? facts.outputCap() : null;
        return params.with(request.outputCap() != null ? request.outputCap() : own, usual);
    }

    /** Writing to the cache costs extra, which a lone question would never earn back. */
    private static boolean isOneOfSeveralTurns(ModelRequest request) {
        return !request.tools().isEmpty()
                || request.messages().stream().anyMatch(message -> message.speaker() == Message.Speaker.ASSISTANT);
    }

    /** What {@link #read} takes, and the provider's own settings. */
    Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("provider", provider.name());
        settings.put("id", id);
        settings.put("api", api.label());
        settings.put("params", params.settings());
        settings.putAll(facts.settings());
        settings.putAll(abilities.settings(provider));
        settings.put("connection", provider.settings());
        if (!provider.withheld().isEmpty()) {
            settings.put("withheld", provider.withheld());
        }
        return settings;
    }
}
