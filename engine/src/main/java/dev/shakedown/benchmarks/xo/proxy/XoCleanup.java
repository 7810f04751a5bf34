package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.TrialFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Removes all that bears one trial's mark, and nothing else. It needs no memory of the trial. */
public final class XoCleanup {
    private final XoRpcApi server;
    private final PoolObjects pool;
    private final List<String> failures = new ArrayList<>();

    private XoCleanup(PoolObjects pool) {
        this.server = pool.server();
        this.pool = pool;
    }

    /**
     * @throws IOException naming what is left, after trying everything
     * @throws TrialFault if the pool is not listed, so that nobody can tell what is left
     */
    public static void run(PoolObjects pool, OwnershipMark mark) throws IOException, InterruptedException {
        XoRpcApi server = pool.server();
        XoCleanup cleanup = new XoCleanup(pool);
        ObjectNode objects = RpcJson.object();
        // The first answer adds the marked VMs that were copied or moved to another pool.
        server.call(
                        "xo.getAllObjects",
                        RpcJson.object("filter", RpcJson.object("type", "VM").and("tags", List.of(mark.tag()))))
                .forEachEntry(objects::set);
        pool.all().forEachEntry(objects::set);
        for (JsonNode vm : ofType(objects, "VM")) {
            if (RpcJson.texts(vm, "tags").contains(mark.tag())) {
                cleanup.removeVm(vm);
            }
        }
        for (JsonNode network : ofType(objects, "network")) {
            if (mark.ends(RpcJson.text(network, "name_description"))) {
                cleanup.attempt("network.delete", RpcJson.object("id", RpcJson.id(network)));
            }
        }
        for (JsonNode config : server.call("cloudConfig.getAll", RpcJson.object())) {
            if (mark.ends(RpcJson.text(config, "name"))) {
                cleanup.attempt("cloudConfig.delete", RpcJson.object("id", RpcJson.id(config)));
            }
        }
        if (!cleanup.failures.isEmpty()) {
            throw new IOException(String.join("; ", cleanup.failures));
        }
    }

    private static List<JsonNode> ofType(JsonNode objects, String type) {
        return objects.valueStream()
                .filter(object -> RpcJson.text(object, "type").equals(type))
                .toList();
    }

    private void removeVm(JsonNode vm) throws InterruptedException {
        ObjectNode unblocked = RpcJson.object();
        vm.path("blockedOperations").propertyNames().forEach(unblocked::putNull);
        if (!unblocked.isEmpty()) {
            attempt("vm.set", RpcJson.object("id", RpcJson.id(vm)).and("blockedOperations", unblocked));
        }
        attempt("vm.delete", RpcJson.object("id", RpcJson.id(vm)));
    }

    private void attempt(String method, JsonNode params) throws InterruptedException {
        try {
            server.call(method, params);
        } catch (RpcError e) {
            // The objects of a pool that has just dropped out are unknown too.
            if (e.code() != RpcError.NO_SUCH_OBJECT || pool.all().has(RpcJson.id(params))) {
                failures.add(method + " " + RpcJson.id(params) + ": " + e.getMessage());
            }
        }
    }
}
