package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import java.time.Duration;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import tools.jackson.databind.JsonNode;

/**
 * Terraform starts VMs in parallel, so which of them find no room would be a race, and the model's feedback would differ
 * from run to run. This holds starts until the burst of calls is over, and lets them through by name.
 */
final class OrderedStarts implements XoRpcApi {
    private static final Duration QUIET = Duration.ofMillis(400);
    private static final Set<String> BURST = Set.of("vm.create", "vm.set", "vm.start", "vm.stop", "vm.delete");

    private final XoRpcApi api;
    private final LongSupplier nanoseconds;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Queue<String> waiting = new PriorityQueue<>();
    private volatile long quietAt;

    OrderedStarts(XoRpcApi api, LongSupplier nanoseconds) {
        this.api = api;
        this.nanoseconds = nanoseconds;
    }

    @Override
    public JsonNode call(String method, JsonNode params) throws InterruptedException {
        if (BURST.contains(method)) {
            quietAt = nanoseconds.getAsLong() + QUIET.toNanos();
        }
        if (!method.equals("vm.start")) {
            return api.call(method, params);
        }
        String id = RpcJson.id(params);
        String queueKey =
                RpcJson.name(api.call("xo.getAllObjects", RpcJson.object("filter", Map.of("id", id)))
                                .path(id)) + " " + id;
        lock.lockInterruptibly();
        try {
            waiting.add(queueKey);
            while (quietAt - nanoseconds.getAsLong() > 0 || !queueKey.equals(waiting.peek())) {
                long left = quietAt - nanoseconds.getAsLong();
                changed.awaitNanos(left > 0 ? left : QUIET.toNanos());
            }
            return api.call(method, params);
        } finally {
            waiting.remove(queueKey);
            changed.signalAll();
            lock.unlock();
        }
    }
}
