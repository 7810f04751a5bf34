package dev.shakedown.xo.gateway;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.Wire;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Lists a pool's objects. Xen Orchestra forgets all of them at once when it loses the pool, and goes on answering, so
 * an empty list proves nothing unless the same answer holds the pool itself.
 *
 * @param pool its id
 */
public record PoolObjects(Api server, String pool) {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** @throws Fault if the pool is out of sight */
    List<JsonNode> ofType(String type) throws InterruptedException {
        JsonNode found = ask(Wire.object("type", type, "$pool", pool));
        return (found.isEmpty() ? all() : found)
                .valueStream()
                .filter(object -> Wire.text(object, "type").equals(type))
                .toList();
    }

    /**
     * @return each under its id
     * @throws Fault if the pool is out of sight
     */
    JsonNode all() throws InterruptedException {
        JsonNode found = ask(Wire.object("$pool", pool));
        if (!found.has(pool)) {
            throw new Fault(Cause.ENVIRONMENT_LOST, "Xen Orchestra has lost its connection to the pool");
        }
        return found;
    }

    boolean isInSight() throws InterruptedException {
        return ask(Wire.object("type", "pool", "$pool", pool)).has(pool);
    }

    /** Returns when the pool is in sight, or when the patience is spent. */
    public void await(Duration patience) throws InterruptedException {
        for (long left = patience.dividedBy(PAUSE); left > 0 && !isInSight(); left--) {
            Thread.sleep(PAUSE);
        }
    }

    private JsonNode ask(JsonNode filter) throws InterruptedException {
        return server.call("xo.getAllObjects", Wire.object("filter", filter));
    }
}
