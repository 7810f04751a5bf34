package dev.shakedown.benchmarks.incus;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusInstance;
import dev.shakedown.runtime.incus.IncusProject;
import dev.shakedown.runtime.incus.IncusServer;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.runtime.session.HiddenFolder;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.ScriptVariables;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Brings a trial's instances to the state in which the model meets them. */
record InstanceSetup(IncusOptions options, Trial trial, ProjectLease lease, HiddenFolder hidden) {
    private static final String JOIN_NETWORK = JarResources.text(InstanceSetup.class, "join-network.sh");
    private static final Duration STEP_LIMIT = Duration.ofMinutes(10);
    private static final int FIRST_ADDRESS = 11;

    void run(ImageFingerprints images) throws InterruptedException {
        IncusServer server = lease.server();
        IncusProject project = lease.project();
        List<InstanceSpecification> instances = options.instances().stream()
                .map(specification -> specification.filled(trial.variables()))
                .toList();
        verifyNames(instances);
        project.create(
                server,
                options.quota(),
                options.mostInstances(),
                options.network(),
                "Shakedown: " + trial.task().suite() + "/" + trial.task().id());
        for (InstanceSpecification specification : instances) {
            project.add(
                    specification,
                    images.fingerprint(server, specification),
                    server.storage().pool(),
                    options.network());
            if (specification.running()) {
                project.instance(specification.name()).start();
            }
        }
        for (int index = 0; index < instances.size(); index++) {
            IncusInstance instance = project.instance(instances.get(index).name());
            if (instances.get(index).running()) {
                awaitBoot(instance);
            }
            if (options.network()) {
                joinNetwork(instance, index, instances);
            }
            FileTree files = trial.task().files();
            guest(instance)
                    .copyIn(
                            "/",
                            Placeholders.fill(
                                    instances.size() == 1
                                            ? files
                                            : files.under(options.instances()
                                                    .get(index)
                                                    .name()),
                                    trial.variables()));
        }
        for (int index = 0; index < options.setup().size(); index++) {
            take(options.setup().get(index), "set-up step " + (index + 1));
        }
    }

    private void verifyNames(List<InstanceSpecification> instances) {
        Set<String> names = new HashSet<>();
        for (InstanceSpecification specification : instances) {
            if (!IncusInstance.NAME.matcher(specification.name()).matches() || !names.add(specification.name())) {
                throw new TrialFault(
                        FailureCause.BROKEN_FIXTURE,
                        "'" + specification.name() + "' cannot name an instance: use distinct names of "
                                + IncusInstance.NAME_RULE);
            }
        }
        for (String file : instances.size() == 1
                ? Set.<String>of()
                : trial.task().files().entries().keySet()) {
            if (options.instances().stream().noneMatch(instance -> file.startsWith(instance.name() + "/"))) {
                throw new TrialFault(
                        FailureCause.BROKEN_FIXTURE,
                        "with several instances, files/" + file + " must be in the folder of one, as in files/"
                                + options.instances().getFirst().name() + "/" + file);
            }
        }
    }

    /** The bridge has no DHCP, since that would need the host to be on it. */
    private void joinNetwork(IncusInstance instance, int index, List<InstanceSpecification> instances)
            throws InterruptedException {
        String hosts = IntStream.range(0, instances.size())
                .mapToObj(other -> address(other) + " " + instances.get(other).name())
                .collect(Collectors.joining("\n"));
        boolean running = instances.get(index).running();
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
        IncusInstance instance = lease.project().instance(fill(step.instance()));
        switch (step) {
            case SetupStep.Run run -> {
                Map<String, String> variables = ScriptVariables.environment(trial.variables());
                hidden.lend(guest(instance), run.script(), more -> {
                    variables.putAll(more);
                    run(instance, fill(run.script()), variables, what);
                });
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

    private void run(IncusInstance instance, String script, Map<String, String> variables, String what)
            throws InterruptedException {
        String place = what + " in " + instance.name();
        MachineSession.Output output;
        try {
            output = guest(instance)
                    .runScript(
                            "exec 2>&1; set -e; " + script,
                            CommandContext.DEFAULT.with(variables),
                            new byte[0],
                            STEP_LIMIT);
        } catch (TrialFault fault) {
            MachineSession.Output partial = fault.output();
            throw partial == null
                    ? fault
                    : new TrialFault(
                            FailureCause.SETUP_FAILED,
                            place + ": " + fault.failure().reason() + "; it printed: " + printed(partial));
        }
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE, place + " exited with " + output.exitCode() + ": " + printed(output));
        }
    }

    private static String printed(MachineSession.Output output) {
        return Texts.abridge(output.stdout().strip(), 1000);
    }

    private InstanceGuest guest(IncusInstance instance) {
        return new InstanceGuest(lease, instance.name());
    }

    private void awaitBoot(IncusInstance instance) throws InterruptedException {
        if (!guest(instance).awaitBoot()) {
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
