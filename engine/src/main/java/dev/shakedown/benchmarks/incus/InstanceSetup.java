package dev.shakedown.benchmarks.incus;

import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusInstance;
import dev.shakedown.runtime.incus.IncusProject;
import dev.shakedown.runtime.incus.IncusServer;
import dev.shakedown.runtime.incus.InstanceCommand;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Brings a trial's instances to the state in which the model meets them. */
record InstanceSetup(IncusOptions scenario, Trial trial, IncusProject project) {
    private static final String JOIN_NETWORK = JarResources.text(InstanceSetup.class, "join-network.sh");
    private static final Duration STEP_LIMIT = Duration.ofMinutes(10);
    private static final int FIRST_ADDRESS = 11;

    void run(IncusServer server, ImageFingerprints images) throws InterruptedException {
        List<InstanceSpecification> blueprints = scenario.instances().stream()
                .map(specification -> specification.filled(trial.variables()))
                .toList();
        verifyNames(blueprints);
        project.create(
                server,
                scenario.quota(),
                scenario.mostInstances(),
                scenario.network(),
                "Shakedown: " + trial.task().suite() + "/" + trial.task().id());
        for (InstanceSpecification specification : blueprints) {
            project.add(
                    specification,
                    images.fingerprint(server, specification),
                    server.storage().pool(),
                    scenario.network());
            if (specification.running()) {
                project.instance(specification.name()).start();
            }
        }
        for (int index = 0; index < blueprints.size(); index++) {
            IncusInstance instance = project.instance(blueprints.get(index).name());
            if (blueprints.get(index).running()) {
                awaitBoot(instance);
            }
            if (scenario.network()) {
                joinNetwork(instance, index, blueprints);
            }
            FileTree files = trial.task().files();
            instance.guest()
                    .write(Placeholders.fill(
                            blueprints.size() == 1
                                    ? files
                                    : files.under(
                                            scenario.instances().get(index).name()),
                            trial.variables()));
        }
        for (int index = 0; index < scenario.setup().size(); index++) {
            take(scenario.setup().get(index), "set-up step " + (index + 1));
        }
    }

    private void verifyNames(List<InstanceSpecification> blueprints) {
        Set<String> names = new HashSet<>();
        for (InstanceSpecification specification : blueprints) {
            if (!IncusInstance.NAME.matcher(specification.name()).matches() || !names.add(specification.name())) {
                throw new TrialFault(
                        FailureCause.BROKEN_FIXTURE,
                        "'" + specification.name() + "' cannot name an instance: use distinct names of "
                                + IncusInstance.NAME_RULE);
            }
        }
        for (String file : blueprints.size() == 1
                ? Set.<String>of()
                : trial.task().files().entries().keySet()) {
            if (scenario.instances().stream().noneMatch(instance -> file.startsWith(instance.name() + "/"))) {
                throw new TrialFault(
                        FailureCause.BROKEN_FIXTURE,
                        "with several instances, files/" + file + " must be in the folder of one, as in files/"
                                + scenario.instances().getFirst().name() + "/" + file);
            }
        }
    }

    /** The bridge has no DHCP, since that would need the host to be on it. */
    private void joinNetwork(IncusInstance instance, int index, List<InstanceSpecification> blueprints)
            throws InterruptedException {
        String hosts = IntStream.range(0, blueprints.size())
                .mapToObj(other -> address(other) + " " + blueprints.get(other).name())
                .collect(Collectors.joining("\n"));
        boolean running = blueprints.get(index).running();
        if (!running) {
            instance.start();
            awaitBoot(instance);
        }
        run(instance, JOIN_NETWORK, Map.of("ADDRESS", address(index), "HOSTS", hosts), "joining the network");
        if (!running) {
            instance.stop();
        }
    }

    private void take(SetupStep step, String what) throws InterruptedException {
        IncusInstance instance = project.instance(fill(step.instance()));
        switch (step) {
            case SetupStep.Run run -> {
                Map<String, String> variables = new HashMap<>();
                trial.variables().forEach((name, value) -> variables.put("VAR_" + name, value.toString()));
                run(instance, fill(run.script()), variables, what);
            }
            case SetupStep.TakeSnapshot snapshot -> instance.snapshot(fill(snapshot.name()));
            case SetupStep.Power power -> {
                if (power.stop()) {
                    instance.stop();
                }
                if (power.start()) {
                    instance.start();
                    awaitBoot(instance);
                }
            }
        }
    }

    private static void run(IncusInstance instance, String script, Map<String, String> variables, String what)
            throws InterruptedException {
        InstanceCommand.Result result = instance.guest()
                .run("exec 2>&1; set -e; " + script, InstanceGuest.Mode.SCRIPT, variables, new byte[0], STEP_LIMIT);
        String printed = Texts.abridge(result.output().stdout().strip(), 1000);
        Failure overrun = result.overrun();
        if (overrun != null) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    what + " in " + instance.name() + ": " + overrun.reason() + "; it printed: " + printed);
        }
        if (result.output().exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    what + " in " + instance.name() + " exited with "
                            + result.output().exitCode() + ": " + printed);
        }
    }

    private static void awaitBoot(IncusInstance instance) throws InterruptedException {
        if (!instance.awaitBoot()) {
            throw new TrialFault(FailureCause.SETUP_FAILED, instance.name() + " did not finish booting");
        }
    }

    private static String address(int index) {
        return IncusProject.SUBNET + (FIRST_ADDRESS + index);
    }

    private String fill(String text) {
        return Placeholders.fill(text, trial.variables());
    }
}
