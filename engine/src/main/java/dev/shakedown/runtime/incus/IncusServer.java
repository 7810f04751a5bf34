package dev.shakedown.runtime.incus;

import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A host that has answered, and what it can do. */
public record IncusServer(
        IncusHostSettings settings, IncusApi api, String product, String version, boolean runsVms, Storage storage) {
    private static final Duration FIRST_ANSWER = Duration.ofSeconds(20);

    public record Storage(String pool, String driver) {
        /** The dir driver ignores a disk's size, unless its file system happens to have project quotas. */
        public boolean limitsDisks() {
            return !Set.of("dir", "cephfs", "cephobject").contains(driver);
        }
    }

    /** @throws TrialFault saying why the host cannot be used */
    static IncusServer survey(IncusHostSettings settings, IncusApi api) throws InterruptedException {
        try {
            JsonNode about = api.get("", FIRST_ANSWER);
            if (!about.path("auth").asString("").equals("trusted")) {
                throw api.connection()
                        .lost(
                                "it does not trust this certificate; add it there with 'incus config trust add-certificate'");
            }
            JsonNode environment = about.path("environment");
            return new IncusServer(
                    settings,
                    api,
                    environment.path("server").asString(""),
                    environment.path("server_version").asString(""),
                    environment.path("driver").asString("").contains("qemu"),
                    storage(settings, api));
        } catch (IncusRefusal refusal) {
            throw api.connection().lost(refusal.reason());
        }
    }

    public String name() {
        return settings.name();
    }

    /** The setting that lets an instance talk to the daemon. */
    String guestApiKey() {
        return isLxd() ? "security.devlxd" : "security.guestapi";
    }

    boolean isLxd() {
        return product.equals("lxd");
    }

    /** Changes when the daemon is started anew. */
    long process() throws InterruptedException {
        try {
            return api.get("").at("/environment/server_pid").asLong(0);
        } catch (IncusRefusal refusal) {
            throw api.connection().lost(refusal.reason());
        }
    }

    private static Storage storage(IncusHostSettings settings, IncusApi api) throws InterruptedException {
        List<Storage> pools = api.get("/storage-pools?recursion=1")
                .valueStream()
                .map(pool -> new Storage(
                        pool.path("name").asString(""), pool.path("driver").asString("")))
                .sorted(Comparator.comparing(Storage::pool))
                .toList();
        String chosen = settings.pool();
        if (chosen != null) {
            return pools.stream()
                    .filter(storage -> storage.pool().equals(chosen))
                    .findFirst()
                    .orElseThrow(() -> api.connection()
                            .lost("it has no storage pool '" + chosen + "'"
                                    + Texts.suggest(
                                            chosen,
                                            pools.stream().map(Storage::pool).toList())));
        }
        return pools.stream()
                .filter(Storage::limitsDisks)
                .findFirst()
                .orElseThrow(
                        () -> api.connection()
                                .lost(
                                        "it has no storage pool that enforces disk limits; "
                                                + "make one with 'incus storage create shakedown btrfs', or name a 'pool' in the configuration"));
    }
}
