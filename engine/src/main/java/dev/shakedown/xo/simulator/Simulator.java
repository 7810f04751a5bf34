package dev.shakedown.xo.simulator;

import dev.shakedown.xo.rpc.Account;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.Params;
import dev.shakedown.xo.rpc.RpcError;
import dev.shakedown.xo.rpc.RpcServer;
import dev.shakedown.xo.rpc.Wire;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One world. A call that fails changes nothing. */
public final class Simulator implements Api {
    /** Keeps a runaway {@code count} from filling the engine's memory. A VM is four objects or more. */
    private static final int MOST_OBJECTS = 1000;

    private final World world;
    private final ReentrantLock lock = new ReentrantLock();
    private final List<RpcServer> servers = new CopyOnWriteArrayList<>();
    private volatile PoolState poolState = PoolState.CONNECTED;

    /** The same seed and the same calls give the same ids, addresses and errors. */
    public Simulator(Hardware hardware, long seed) {
        world = Installation.create(hardware, seed);
    }

    /** A server with the API, its notifications and the web pages. The caller makes it listen, and closes it. */
    public RpcServer server(Vertx vertx, HttpServerOptions options, Account account) {
        RpcServer server = new RpcServer(vertx, options, account, this, new Pages(account));
        servers.add(server);
        return server;
    }

    public void setPoolState(PoolState state) {
        poolState = state;
    }

    @Override
    public JsonNode call(String method, JsonNode params) {
        lock.lock();
        try {
            return switch (method) {
                case "xo.getAllObjects" ->
                    Wire.select(
                            world.all().stream()
                                    .filter(object -> poolState != PoolState.DROPPED_OUT && isListed(object))
                                    .toList(),
                            params);
                case "cloudConfig.getAll" ->
                    Wire.tree(world.all(Methods.CLOUD_CONFIG).stream()
                            .map(config -> config.deepCopy().retain("id", "name", "template"))
                            .toList());
                default -> change(method, new Params(params));
            };
        } finally {
            lock.unlock();
        }
    }

    private JsonNode change(String method, Params params) {
        if (!method.startsWith(Methods.CLOUD_CONFIG)) {
            requirePool(params);
        }
        Map<String, ObjectNode> before = world.copy();
        JsonNode result;
        try {
            result = new Methods(world).call(method, params);
            if (world.all().size() > MOST_OBJECTS) {
                throw Disks.full();
            }
        } catch (RuntimeException e) {
            world.restore(before);
            throw e;
        }
        Derived.update(world);
        announce("enter", world.all().stream().filter(object -> !object.equals(before.get(Wire.id(object)))));
        announce(
                "exit",
                before.values().stream()
                        .filter(object -> world.find(Wire.id(object)).isEmpty()));
        return result;
    }

    private void requirePool(Params params) {
        switch (poolState) {
            case CONNECTED -> {}
            case HOST_OFFLINE ->
                throw new RpcError(RpcError.HOST_OFFLINE, "host offline", Wire.object("objectId", world.host));
            case UNREACHABLE -> throw new RpcError(RpcError.SERVER_UNREACHABLE, "server unreachable", Wire.object());
            case DROPPED_OUT -> throw RpcError.noSuch("object", Wire.id(params.json()));
        }
    }

    private void announce(String type, Stream<ObjectNode> objects) {
        ObjectNode items = Wire.select(objects.filter(Simulator::isListed).toList(), Wire.object());
        if (!items.isEmpty()) {
            JsonNode notification =
                    Wire.object("jsonrpc", "2.0", "method", "all", "params", Wire.object("type", type, "items", items));
            servers.forEach(server -> server.push(notification));
        }
    }

    private static boolean isListed(JsonNode object) {
        return !Wire.text(object, "type").equals(Methods.CLOUD_CONFIG);
    }
}
