package dev.shakedown.runtime.incus;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** One trial's restricted project, and the bridge and access list of the same name that it may have. */
public record IncusProject(IncusApi api) {
    /** A bridge's name can have 15 characters. */
    public static final Pattern NAME = Pattern.compile("shk-[0-9a-f]{11}");

    /** Reserved for examples, so no host has an address in it. Bridges are apart, so all can use the same. */
    public static final String SUBNET = "192.0.2.";

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int REMOVAL_TRIES = 60;
    private static final int BRIDGE_TRIES = 20;

    /**
     * Incus 6.0.4 lists the host's links and then reads each, and gives up on a new bridge if one has gone meanwhile, as
     * when another trial's instance starts or stops. It leaves nothing behind, so it can be asked again.
     */
    private static final String LINK_VANISHED = "Failed to delete bridge children interfaces";

    static IncusProject fresh(IncusServer server) {
        return new IncusProject(server.api()
                .in("shk-" + HexFormat.of().toHexDigits(RANDOM.nextLong()).substring(5)));
    }

    String name() {
        return api.project();
    }

    public IncusInstance instance(String name) {
        return new IncusInstance(api, name);
    }

    public void create(IncusServer server, IncusLimits quota, int mostInstances, boolean network, String description)
            throws InterruptedException {
        Map<String, String> config = new HashMap<>(quota.config());
        config.put("limits.disk", IncusLimits.spell(quota.disk()));
        config.put("limits.instances", String.valueOf(mostInstances));
        config.put("features.images", "false");
        // This alone rules out privileged and nested containers, raw settings, and the host's devices and folders.
        config.put("restricted", "true");
        config.put("restricted.snapshots", "allow");
        config.put("restricted.devices.nic", network ? "managed" : "block");
        host().post("/projects", Map.of("name", name(), "description", description, "config", config));

        Map<String, String> defaults = new HashMap<>(IncusLimits.CONTAINER.config());
        defaults.put(server.guestApiKey(), "false");
        api.put(
                "/profiles/default",
                Map.of(
                        "config",
                        defaults,
                        "devices",
                        Map.of(
                                "root",
                                IncusLimits.CONTAINER.rootDisk(server.storage().pool()))));
        if (network) {
            createBridge(description);
        }
    }

    /** The project of this one's checkers. It need not exist, and is removed with this one. */
    IncusProject checkers() {
        return new IncusProject(api.in(name() + "-checkers"));
    }

    /** Joining another instance's namespaces takes raw settings, which the model's own project goes on refusing. */
    void createForCheckers() throws InterruptedException {
        if (host().find("/projects/" + name()).isEmpty()) {
            Map<String, String> config =
                    Map.of("features.images", "false", "restricted", "true", "restricted.containers.lowlevel", "allow");
            host().post("/projects", Map.of("name", name(), "description", "Shakedown: checkers", "config", config));
        }
    }

    /** The model has no way to add a device, so this gives it nothing. */
    void allowDevices(String type) throws InterruptedException {
        JsonNode project = host().get("/projects/" + name());
        project.withObjectProperty("config").put("restricted.devices." + type, "allow");
        host().put("/projects/" + name(), project);
    }

    /** The host has no address on it, but would still take and forward packets were it not for the access list. */
    void createBridge(String description) throws InterruptedException {
        List<Object> inside = List.of(Map.of(
                "action", "allow", "state", "enabled", "source", SUBNET + "0/24", "destination", SUBNET + "0/24"));
        host().post(
                        "/network-acls",
                        Map.of("name", name(), "description", description, "ingress", inside, "egress", inside));
        Map<String, String> config = Map.of(
                "ipv4.address", "none",
                "ipv6.address", "none",
                "security.acls", name(),
                "security.acls.default.ingress.action", "drop",
                "security.acls.default.egress.action", "drop");
        Map<String, Object> bridge =
                Map.of("name", name(), "type", "bridge", "description", description, "config", config);
        for (int tries = 1; ; tries++) {
            try {
                host().post("/networks", bridge);
                return;
            } catch (IncusRefusal refusal) {
                if (tries == BRIDGE_TRIES || !refusal.reason().contains(LINK_VANISHED)) {
                    throw refusal;
                }
            }
        }
    }

    /** Creates an instance, stopped. */
    public void add(InstanceSpecification specification, String fingerprint, String pool, boolean networked)
            throws InterruptedException {
        Map<String, String> config = new HashMap<>(specification.limits().config());
        config.putAll(specification.config());
        if (specification.vm()) {
            config.remove("limits.processes");
        }
        Map<String, Object> devices =
                new HashMap<>(Map.of("root", specification.limits().rootDisk(pool)));
        if (networked) {
            devices.put("eth0", Map.of("type", "nic", "network", name()));
        }
        api.post(
                "/instances",
                Map.of(
                        "name", specification.name(),
                        "type", InstanceSpecification.type(specification.vm()),
                        "source", Map.of("type", "image", "fingerprint", fingerprint),
                        "config", config,
                        "devices", devices));
    }

    /** Removes whatever there is of it. An operation of an abandoned trial may still be under way, so it tries again. */
    public void remove() throws InterruptedException {
        for (int tries = 1; ; tries++) {
            try {
                removeOnce();
                return;
            } catch (IncusRefusal refusal) {
                if (tries == REMOVAL_TRIES) {
                    throw api.connection().lost("it does not remove the project " + name() + ": " + refusal.reason());
                }
                Thread.sleep(1000);
            }
        }
    }

    private void removeOnce() throws InterruptedException {
        List<IncusProject> existing = new ArrayList<>();
        for (IncusProject project : List.of(this, checkers())) {
            if (host().find("/projects/" + project.name()).isPresent()) {
                existing.add(project);
            }
        }
        // A checker holds on to its instance's disk, so nothing is deleted until all have stopped.
        List<IncusInstance> stopped = new ArrayList<>();
        for (IncusProject project : existing) {
            stopped.addAll(project.killAll());
        }
        for (IncusInstance instance : stopped) {
            instance.delete();
        }
        for (String path : List.of("/networks/" + name(), "/network-acls/" + name())) {
            if (host().find(path).isPresent()) {
                host().delete(path);
            }
        }
        for (IncusProject project : existing) {
            host().delete("/projects/" + project.name());
        }
    }

    /** Returns its instances, ready to be deleted. */
    private List<IncusInstance> killAll() throws InterruptedException {
        List<IncusInstance> instances = new ArrayList<>();
        for (JsonNode listed : api.get("/instances?recursion=1")) {
            InstanceState state = InstanceState.of(listed);
            IncusInstance instance = instance(state.name());
            if (state.running()) {
                instance.kill();
            }
            if (state.config().containsKey(AllowedInstanceSettings.PROTECTION)) {
                instance.configure(Map.of(AllowedInstanceSettings.PROTECTION, ""), Optional.empty());
            }
            instances.add(instance);
        }
        return instances;
    }

    /** Projects and bridges belong to the whole host. */
    private IncusApi host() {
        return api.in("default");
    }
}
