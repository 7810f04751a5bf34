package dev.shakedown.benchmarks.incus;

import dev.shakedown.runtime.incus.HostScheduler;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusHosts;
import dev.shakedown.runtime.incus.IncusRefusal;
import dev.shakedown.runtime.incus.IncusServer;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.runtime.session.HiddenFolder;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Instances in a project of their own, on the least loaded host that can run them. */
final class IncusEnvironment implements Environment {
    private static final Logger LOG = LoggerFactory.getLogger(IncusEnvironment.class);

    private final IncusOptions options;
    private final IncusHosts hosts;
    private final ImageFingerprints images;

    IncusEnvironment(IncusOptions options, IncusHosts hosts, ImageFingerprints images) {
        this.options = options;
        this.hosts = hosts;
        this.images = images;
    }

    @Override
    public Optional<String> skipReason() {
        IncusHosts.Survey survey = hosts.survey();
        if (survey.scheduler().servers().isEmpty()) {
            // Hosts that the user named are expected to work, so their failure is an error.
            return hosts.areConfigured() ? Optional.empty() : Optional.of(survey.problemText());
        }
        return able().isEmpty()
                ? Optional.of("it needs a virtual machine, and no Incus host can run one (that takes QEMU and KVM)")
                : Optional.empty();
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        hosts.require();
        Map<String, String> versions = new TreeMap<>();
        try {
            for (IncusServer server : able()) {
                versions.put(server.product() + " on " + server.name(), server.version());
                for (InstanceSpecification specification : options.instances()) {
                    String fingerprint = images.fingerprint(server, specification);
                    String other = versions.put("image " + specification.image(), fingerprint);
                    if (other != null && !other.equals(fingerprint)) {
                        throw new UserError("the image '" + specification.image()
                                + "' is not the same on all Incus hosts; run 'shakedown image' to put one on all");
                    }
                }
            }
        } catch (TrialFault | IncusRefusal e) {
            throw new UserError(String.valueOf(e.getMessage()), e);
        }
        return versions;
    }

    @Override
    public List<ResourcePool.Claim> claims() {
        return able().isEmpty()
                ? List.of()
                : List.of(new ResourcePool.Claim(hosts.survey().scheduler().capacity(), 1));
    }

    @Override
    public Map<String, Set<String>> observables() {
        return Map.of("instances", Set.of(), "before", Set.of());
    }

    @Override
    public Set<Inventory.Kind> inventoried() {
        return Set.of(Inventory.Kind.FILE, Inventory.Kind.RESOURCE, Inventory.Kind.SERVICE);
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public boolean restartsBeforeChecks() {
        return options.restart();
    }

    @Override
    public boolean offersHidden() {
        return !options.needsVm();
    }

    @Override
    public boolean offersInstance(String name) {
        return options.api()
                || options.instances().stream()
                        .anyMatch(instance -> instance.name().equals(name));
    }

    /** Until the model has acted, a trial can move from a host that fails to another. */
    @Override
    public MachineSession open(Trial trial) throws InterruptedException {
        HostScheduler scheduler = hosts.survey().scheduler();
        List<IncusServer> untried = new ArrayList<>(able());
        TrialFault last =
                new TrialFault(FailureCause.ENVIRONMENT_LOST, hosts.survey().problemText());
        while (!untried.isEmpty()) {
            HostScheduler.Place place = scheduler.place(untried, trial.seniority());
            try {
                return open(trial, ProjectLease.begin(place, trial));
            } catch (TrialFault fault) {
                if (fault.failure().blame() != Blame.ENVIRONMENT) {
                    throw fault;
                }
                scheduler.recordFailure(place.server());
                untried.remove(place.server());
                last = fault;
            }
        }
        throw last;
    }

    private MachineSession open(Trial trial, ProjectLease lease) throws InterruptedException {
        try {
            return lease.attempt(
                    () -> {
                        HiddenFolder hidden = new HiddenFolder();
                        hidden.add(Placeholders.fill(trial.task().hidden(), trial.variables()));
                        try {
                            new InstanceSetup(options, trial, lease, hidden).run(images);
                            TrialCheckers checkers = TrialCheckers.open(options, lease, trial, hidden);
                            return IncusSession.of(options, lease, images, checkers, trial);
                        } catch (TrialFault fault) {
                            // The model has had no turn yet.
                            throw fault.failure().blame() == Blame.MODEL
                                    ? new TrialFault(
                                            FailureCause.SETUP_FAILED,
                                            fault.failure().reason())
                                    : fault;
                        }
                    },
                    reason -> new TrialFault(
                            FailureCause.SETUP_FAILED,
                            "the Incus host '" + lease.server().name() + "' refused: " + reason));
        } catch (InterruptedException | RuntimeException e) {
            try {
                lease.close();
            } catch (TrialFault left) {
                LOG.warn("{}; 'shakedown clean' will remove what is left there", left.getMessage());
            }
            throw e;
        }
    }

    private List<IncusServer> able() {
        return hosts.survey().scheduler().servers().stream()
                .filter(server -> server.runsVms() || !options.needsVm())
                .toList();
    }
}
