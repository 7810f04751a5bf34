package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps {@code auto_poweron} in the proxy. Given it for one VM, Xen Orchestra turns it on for the whole pool, and
 * leaves it on.
 */
final class AutoPowerOn {
    private static final String KEY = "auto_poweron";

    private final Map<String, Boolean> asked = new ConcurrentHashMap<>();

    /**
     * Turns it off in the call.
     *
     * @return takes the VM's id once the call has succeeded
     */
    Consumer<String> withhold(ObjectNode call) {
        RpcParameters params = new RpcParameters(call);
        if (!params.has(KEY)) {
            return vm -> {};
        }
        boolean wanted = params.flag(KEY);
        call.put(KEY, false);
        return vm -> asked.put(vm, wanted);
    }

    /** Makes a VM show what the trial asked for. */
    void show(JsonNode object) {
        Boolean wanted = asked.get(RpcJson.id(object));
        if (wanted != null) {
            ((ObjectNode) object).put(KEY, wanted);
        }
    }
}
