package dev.shakedown.benchmarks.incus;

import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusLimits;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.session.TaskService;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A task's options for its environment.
 *
 * @param instances never empty; the first is where things happen unless another is named
 * @param services by the instance whose network they share
 * @param network whether the instances can reach one another
 * @param api whether the model may manage instances
 * @param restart whether running instances are restarted before the checks
 */
public record IncusOptions(
        List<InstanceSpecification> instances,
        List<SetupStep> setup,
        Map<String, List<TaskService>> services,
        boolean network,
        boolean api,
        boolean restart,
        Duration commandTimeout) {
    private static final int MOST_INSTANCES = 20;
    private static final int SPARE_INSTANCES = 4;

    static IncusOptions read(InputNode options) {
        if (options.isMapping()) {
            options.allow(
                    "type", "image", "instances", "setup", "services", "network", "api", "restart", "command_timeout");
        }
        String image = options.get("image").text().orElse(ImageFingerprints.DEFAULT);
        List<InstanceSpecification> instances = new ArrayList<>();
        options.get("instances")
                .entries()
                .forEach((name, node) -> instances.add(InstanceSpecification.read(name, node, image)));
        if (instances.isEmpty()) {
            instances.add(InstanceSpecification.standard("server", image));
        }
        if (instances.size() > MOST_INSTANCES) {
            options.get("instances").problem("a task can have at most " + MOST_INSTANCES + " instances");
        }
        if (instances.stream()
                .anyMatch(instance -> instance.vm() && instance.image().equals(ImageFingerprints.DEFAULT))) {
            options.get("instances")
                    .problem("a virtual machine needs an 'image' of its own; the default one is for containers");
        }
        List<String> names = instances.stream().map(InstanceSpecification::name).toList();
        return new IncusOptions(
                List.copyOf(instances),
                options.get("setup").list().stream()
                        .map(step -> SetupStep.read(step, names))
                        .toList(),
                services(options.get("services"), instances),
                options.get("network").flag().orElse(false),
                options.get("api").flag().orElse(false),
                options.get("restart").flag().orElse(false),
                options.get("command_timeout").duration().orElse(Duration.ofMinutes(5)));
    }

    private static Map<String, List<TaskService>> services(InputNode node, List<InstanceSpecification> instances) {
        Map<String, InstanceSpecification> byName = new HashMap<>();
        instances.forEach(instance -> byName.put(instance.name(), instance));
        Map<String, List<TaskService>> services = new LinkedHashMap<>();
        for (TaskService service : TaskService.readAll(node, "instance")) {
            InputNode written = node.get(service.name());
            InstanceSpecification instance = written.isMapping()
                    ? written.get("instance").choice("instance", byName).orElse(instances.getFirst())
                    : instances.getFirst();
            if (instance.vm()) {
                written.problem("a service can run only beside a container, not a virtual machine");
            }
            services.computeIfAbsent(instance.name(), name -> new ArrayList<>()).add(service);
        }
        return services;
    }

    boolean needsVm() {
        return instances.stream().anyMatch(InstanceSpecification::vm);
    }

    public int mostInstances() {
        return instances.size() + (api ? SPARE_INSTANCES : 0);
    }

    /** The most that the trial's instances may have together. */
    public IncusLimits quota() {
        IncusLimits own = instances.stream()
                .map(InstanceSpecification::limits)
                .reduce(IncusLimits::plus)
                .orElseThrow();
        return api ? own.plus(IncusLimits.HEADROOM) : own;
    }

    /** Whether a shell in the first instance is all that a contestant needs. */
    boolean isOneRunningContainer() {
        return !api && instances.size() == 1 && instances.getFirst().running() && !needsVm();
    }
}
