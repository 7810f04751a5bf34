package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import dev.shakedown.benchmarks.xo.rpc.RpcServer;
import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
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
public final class XoSimulator implements XoRpcApi {
    /** Keeps a runaway {@code count} from filling the engine's memory. A VM is four objects or more. */
    private static final int MOST_OBJECTS = 1000;

    private final SimulatedWorld world;
    private final ReentrantLock lock = new ReentrantLock();
    private final List<RpcServer> servers = new CopyOnWriteArrayList<>();
    private volatile PoolState poolState = PoolState.CONNECTED;

    /** The same seed and the same calls give the same ids, addresses and errors. */
    public XoSimulator(SimulatedHardware hardware, long seed) {
        world = InitialObjects.create(hardware, seed);
    }

    /** A server with the API, its notifications and the web pages. The caller makes it listen, and closes it. */
    public RpcServer server(Vertx vertx, HttpServerOptions options, XoAccount account) {
        RpcServer server = new RpcServer(vertx, options, account, this, new SimulatedPages(account));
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
                    RpcJson.select(
                            world.all().stream()
                                    .filter(object -> poolState != PoolState.DROPPED_OUT && isListed(object))
                                    .toList(),
                            params);
                case "cloudConfig.getAll" ->
                    RpcJson.tree(world.all(SimulatedMethods.CLOUD_CONFIG).stream()
                            .map(config -> config.deepCopy().retain("id", "name", "template"))
                            .toList());
                default -> change(method, new RpcParameters(params));
            };
        } finally {
            lock.unlock();
        }
    }

    private JsonNode change(String method, RpcParameters params) {
        if (!method.startsWith(SimulatedMethods.CLOUD_CONFIG)) {
            requirePool(params);
        }
        Map<String, ObjectNode> before = world.copy();
        JsonNode result;
        try {
            result = new SimulatedMethods(world).call(method, params);
            if (world.all().size() > MOST_OBJECTS) {
                throw SimulatedDisks.full();
            }
        } catch (RuntimeException e) {
            world.restore(before);
            throw e;
        }
        DerivedFields.update(world);
        announce("enter", world.all().stream().filter(object -> !object.equals(before.get(RpcJson.id(object)))));
        announce(
                "exit",
                before.values().stream()
                        .filter(object -> world.find(RpcJson.id(object)).isEmpty()));
        return result;
    }

    private void requirePool(RpcParameters params) {
        switch (poolState) {
            case CONNECTED -> {}
            case HOST_OFFLINE ->
                throw new RpcError(RpcError.HOST_OFFLINE, "host offline", RpcJson.object("objectId", world.host));
            case UNREACHABLE -> throw new RpcError(RpcError.SERVER_UNREACHABLE, "server unreachable", RpcJson.object());
            case DROPPED_OUT -> throw RpcError.noSuch("object", RpcJson.id(params.json()));
        }
    }

    private void announce(String type, Stream<ObjectNode> objects) {
        ObjectNode items = RpcJson.select(objects.filter(XoSimulator::isListed).toList(), RpcJson.object());
        if (!items.isEmpty()) {
            JsonNode notification = RpcJson.object("jsonrpc", "2.0")
                    .and("method", "all")
                    .and("params", RpcJson.object("type", type).and("items", items));
            servers.forEach(server -> server.push(notification));
        }
    }

    private static boolean isListed(JsonNode object) {
        return !RpcJson.text(object, "type").equals(SimulatedMethods.CLOUD_CONFIG);
    }
}
