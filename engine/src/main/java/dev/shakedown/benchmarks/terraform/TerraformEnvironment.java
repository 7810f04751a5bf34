package dev.shakedown.benchmarks.terraform;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens a {@link TerraformWorkspace} with the task's starting code and state. */
record TerraformEnvironment(
        TerraformTool terraform, Sandbox sandbox, TerraformOptions options, TerraformPlatform platform)
        implements Environment {
    @Override
    public Map<String, String> prepare() throws InterruptedException {
        TerraformTool.Installation installation = terraform.installation(options.providers(), platform);
        Map<String, String> versions = new TreeMap<>(platform.prepare());
        versions.putAll(installation.versions());
        return versions;
    }

    @Override
    public Map<String, Set<String>> observables() {
        Map<String, Set<String>> all = new HashMap<>(TerraformObserver.OBSERVABLES);
        List.of(
                        "variable_types",
                        "declarations",
                        "ignored_changes",
                        "may_ignore_changes",
                        "removed_blocks",
                        "replies",
                        "declined")
                .forEach(name -> all.put(name, Set.of()));
        all.put("scenarios", options.scenarios().keySet());
        platform.observables()
                .forEach((name, fields) -> all.merge(
                        name,
                        fields,
                        (own, more) ->
                                Stream.concat(own.stream(), more.stream()).collect(Collectors.toSet())));
        return all;
    }

    @Override
    public Optional<String> skipReason() {
        return platform.skipReason();
    }

    @Override
    public List<ResourcePool.Claim> claims() {
        return platform.claims();
    }

    @Override
    public Set<Inventory.Kind> inventoried() {
        return Set.of(Inventory.Kind.FILE, Inventory.Kind.RESOURCE);
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public boolean offersHidden() {
        return platform.offersHidden();
    }

    @Override
    public Optional<Path> workFolder() {
        return Optional.of(sandbox.scratchParent());
    }

    @Override
    public TerraformWorkspace open(Trial trial) throws InterruptedException {
        TerraformTool.Installation installation;
        try {
            installation = terraform.installation(providers(trial.task()), platform);
        } catch (UserError e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, String.valueOf(e.getMessage()));
        }
        ScratchFolder scratch = sandbox.open(trial);
        TerraformPlatform.Link link = null;
        try {
            link = platform.connect(trial, scratch);
            TerraformCommands commands =
                    new TerraformCommands(scratch, installation, link.bridge().orElse(null), options.timeout());
            TerraformDeployment deployment =
                    new TerraformDeployment(commands, scratch.folder("work"), TerraformState.EMPTY);
            StartingCode start;
            try {
                start = StartingCode.build(trial, options, deployment);
            } catch (TrialFault e) {
                link.afterCommands(deployment.state().managedIds());
                throw e;
            }
            link.afterCommands(deployment.state().managedIds());
            return new TerraformWorkspace(trial, options, scratch, link, deployment, start);
        } catch (RuntimeException | InterruptedException e) {
            try (scratch) {
                if (link != null) {
                    link.close();
                }
            }
            throw e;
        }
    }

    /** The task's own, and those that only the tasks before it declare. */
    private List<TerraformProvider> providers(Task task) {
        Map<String, TerraformProvider> bySource = new LinkedHashMap<>();
        options.providers().forEach(provider -> bySource.put(provider.source(), provider));
        for (Task earlier = task.needs(); earlier != null; earlier = earlier.needs()) {
            if (earlier.environment() instanceof TerraformEnvironment environment) {
                environment
                        .options()
                        .providers()
                        .forEach(provider -> bySource.putIfAbsent(provider.source(), provider));
            }
        }
        return List.copyOf(bySource.values());
    }
}
