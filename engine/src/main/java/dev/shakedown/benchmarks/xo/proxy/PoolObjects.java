package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Lists a pool's objects. Xen Orchestra forgets all of them at once when it loses the pool, and goes on answering, so
 * an empty list proves nothing unless the same answer holds the pool itself.
 *
 * @param pool its id
 */
public record PoolObjects(XoRpcApi server, String pool) {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** @throws TrialFault if the pool is not listed */
    List<JsonNode> ofType(String type) throws InterruptedException {
        JsonNode found = ask(RpcJson.object("type", type).and("$pool", pool));
        return (found.isEmpty() ? all() : found)
                .valueStream()
                .filter(object -> RpcJson.text(object, "type").equals(type))
                .toList();
    }

    /**
     * @return each under its id
     * @throws TrialFault if the pool is not listed
     */
    JsonNode all() throws InterruptedException {
        JsonNode found = ask(RpcJson.object("$pool", pool));
        if (!found.has(pool)) {
            throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "Xen Orchestra has lost its connection to the pool");
        }
        return found;
    }

    boolean isListed() throws InterruptedException {
        return ask(RpcJson.object("type", "pool").and("$pool", pool)).has(pool);
    }

    /** Returns when the pool is listed, or at the time limit. */
    public void await(Duration timeLimit) throws InterruptedException {
        for (long left = timeLimit.dividedBy(PAUSE); left > 0 && !isListed(); left--) {
            Thread.sleep(PAUSE);
        }
    }

    private JsonNode ask(JsonNode filter) throws InterruptedException {
        return server.call("xo.getAllObjects", RpcJson.object("filter", filter));
    }
}
