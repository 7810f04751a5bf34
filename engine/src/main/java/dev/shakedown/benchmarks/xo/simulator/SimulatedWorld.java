package dev.shakedown.benchmarks.xo.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All objects, in the form in which they go over the wire. Not thread-safe. */
final class SimulatedWorld {
    final SimulatedHardware hardware;
    final String pool;
    final String host;

    private final long seed;
    private final Map<String, Integer> issued = new HashMap<>();
    private Map<String, ObjectNode> objects = new LinkedHashMap<>();
    private long clock = 1_700_000_000;

    SimulatedWorld(SimulatedHardware hardware, long seed) {
        this.hardware = hardware;
        this.seed = seed;
        this.pool = newId("pool");
        this.host = newId("host");
    }

    /** An id follows from the seed and the object's name, not from the order in which parallel calls arrive. */
    String newId(String name) {
        return UUID.nameUUIDFromBytes((seed + "/" + issued.merge(name, 1, Integer::sum) + "/" + name).getBytes(UTF_8))
                .toString();
    }

    long tick() {
        return ++clock;
    }

    ObjectNode add(String type, String id, ObjectNode fields) {
        ObjectNode object = fields.put("id", id)
                .put("uuid", id)
                .put("type", type)
                .put("$pool", pool)
                .put("$poolId", pool);
        objects.put(id, object);
        return object;
    }

    void remove(JsonNode object) {
        objects.remove(RpcJson.id(object));
    }

    ObjectNode get(String type, String id) {
        return find(id).filter(object -> RpcJson.text(object, "type").equals(type))
                .orElseThrow(() -> RpcError.noSuch(type, id));
    }

    /** For the ids within a call's lists, whose errors name no type. */
    ObjectNode getListed(String type, String id) {
        return find(id).filter(object -> RpcJson.text(object, "type").equals(type))
                .orElseThrow(() -> RpcError.noSuch("object", id));
    }

    Optional<ObjectNode> find(String id) {
        return Optional.ofNullable(objects.get(id));
    }

    Collection<ObjectNode> all() {
        return objects.values();
    }

    List<ObjectNode> all(String type) {
        return objects.values().stream()
                .filter(object -> RpcJson.text(object, "type").equals(type))
                .toList();
    }

    /** The objects of a type whose field refers to the target. */
    List<ObjectNode> referring(String type, String field, JsonNode target) {
        return all(type).stream()
                .filter(object -> RpcJson.text(object, field).equals(RpcJson.id(target)))
                .toList();
    }

    Map<String, ObjectNode> copy() {
        Map<String, ObjectNode> copy = new LinkedHashMap<>();
        objects.forEach((id, object) -> copy.put(id, object.deepCopy()));
        return copy;
    }

    void restore(Map<String, ObjectNode> copy) {
        objects = copy;
    }
}
