package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Notes what the provider asks for, granted or not, and any failure that is not the model's. */
final class XoCallObserver implements XoRpcApi {
    private static final int MOST_CALLS = 2000;

    private final XoRpcApi api;
    private final Set<String> uses;
    private final Queue<Call> calls = new LinkedBlockingQueue<>(MOST_CALLS);
    private final Map<String, JsonNode> creations = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable TrialFault> fault = new AtomicReference<>();

    /** @param error "" if it was granted */
    record Call(String method, JsonNode params, String error) {}

    XoCallObserver(XoRpcApi api, Set<String> uses) {
        this.api = api;
        this.uses = uses;
    }

    @Override
    public JsonNode call(String method, JsonNode params) throws InterruptedException {
        String error = "";
        try {
            JsonNode result = api.call(method, params);
            if (method.equals("vm.create")) {
                creations.put(result.asString(), params);
            }
            return result;
        } catch (RpcError e) {
            error = e.getMessage();
            if (e.code() == RpcError.NO_SUCH_METHOD) {
                noteUnsupported(resource(method), method);
            }
            throw e;
        } catch (RuntimeException e) {
            error = "the server failed";
            fault.compareAndSet(
                    null,
                    e instanceof TrialFault known ? known : new TrialFault(FailureCause.BUG, method + " failed: " + e));
            throw e;
        } finally {
            if (!method.contains(".get")) {
                calls.offer(new Call(method, params, error));
            }
        }
    }

    /** Only the provider can call, so every call is valid. Reaching for a resource that the task has no use for is the model's mistake. */
    void noteUnsupported(String resource, String call) {
        if (uses.contains(resource)) {
            fault.compareAndSet(
                    null,
                    new TrialFault(
                            FailureCause.SIMULATOR_GAP,
                            "the provider called " + call + ", which the simulator and the XO proxy lack"));
        }
    }

    void throwIfFailed() {
        TrialFault first = fault.get();
        if (first != null) {
            throw first;
        }
    }

    /** The calls that would change something, since this was last asked. */
    List<Call> takeCalls() {
        return Stream.generate(calls::poll).takeWhile(Objects::nonNull).toList();
    }

    /** The parameters that made a VM; the API does not give its cloud configuration back. Empty for a seeded VM. */
    JsonNode creation(String vm) {
        return creations.getOrDefault(vm, RpcJson.object());
    }

    private static String resource(String method) {
        return switch (method.split("\\.", 2)[0]) {
            case "network" -> method.equals("network.createBonded") ? "bonded_network" : "network";
            case "cloudConfig" -> "cloud_config";
            case "resourceSet" -> "resource_set";
            case "acl" -> "acl";
            case "user" -> "user";
            default -> method.equals("vm.insertCd") ? "vdi" : "vm";
        };
    }
}
