package dev.shakedown.runtime.incus;

import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.util.Await;
import dev.shakedown.util.Json;
import io.vertx.core.http.HttpServer;
import io.vertx.core.net.SocketAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Canned answers on a unix socket, for what the real test daemon cannot be: LXD, able to run VMs, or broken. */
final class FakeDaemon implements AutoCloseable {
    /** By path. */
    final Map<String, String> bodies = new ConcurrentHashMap<>();

    /** Each is given once, before what {@link #bodies} has for the path. */
    final Map<String, Queue<String>> firstBodies = new ConcurrentHashMap<>();

    final AtomicInteger requests = new AtomicInteger();
    private final HttpServer server;

    FakeDaemon(Path socket, String instanceDriver, String storageDriver) throws InterruptedException {
        answer(
                "/1.0",
                Map.of(
                        "auth",
                        "trusted",
                        "environment",
                        Map.of("server", "lxd", "server_version", "5.21", "driver", instanceDriver)));
        answer("/1.0/storage-pools", List.of(Map.of("name", "tank", "driver", storageDriver)));
        server = TestingIncus.VERTX.createHttpServer().requestHandler(request -> {
            requests.incrementAndGet();
            String once =
                    firstBodies.getOrDefault(request.path(), new ArrayDeque<>()).poll();
            request.response().end(once != null ? once : bodies.getOrDefault(request.path(), error(404, "not found")));
        });
        Await.await(server.listen(SocketAddress.domainSocketAddress(socket.toString())));
    }

    static String error(int code, String message) {
        return Json.write(Map.of("type", "error", "error_code", code, "error", message));
    }

    void answer(String path, Object metadata) {
        bodies.put(path, Json.write(Map.of("type", "sync", "metadata", metadata)));
    }

    void hasImage(String alias, String fingerprint, boolean vm) {
        answer("/1.0/images/aliases/" + alias, Map.of("target", fingerprint));
        answer(
                "/1.0/images/" + fingerprint,
                Map.of("fingerprint", fingerprint, "type", InstanceSpecification.type(vm)));
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(server.close());
    }
}
