package dev.shakedown.model;

import static java.util.Objects.requireNonNull;

import dev.shakedown.input.Node;
import dev.shakedown.input.Problems;
import dev.shakedown.input.Yaml;
import dev.shakedown.support.Host;
import dev.shakedown.support.Resources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider that needs no configuration. The fields are explained in {@code presets.yaml}. */
record Preset(
        String name,
        String addressVariable,
        Map<String, Object> usual,
        Map<String, Object> abilities,
        Map<String, @Nullable Object> extraBody,
        boolean sendsOutputCap) {
    static final List<Preset> ALL = load();

    private static List<Preset> load() {
        Node root = Yaml.parse("presets.yaml", Resources.text(Preset.class, "presets.yaml"), new Problems())
                .orElseThrow();
        return root.entries().entrySet().stream()
                .map(entry -> read(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Preset read(String name, Node node) {
        Map<String, @Nullable Object> extraBody = new LinkedHashMap<>();
        node.get("extra_body").entries().forEach((field, value) -> extraBody.put(field, value.value()));
        return new Preset(
                name,
                node.get("address_env").text().orElseThrow(),
                values(node.get("provider")),
                values(node.get("abilities")),
                extraBody,
                node.get("send_output_cap").flag().orElse(false));
    }

    private static Map<String, Object> values(Node mapping) {
        Map<String, Object> values = new LinkedHashMap<>();
        mapping.entries().forEach((key, value) -> values.put(key, requireNonNull(value.value())));
        return values;
    }

    static Optional<Preset> named(String name) {
        return ALL.stream().filter(preset -> preset.name.equals(name)).findFirst();
    }

    /** The one whose service the provider leads to: by its host, or else by its name. */
    static Optional<Preset> behind(Provider provider) {
        String host = "://" + provider.baseUrl().host() + "/";
        return ALL.stream()
                .filter(preset -> (preset.usualAddress() + "/").contains(host))
                .findFirst()
                .or(() -> named(provider.name()));
    }

    /** Whether the environment says where the server is. */
    boolean isRedirected(Host host) {
        return host.variable(addressVariable).isPresent();
    }

    /** @throws UserError if the address in the environment is not one */
    Provider provider(Host host) {
        Problems problems = new Problems();
        Provider provider = Provider.read(name, Node.of(addressVariable, settings(host), problems));
        problems.throwIfAny();
        return provider;
    }

    /** As a provider in the configuration would have them. */
    Map<String, Object> settings(Host host) {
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
