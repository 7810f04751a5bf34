package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.oci.ContainerService.Launch;
import dev.shakedown.runtime.oci.ContainerService.Networking;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import io.netty.util.NetUtil;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;

/**
 * The network of one trial. Each service's namespace is held by a helper container on the engine's default bridge, and
 * {@link NetworkRules} let it reach only its peers and, if the task asks, public addresses. Services find each other in
 * {@code /etc/hosts}, so no resolver is needed that could carry data out.
 */
final class GroupNetwork {
    static final ContainerCaps HELPER_CAPS = new ContainerCaps(1, 256, 512);
    private static final String BRIDGED_SOCKET = "/bridge.sock";
    private static final String FILTERED = "filtered";
    private static final String NOT_FILTERED = "the container's packet filter could not be set";

    private final GroupResources resources;
    private final HelperImages helpers;
    private final List<String> allowed;
    private final boolean mayOpen;
    private final Map<String, Holder> holders = new LinkedHashMap<>();
    private final Map<String, RunningContainer> socats = new HashMap<>();
    private final ReentrantLock startingSocat = new ReentrantLock();

    private record Holder(Networking networking, RunningContainer container, String address) {}

    GroupNetwork(GroupResources resources, HelperImages helpers, List<String> allowed, boolean mayOpen) {
        this.resources = resources;
        this.helpers = helpers;
        this.allowed = allowed;
        this.mayOpen = mayOpen;
    }

    /** Makes the namespaces, before any service runs in them. */
    void connect(List<ContainerService> services) throws InterruptedException {
        ContainerImage image = helpers.with("nft");
        boolean alone = services.size() == 1;
        for (ContainerService service : services) {
            Networking networking = service.networking();
            RunningContainer holder = resources.container(
                    image,
                    alone ? filteringItself(networking) : Launch.WAITING,
                    HELPER_CAPS,
                    networking.hostname(),
                    Map.of(
                            "NetworkMode", Networking.BRIDGE,
                            "ExtraHosts", networking.hosts(),
                            "CapDrop", List.of("ALL"),
                            "CapAdd", List.of("NET_ADMIN")));
            resources.start(holder);
            if (alone) {
                awaitFilter(holder);
            }
            String address = holder.api()
                    .get(holder.uri("/json"))
                    .at("/NetworkSettings/Networks")
                    .valueStream()
                    .map(network -> network.path("IPAddress").asString(""))
                    .filter(NetUtil::isValidIpV4Address)
                    .findFirst()
                    .orElseThrow(() -> holder.api().lost("its default network gave a container no address"));
            holders.put(service.name(), new Holder(networking, holder, address));
        }
        if (alone) {
            return;
        }
        for (Holder holder : holders.values()) {
            filter(
                    holder,
                    true,
                    peers(holder).stream()
                            .map(peer -> peer.address() + " "
                                    + String.join(" ", peer.networking().names()) + "\n")
                            .collect(Collectors.joining()));
        }
    }

    /** One filtered namespace outside any trial. No lease records its holder, so that ends and is removed by itself. */
    RunningContainer holdFor(Duration time) throws InterruptedException {
        RunningContainer holder = resources.container(
                helpers.with("nft"),
                new Launch(List.of("sleep", String.valueOf(time.toSeconds())), List.of(), null, null, Map.of(), false),
                HELPER_CAPS,
                "",
                Map.of("NetworkMode", Networking.BRIDGE, "CapAdd", List.of("NET_ADMIN"), "AutoRemove", true));
        resources.start(holder);
        apply(holder, NetworkRules.of(List.of(), true, allowed), "");
        return holder;
    }

    HelperImages helpers() {
        return helpers;
    }

    Optional<RunningContainer> holderOf(String service) {
        return Optional.ofNullable(holders.get(service)).map(Holder::container);
    }

    void setOpen(boolean open) throws InterruptedException {
        for (Holder holder : holders.values()) {
            filter(holder, open, "");
        }
    }

    /** @param owner the container that holds the namespace */
    void bridge(RunningContainer owner, int port, Path socket) throws InterruptedException {
        RunningContainer helper = resources.container(
                helpers.with("socat"),
                Launch.WAITING,
                HELPER_CAPS,
                "",
                Map.of(
                        "NetworkMode", "container:" + owner.name(),
                        "Binds", List.of(socket.toAbsolutePath() + ":" + BRIDGED_SOCKET),
                        "SecurityOpt", List.of("label=disable"),
                        "CapDrop", List.of("ALL"),
                        "CapAdd", List.of("DAC_OVERRIDE", "NET_BIND_SERVICE")));
        resources.start(helper);
        // A reply may take minutes after the client has closed its side. The program ends with its container.
        ProgramOutput output = ProgramOutput.until(
                "listening on",
                helper,
                List.of(
                        "socat",
                        "-d",
                        "-d",
                        "-t3600",
                        "TCP4-LISTEN:" + port + ",bind=127.0.0.1,backlog=128,reuseaddr,nodelay,fork",
                        "UNIX-CONNECT:" + BRIDGED_SOCKET),
                DockerApi.PATIENCE);
        require(output, "port " + port + " could not be bridged");
    }

    /** A helper that has {@code socat}, in the namespace that the owner holds. It is started once. */
    RunningContainer socatIn(RunningContainer owner) throws InterruptedException {
        startingSocat.lockInterruptibly();
        try {
            RunningContainer helper = socats.get(owner.name());
            if (helper == null) {
                helper = resources.container(
                        helpers.with("socat"),
                        Launch.WAITING,
                        HELPER_CAPS,
                        "",
                        Map.of("NetworkMode", "container:" + owner.name(), "CapDrop", List.of("ALL")));
                resources.start(helper);
                socats.put(owner.name(), helper);
            }
            return helper;
        } finally {
            startingSocat.unlock();
        }
    }

    /** With no peer's address to wait for, a holder sets its filter as it starts. A second program would cost as much again. */
    private Launch filteringItself(Networking networking) {
        String rules = NetworkRules.of(List.of(), mayOpen && !networking.internal(), allowed);
        // The engine gives the host name its address.
        String hosts = networking.names().stream()
                .filter(name -> !name.equals(networking.hostname()))
                .map(name -> "127.0.0.1 " + name + "\n")
                .collect(Collectors.joining());
        String script = NetworkRules.SCRIPT + "\necho " + FILTERED + "\nexec sleep " + Integer.MAX_VALUE;
        return new Launch(List.of("/bin/sh", "-c", script, "sh", rules, hosts), List.of(), null, null, Map.of(), false);
    }

    private static void awaitFilter(RunningContainer holder) throws InterruptedException {
        long deadline = System.nanoTime() + DockerApi.PATIENCE.toNanos();
        for (long pause = 5; holder.log().lines().noneMatch(FILTERED::equals); pause = Math.min(250, 2 * pause)) {
            if (!holder.state().running() || System.nanoTime() - deadline > 0) {
                throw new TrialFault(FailureCause.SETUP_FAILED, NOT_FILTERED + ": " + holder.log());
            }
            Thread.sleep(pause);
        }
    }

    /** The services that share a network with it, itself among them. */
    private List<Holder> peers(Holder holder) {
        return holders.values().stream()
                .filter(other -> !Collections.disjoint(
                        other.networking().networks(), holder.networking().networks()))
                .toList();
    }

    private void filter(Holder holder, boolean open, String hosts) throws InterruptedException {
        String rules = NetworkRules.of(
                peers(holder).stream().map(Holder::address).toList(),
                open && mayOpen && !holder.networking().internal(),
                allowed);
        apply(holder.container(), rules, hosts);
    }

    private static void apply(RunningContainer holder, String rules, String hosts) throws InterruptedException {
        require(
                ProgramOutput.of(
                        holder, List.of("/bin/sh", "-c", NetworkRules.SCRIPT, "sh", rules, hosts), DockerApi.PATIENCE),
                NOT_FILTERED);
    }

    private static void require(ProgramOutput output, String failure) {
        if (!output.succeeded()) {
            throw new TrialFault(FailureCause.SETUP_FAILED, failure + ": " + output.text());
        }
    }
}
