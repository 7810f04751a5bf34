package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.oci.ContainerService.Launch;
import dev.shakedown.runtime.oci.ContainerService.Mount;
import dev.shakedown.runtime.oci.ContainerService.Networking;
import dev.shakedown.runtime.oci.ContainerService.Stage;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The containers of one trial, from their start to their removal. */
final class ContainerGroup {
    private static final Logger LOG = LoggerFactory.getLogger(ContainerGroup.class);

    /** What the runtimes beneath the engines say when the image lacks what it is told to run, or the user to run it. */
    private static final Pattern IMAGE_AT_FAULT = Pattern.compile(
            "executable file .*not found|exec: .*(no such file|permission denied)|unable to find (user|group)");

    private final ContainerPlan plan;
    private final GroupResources resources;
    private final GroupNetwork network;
    private final DiskCap disk;
    private final List<HostMount> agentMounts;
    private final Trial.Lease lease;
    private final AtomicBoolean closed = new AtomicBoolean();

    // These are set before any other thread sees the group.
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<String, String> volumes = new HashMap<>();
    private @Nullable Thread diskWatch;

    /** @param networkOwner the container whose network namespace it is in */
    private record Member(
            ContainerService service,
            ContainerImage image,
            RunningContainer container,
            RunningContainer networkOwner,
            ServiceReadiness readiness,
            ContainerGuest guest) {}

    ContainerGroup(
            ContainerPlan plan,
            GroupResources resources,
            GroupNetwork network,
            DiskCap disk,
            List<HostMount> agentMounts,
            Trial.Lease lease) {
        this.agentMounts = agentMounts;
        this.disk = disk;
        this.plan = plan;
        this.resources = resources;
        this.network = network;
        this.lease = lease;
    }

    /** @param images by the names of their sources */
    ContainerGuest start(Map<String, ContainerImage> images) throws InterruptedException {
        try {
            startServices(images);
            for (ContainerService service : plan.services()) {
                ServiceReadiness readiness = member(service.name()).readiness();
                readiness.awaitHealth();
                if (!service.name().equals(ContainerService.MAIN)) {
                    readiness.requireNoFailure();
                } else if (!onlyWaits(
                        service.launch(),
                        requireNonNull(images.get(service.image().name())))) {
                    readiness.requireShell();
                }
            }
            List<RunningContainer> containers =
                    members.values().stream().map(Member::container).toList();
            diskWatch = Thread.startVirtualThread(() -> disk.watch(containers));
            return member(ContainerService.MAIN).guest();
        } catch (DockerRefusal refusal) {
            close();
            throw new TrialFault(
                    IMAGE_AT_FAULT.matcher(refusal.toString()).find()
                            ? FailureCause.BROKEN_FIXTURE
                            : FailureCause.SETUP_FAILED,
                    "a container did not start: " + refusal.getMessage());
        } catch (InterruptedException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Waits only for those that others need. The caller closes the group if this fails. */
    void startServices(Map<String, ContainerImage> images) throws InterruptedException {
        if (plan.isNetworked()) {
            network.connect(plan.bridged());
        }
        for (ContainerService service : plan.services()) {
            awaitNeeds(service);
            members.put(
                    service.name(),
                    start(service, requireNonNull(images.get(service.image().name()))));
        }
    }

    Optional<ContainerGuest> service(String name) {
        return Optional.ofNullable(members.get(name)).map(Member::guest);
    }

    void setNetwork(boolean open) throws InterruptedException {
        network.setOpen(open);
    }

    void bridge(RunningContainer container, int port, Path socket) throws InterruptedException {
        Member member = member(container);
        try {
            network.bridge(member.networkOwner(), port, socket);
        } catch (DockerRefusal refusal) {
            throw container.blame(refusal);
        }
    }

    RunningContainer socatBeside(RunningContainer container) throws InterruptedException {
        try {
            return network.socatIn(member(container).networkOwner());
        } catch (DockerRefusal refusal) {
            throw container.blame(refusal);
        }
    }

    Checker checker(RunningContainer container, CheckerFiles files) throws InterruptedException {
        Member member = member(container);
        return new ContainerChecker(
                new ContainerChecker.Origin(
                        this,
                        resources,
                        network.helpers().with("perl"),
                        member.service(),
                        member.image(),
                        member.guest(),
                        member.networkOwner()),
                files);
    }

    /** What cannot be removed keeps its lease, so that a later command removes it. */
    void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        if (diskWatch != null) {
            diskWatch.interrupt();
        }
        try {
            resources.remove();
            lease.close();
        } catch (DockerRefusal | TrialFault e) {
            LOG.warn("A container is left for 'shakedown clean' to remove: {}", e.getMessage());
        }
    }

    private void awaitNeeds(ContainerService service) throws InterruptedException {
        for (Map.Entry<String, Stage> need : service.needs().entrySet()) {
            ServiceReadiness other = member(need.getKey()).readiness();
            if (need.getValue() == Stage.HEALTHY) {
                other.awaitHealth();
            } else if (need.getValue() == Stage.COMPLETED_SUCCESSFULLY) {
                other.awaitCompletion(plan.request().buildLimit());
            }
        }
    }

    private Member start(ContainerService service, ContainerImage image) throws InterruptedException {
        Networking networking = service.networking();
        Optional<RunningContainer> owner = networking
                .sharedWith()
                .map(other -> member(other).networkOwner())
                .or(() -> network.holderOf(service.name()));
        Map<String, Object> host = new HashMap<>(service.hostSettings());
        if (owner.isPresent()) {
            host.put("NetworkMode", "container:" + owner.get().name());
        } else {
            host.put("NetworkMode", networking.mode().equals("host") ? "host" : "none");
            List<String> hosts = new ArrayList<>(networking.hosts());
            networking.names().forEach(name -> hosts.add(name + ":127.0.0.1"));
            host.put("ExtraHosts", hosts);
        }
        List<Mount> seeded = new ArrayList<>();
        host.put("Binds", binds(service, seeded));
        Launch launch = service.launch();
        RunningContainer container = resources.container(image, launch, service.caps(), networking.hostname(), host);
        for (Mount mount : seeded) {
            seed(new ContainerFiles(container), mount);
        }
        resources.start(container);
        // The image's check is about the image's own command.
        HealthCheck inherited = waits(launch) ? HealthCheck.NONE : image.health();
        return new Member(
                service,
                image,
                container,
                owner.orElse(container),
                new ServiceReadiness(service.name(), container, requireNonNullElse(service.health(), inherited)),
                new ContainerGuest(
                        this,
                        container,
                        requireNonNullElse(launch.user(), image.user()),
                        requireNonNullElse(launch.folder(), image.folder())));
    }

    /** @param seeded gets the mounts whose files must be copied in */
    private List<String> binds(ContainerService service, List<Mount> seeded) {
        List<String> binds = new ArrayList<>();
        for (Mount mount : service.mounts()) {
            boolean ownFiles = mount.kind() == Mount.Kind.TASK_FILES;
            String key = mount.kind() + " " + mount.source();
            if (ownFiles && !plan.needsVolume(mount.source())) {
                seeded.add(mount);
                continue;
            }
            // Files cannot be copied into a volume through a mount that is read-only.
            boolean fills = ownFiles && !volumes.containsKey(key);
            if (fills) {
                seeded.add(mount);
            }
            String source = mount.kind() == Mount.Kind.HOST
                    ? mount.source()
                    : volumes.computeIfAbsent(key, unused -> resources.volume());
            binds.add(source + ":" + mount.target() + (mount.readOnly() && !fills ? ":ro" : ""));
        }
        if (service.name().equals(ContainerService.MAIN)) {
            agentMounts.forEach(mount -> binds.add(mount.source() + ":" + mount.target() + ":ro"));
        }
        return binds;
    }

    private void seed(ContainerFiles container, Mount mount) throws InterruptedException {
        FileTree all = plan.request().files();
        FileTree below = ComposeValues.below(all, mount.source());
        if (plan.needsVolume(mount.source())) {
            container.write(mount.target(), below, 0, 0);
            return;
        }
        String place = mount.target().substring(1);
        Optional<FileTree.Entry> file = all.get(mount.source());
        container.write(
                "/",
                file.map(entry -> new FileTree(new TreeMap<>(Map.of(place, entry))))
                        .orElseGet(() -> FileTree.EMPTY.withFolder(place, below)),
                0,
                0);
    }

    private Member member(RunningContainer container) {
        return members.values().stream()
                .filter(each -> each.container().equals(container))
                .findFirst()
                .orElseThrow();
    }

    private Member member(String name) {
        return requireNonNull(members.get(name));
    }

    private static boolean waits(Launch launch) {
        return ContainerService.WAIT.equals(launch.entrypoint()) || ContainerService.WAIT.equals(launch.command());
    }

    private static boolean onlyWaits(Launch launch, ContainerImage image) {
        return ContainerService.WAIT.equals(launch.entrypoint())
                || (waits(launch) && launch.entrypoint() == null && !image.hasEntrypoint());
    }
}
