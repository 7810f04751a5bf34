package dev.shakedown.runtime.incus;

import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.input.InputNode;
import java.util.HashMap;
import java.util.Map;

/**
 * An instance as a task asks for it.
 *
 * @param name may hold placeholders, as may the values of the config
 * @param running whether it is started before set-up
 */
public record InstanceSpecification(
        String name, String image, boolean vm, IncusLimits limits, Map<String, String> config, boolean running) {
    public static InstanceSpecification standard(String name, String image) {
        return new InstanceSpecification(name, image, false, IncusLimits.CONTAINER, Map.of(), true);
    }

    public static InstanceSpecification read(String name, InputNode node, String image) {
        node.allow("image", "vm", "memory", "cpus", "processes", "disk", "config", "running");
        if (!IncusInstance.NAME.matcher(example(name)).matches()) {
            node.problem("'" + name + "' cannot name an instance: use " + IncusInstance.NAME_RULE);
        }
        boolean vm = node.get("vm").flag().orElse(false);
        Map<String, String> config = new HashMap<>();
        node.get("config")
                .entries()
                .forEach((key, value) -> value.required().text().ifPresent(text -> {
                    if (IncusLimits.CONTAINER.config().containsKey(key)) {
                        value.problem("set this limit with 'memory', 'cpus' or 'processes', beside 'config'");
                    }
                    AllowedInstanceSettings.objection(key, text).ifPresent(value::problem);
                    config.put(key, text);
                }));
        return new InstanceSpecification(
                name,
                node.get("image").text().orElse(image),
                vm,
                IncusLimits.read(node, vm ? IncusLimits.VM : IncusLimits.CONTAINER),
                Map.copyOf(config),
                node.get("running").flag().orElse(true));
    }

    /** A name with a letter for each placeholder, so that the rest of it can be verified. */
    public static String example(String name) {
        return Placeholders.PATTERN.matcher(name).replaceAll("x");
    }

    static String type(boolean vm) {
        return vm ? "virtual-machine" : "container";
    }

    public InstanceSpecification filled(Map<String, Object> variables) {
        Map<String, String> filled = new HashMap<>(config);
        filled.replaceAll((key, value) -> Placeholders.fill(value, variables));
        return new InstanceSpecification(Placeholders.fill(name, variables), image, vm, limits, filled, running);
    }
}
