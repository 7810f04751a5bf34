package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * What trials may build on, as the server describes it.
 *
 * @param device the host interface that carries the network, or "" if there is none
 */
public record BaseResources(String pool, String template, String network, String storage, String device) {
    /** Each a name or an id. */
    public record Names(String pool, String template, String network, String storage) {}

    /** @throws UserError unless each name fits exactly one object */
    public static BaseResources find(XoRpcApi server, Names wanted) throws InterruptedException {
        String pool = findPool(server, wanted);
        String network = only("network", wanted.network(), within(server, pool, "network"));
        return new BaseResources(
                pool,
                only("template", wanted.template(), within(server, pool, "VM-template")),
                network,
                only("storage", wanted.storage(), within(server, pool, "SR")),
                within(server, pool, "PIF").stream()
                        .filter(port -> RpcJson.text(port, "$network").equals(network))
                        .map(port -> RpcJson.text(port, "device"))
                        .findFirst()
                        .orElse(""));
    }

    /**
     * @return its id
     * @throws UserError unless the name fits exactly one pool
     * @throws TrialFault if the server is connected to none
     */
    public static String findPool(XoRpcApi server, Names wanted) throws InterruptedException {
        List<JsonNode> pools = server.objects("pool");
        if (pools.isEmpty()) {
            throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "Xen Orchestra is connected to no pool");
        }
        return only("pool", wanted.pool(), pools);
    }

    /** Over all running hosts of the pool, in bytes. */
    public long freeMemory(XoRpcApi server) throws InterruptedException {
        return objects(server, "host").stream()
                .filter(host -> RpcJson.text(host, "power_state").equals("Running"))
                .mapToLong(host -> RpcJson.number(host, "/memory/size") - RpcJson.number(host, "/memory/usage"))
                .sum();
    }

    List<JsonNode> objects(XoRpcApi server, String type) throws InterruptedException {
        return within(server, pool, type);
    }

    private static List<JsonNode> within(XoRpcApi server, String pool, String type) throws InterruptedException {
        return new PoolObjects(server, pool).ofType(type);
    }

    private static String only(String key, String name, List<JsonNode> objects) {
        List<String> ids = objects.stream()
                .filter(object ->
                        RpcJson.name(object).equals(name) || RpcJson.id(object).equals(name))
                .map(RpcJson::id)
                .toList();
        if (ids.isEmpty()) {
            throw new UserError("xo.server." + key + ": the server has no " + key + " '" + name + "'. It has: "
                    + Texts.abridge(
                            objects.stream().map(RpcJson::name).sorted().collect(Collectors.joining(", ")), 500));
        }
        if (ids.size() > 1) {
            throw new UserError("xo.server." + key + ": '" + name + "' is ambiguous. Give one of these ids: "
                    + String.join(", ", ids));
        }
        return ids.getFirst();
    }
}
