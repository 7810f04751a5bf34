package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.Task;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task's {@code environment} settings.
 *
 * @param timeout for each command
 * @param applies false if the contestant's code is only planned
 * @param startApplied null to let it depend on whether the task needs another
 */
record TerraformOptions(
        Map<String, @Nullable Object> inputs,
        List<TerraformProvider> providers,
        boolean allowsProvisioners,
        boolean allowsIgnoreChanges,
        Duration timeout,
        boolean applies,
        boolean appliesScenarios,
        @Nullable Boolean startApplied,
        Map<String, TerraformScenario> scenarios) {

    static TerraformOptions read(InputNode options, TerraformPlatform platform) {
        if (options.isMapping()) {
            options.allow(Stream.concat(
                            Stream.of("type", "inputs", "providers", "allow", "timeout", "apply", "start", "scenarios"),
                            platform.optionKeys().stream())
                    .toArray(String[]::new));
        }
        Map<String, @Nullable Object> inputs = inputs(Map.of(), options);
        List<String> allowed = options.get("allow").list().stream()
                .flatMap(item -> item
                        .choice("allowance", Map.of("provisioners", "provisioners", "ignore_changes", "ignore_changes"))
                        .stream())
                .toList();
        List<TerraformProvider> providers = new ArrayList<>(platform.providers());
        providers.addAll(providers(options.get("providers")));
        Map<String, TerraformScenario> scenarios = new LinkedHashMap<>();
        options.get("scenarios")
                .entries()
                .forEach((name, node) ->
                        scenarios.put(name, TerraformScenario.read(node, inputs(inputs, node), scenarios.keySet())));
        boolean applies = options.get("apply").flag().orElse(true);
        return new TerraformOptions(
                inputs,
                List.copyOf(providers),
                allowed.contains("provisioners"),
                allowed.contains("ignore_changes"),
                options.get("timeout").duration().orElse(platform.timeout()),
                applies,
                applies && platform.appliesScenarios(),
                options.get("start")
                        .choice("start", Map.of("applied", true, "files", false))
                        .orElse(null),
                scenarios);
    }

    boolean startsApplied(Task task) {
        return startApplied == null ? task.needs() != null : startApplied;
    }

    private static Map<String, @Nullable Object> inputs(Map<String, @Nullable Object> defaults, InputNode parent) {
        Map<String, @Nullable Object> inputs = new LinkedHashMap<>(defaults);
        parent.get("inputs").entries().forEach((name, value) -> inputs.put(name, value.value()));
        return inputs;
    }

    static List<TerraformProvider> providers(InputNode mapping) {
        return mapping.entries().entrySet().stream()
                .flatMap(entry -> provider(entry.getKey(), entry.getValue()).stream())
                .toList();
    }

    private static Optional<TerraformProvider> provider(String name, InputNode node) {
        node.allow("source", "version");
        if (!TerraformProvider.NAME.matcher(name).matches()) {
            node.problem("'" + name + "' is not a provider's name, which has lower-case letters, digits and dashes");
        }
        Optional<String> source =
                matching(node.get("source"), TerraformProvider.SOURCE, "a source such as hashicorp/null");
        Optional<String> version =
                matching(node.get("version"), TerraformProvider.VERSION, "a version such as 3.2.4 or ~> 3.2");
        return source.flatMap(found -> version.map(wanted -> new TerraformProvider(name, found, wanted)));
    }

    private static Optional<String> matching(InputNode node, Pattern form, String expected) {
        Optional<String> text = node.required().text();
        text.filter(form.asMatchPredicate().negate())
                .ifPresent(wrong -> node.problem("'" + wrong + "' is not " + expected));
        return text;
    }
}
