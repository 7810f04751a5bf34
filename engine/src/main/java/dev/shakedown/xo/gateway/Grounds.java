package dev.shakedown.xo.gateway;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.UserError;
import dev.shakedown.support.Texts;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.Wire;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * What trials may build on, as the server describes it.
 *
 * @param device the host interface that carries the network, or "" if there is none
 */
public record Grounds(String pool, String template, String network, String storage, String device) {
    /** Each a name or an id. */
    public record Wanted(String pool, String template, String network, String storage) {}

    /** @throws UserError unless each name fits exactly one object */
    public static Grounds find(Api server, Wanted wanted) throws InterruptedException {
        String pool = findPool(server, wanted);
        String network = only("network", wanted.network(), within(server, pool, "network"));
        return new Grounds(
                pool,
                only("template", wanted.template(), within(server, pool, "VM-template")),
                network,
                only("storage", wanted.storage(), within(server, pool, "SR")),
                within(server, pool, "PIF").stream()
                        .filter(port -> Wire.text(port, "$network").equals(network))
                        .map(port -> Wire.text(port, "device"))
                        .findFirst()
                        .orElse(""));
    }

    /**
     * @return its id
     * @throws UserError unless the name fits exactly one pool
     * @throws Fault if the server is connected to none
     */
    public static String findPool(Api server, Wanted wanted) throws InterruptedException {
        List<JsonNode> pools = server.objects("pool");
        if (pools.isEmpty()) {
            throw new Fault(Cause.ENVIRONMENT_LOST, "Xen Orchestra is connected to no pool");
        }
        return only("pool", wanted.pool(), pools);
    }

    /** Over all running hosts of the pool, in bytes. */
    public long freeMemory(Api server) throws InterruptedException {
        return objects(server, "host").stream()
                .filter(host -> Wire.text(host, "power_state").equals("Running"))
                .mapToLong(host -> Wire.number(host, "/memory/size") - Wire.number(host, "/memory/usage"))
                .sum();
    }

    List<JsonNode> objects(Api server, String type) throws InterruptedException {
        return within(server, pool, type);
    }

    private static List<JsonNode> within(Api server, String pool, String type) throws InterruptedException {
        return new PoolObjects(server, pool).ofType(type);
    }

    private static String only(String key, String name, List<JsonNode> objects) {
        List<String> ids = objects.stream()
                .filter(object ->
                        Wire.name(object).equals(name) || Wire.id(object).equals(name))
                .map(Wire::id)
                .toList();
        if (ids.isEmpty()) {
            throw new UserError("xo.server." + key + ": the server has no " + key + " '" + name + "'. It has: "
                    + Texts.abridge(objects.stream().map(Wire::name).sorted().collect(Collectors.joining(", ")), 500));
        }
        if (ids.size() > 1) {
            throw new UserError("xo.server." + key + ": '" + name + "' is ambiguous. Give one of these ids: "
                    + String.join(", ", ids));
        }
        return ids.getFirst();
    }
}
