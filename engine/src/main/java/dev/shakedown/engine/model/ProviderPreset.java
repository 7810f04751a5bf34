package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider that needs no configuration. The fields are explained in {@code presets.yaml}. */
record ProviderPreset(
        String name,
        String addressVariable,
        Map<String, Object> usual,
        List<ModelProtocol> apis,
        Map<String, Object> abilities,
        Map<String, @Nullable Object> extraBody,
        boolean sendsOutputCap,
        Map<String, ModelFacts> known) {
    static final List<ProviderPreset> ALL = load();

    private static List<ProviderPreset> load() {
        InputNode root = YamlReader.parse(
                        "presets.yaml", JarResources.text(ProviderPreset.class, "presets.yaml"), new InputProblems())
                .orElseThrow();
        return root.entries().entrySet().stream()
                .map(entry -> read(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static ProviderPreset read(String name, InputNode node) {

        Map<String, ModelFacts> known = new LinkedHashMap<>();
        node.get("known").entries().forEach((id, facts) -> known.put(id, ModelFacts.read(facts)));
        return new ProviderPreset(
                name,
                node.get("address_env").text().orElseThrow(),
                values(node.get("provider")),
                ModelProvider.readApis(node.get("apis")),
                values(node.get("abilities")),
                node.get("extra_body").values(),
                node.get("send_output_cap").flag().orElse(false),
                known);
    }

    private static Map<String, Object> values(InputNode mapping) {
        Map<String, Object> values = new LinkedHashMap<>();
        mapping.entries().forEach((key, value) -> values.put(key, requireNonNull(value.value())));
        return values;
    }

    static Optional<ProviderPreset> named(String name) {
        return ALL.stream().filter(preset -> preset.name.equals(name)).findFirst();
    }

    /** The one whose service the provider leads to: by its host, or else by its name. */
    static Optional<ProviderPreset> behind(ModelProvider provider) {
        String host = "://" + provider.baseUrl().host() + "/";
        return ALL.stream()
                .filter(preset -> (preset.usualAddress() + "/").contains(host))
                .findFirst()
                .or(() -> named(provider.name()));
    }

    /** Whether the environment says where the server is. */
    boolean isRedirected(HostMachine host) {
        return host.variable(addressVariable).isPresent();
    }

    /** @throws UserError if the address in the environment is not one */
    ModelProvider provider(HostMachine host) {
        InputProblems problems = new InputProblems();
        ModelProvider provider = ModelProvider.read(name, InputNode.of(addressVariable, settings(host), problems));
        problems.throwIfAny();
        return provider;
    }

    /** As a provider in the configuration would have them. */
    Map<String, Object> settings(HostMachine host) {
        String address = host.variable(addressVariable).orElse(usualAddress()).strip();
        Map<String, Object> settings = new LinkedHashMap<>(usual);
        settings.put("base_url", address);
        if (name.equals("ollama")) {
            settings.put("base_url", ollamaUrl(address));
            // Ollama queues what it cannot serve at once, and time in its queue would pass for the model's latency.
            settings.put(
                    "max_concurrency",
                    host.variable("OLLAMA_NUM_PARALLEL")
                            .filter(count -> count.matches("[1-9]\\d{0,3}"))
                            .orElse("1"));
        }
        return settings;
    }

    private String usualAddress() {
        return String.valueOf(usual.get("base_url"));
    }

    /** The variable is shared with the server, so it may lack a scheme, a host or a port, or name every interface. */
    private static String ollamaUrl(String address) {
        String url = address.replaceFirst("/+$", "");
        if (!url.contains("://")) {
            url = "http://" + (url.matches(".*(:\\d+|/.*)") ? url : url + ":11434");
        }
        url = url.replaceFirst("://(0\\.0\\.0\\.0|\\[::]|)(?=[:/]|$)", "://127.0.0.1");
        return url.endsWith("/v1") ? url : url + "/v1";
    }
}
