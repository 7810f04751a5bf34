package dev.shakedown.benchmarks.harbor;

import dev.shakedown.runtime.oci.ContainerGuest;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.runtime.oci.ContainerRuntime;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The containers of one Harbor task: the contestant's, and any that its tests have to themselves. */
final class HarborEnvironment implements Environment {
    private final HarborTask task;
    private final HarborContainers containers;
    private final ContainerRuntime runtime;

    /** By the step's name. */
    private final Map<String, ContainerRuntime> testRuntimes = new LinkedHashMap<>();

    HarborEnvironment(HarborTask task, ContainerHost host) {
        this.task = task;
        containers = new HarborContainers(host);
        runtime = containers.runtime(task.container(), task.usesNetwork());
        for (HarborTask.Step step : task.steps()) {
            if (step.testContainer() != null) {
                testRuntimes.put(
                        step.name(),
                        containers.runtime(step.testContainer(), step.verifier().network()));
            }
        }
    }

    @Override
    public Optional<String> skipReason() {
        return task.steps().stream()
                .flatMap(step -> Stream.concat(
                        containers.refusals("verifier.env", step.verifier().variables()),
                        containers.refusals("solution.env", step.solutionVariables())))
                .findFirst()
                .or(() -> runtimes().stream()
                        .flatMap(each -> each.skipReason().stream())
                        .findFirst());
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        Map<String, String> versions = new TreeMap<>();
        for (ContainerRuntime each : runtimes()) {
            versions.putAll(each.prepare());
        }
        return versions;
    }

    /** The contestant's container is gone before the last step's tests get theirs, so one step needs only the larger. */
    @Override
    public List<ResourcePool.Claim> claims() {
        Map<ResourcePool, Long> units = new LinkedHashMap<>();
        testRuntimes.values().stream()
                .flatMap(each -> each.claims().stream())
                .forEach(claim -> units.merge(claim.pool(), claim.units(), Math::max));
        runtime.claims()
                .forEach(claim ->
                        units.merge(claim.pool(), claim.units(), task.steps().size() == 1 ? Math::max : Long::sum));
        return units.entrySet().stream()
                .map(claim -> new ResourcePool.Claim(
                        claim.getKey(),
                        Math.min(claim.getValue(), claim.getKey().load().size())))
                .toList();
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public Session open(Trial trial) throws InterruptedException {
        // A regrade gives a task the checks of its edited version, and the tests to run are that version's.
        for (Criterion criterion : trial.task().checks()) {
            if (criterion.check() instanceof RewardCheck(Environment edited) && !equals(edited)) {
                return edited.open(trial);
            }
        }
        // No model is paid for work that cannot be tested.
        for (ContainerRuntime each : testRuntimes.values()) {
            each.obtainImages();
        }
        ContainerGuest guest = runtime.start(trial);
        try {
            return new HarborSession(task, guest, trial, containers::expand, testRuntimes);
        } catch (RuntimeException | InterruptedException e) {
            guest.close();
            throw e;
        }
    }

    private List<ContainerRuntime> runtimes() {
        return Stream.concat(Stream.of(runtime), testRuntimes.values().stream()).toList();
    }
}
