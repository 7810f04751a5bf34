package dev.shakedown.xo.gateway;

import dev.shakedown.core.Fault;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.RpcError;
import dev.shakedown.xo.rpc.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Removes all that bears one trial's mark, and nothing else. It needs no memory of the trial. */
public final class Cleanup {
    private final Api server;
    private final PoolObjects pool;
    private final List<String> failures = new ArrayList<>();

    private Cleanup(PoolObjects pool) {
        this.server = pool.server();
        this.pool = pool;
    }

    /**
     * @throws IOException naming what is left, after trying everything
     * @throws Fault if the pool is out of sight, so that nobody can tell what is left
     */
    public static void run(PoolObjects pool, Mark mark) throws IOException, InterruptedException {
        Api server = pool.server();
        Cleanup cleanup = new Cleanup(pool);
        ObjectNode objects = Wire.object();
        // The first answer adds the marked VMs that were copied or moved to another pool.
        server.call("xo.getAllObjects", Wire.object("filter", Wire.object("type", "VM", "tags", List.of(mark.tag()))))
                .forEachEntry(objects::set);
        pool.all().forEachEntry(objects::set);
        for (JsonNode vm : ofType(objects, "VM")) {
            if (Wire.texts(vm, "tags").contains(mark.tag())) {
                cleanup.removeVm(vm);
            }
        }
        for (JsonNode network : ofType(objects, "network")) {
            if (mark.ends(Wire.text(network, "name_description"))) {
                cleanup.attempt("network.delete", Wire.object("id", Wire.id(network)));
            }
        }
        for (JsonNode config : server.call("cloudConfig.getAll", Wire.object())) {
            if (mark.ends(Wire.text(config, "name"))) {
                cleanup.attempt("cloudConfig.delete", Wire.object("id", Wire.id(config)));
            }
        }
        if (!cleanup.failures.isEmpty()) {
            throw new IOException(String.join("; ", cleanup.failures));
        }
    }

    private static List<JsonNode> ofType(JsonNode objects, String type) {
        return objects.valueStream()
                .filter(object -> Wire.text(object, "type").equals(type))
                .toList();
    }

    private void removeVm(JsonNode vm) throws InterruptedException {
        ObjectNode unblocked = Wire.object();
        vm.path("blockedOperations").propertyNames().forEach(unblocked::putNull);
        if (!unblocked.isEmpty()) {
            attempt("vm.set", Wire.object("id", Wire.id(vm), "blockedOperations", unblocked));
        }
        attempt("vm.delete", Wire.object("id", Wire.id(vm)));
    }

    private void attempt(String method, JsonNode params) throws InterruptedException {
        try {
            server.call(method, params);
        } catch (RpcError e) {
            // The objects of a pool that has just dropped out are unknown too.
            if (e.code() != RpcError.NO_SUCH_OBJECT || pool.all().has(Wire.id(params))) {
                failures.add(method + " " + Wire.id(params) + ": " + e.getMessage());
            }
        }
    }
}
