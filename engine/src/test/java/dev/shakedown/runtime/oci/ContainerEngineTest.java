package dev.shakedown.runtime.oci;

import static dev.shakedown.util.Await.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.runtime.oci.ContainerService.Launch;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.net.SocketAddress;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stand-in engine says what rootless ones say on cgroups v2, which the tests' machine may not have. */
@ExtendWith(VertxExtension.class)
class ContainerEngineTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            podman | systemd  | cpu memory pids | Memory PidsLimit NanoCpus
            podman | systemd  | memory pids     | Memory PidsLimit
            podman | cgroupfs | cpu memory pids | ''
            Docker | systemd  | cpu memory pids | Memory PidsLimit NanoCpus
            Docker | systemd  | memory pids     | Memory PidsLimit
            Docker | systemd  | pids            | ''
            """)
    void aRootlessEngineIsAskedOnlyForTheCapsThatItCanSet(
            String name, String driver, String controllers, String caps, Vertx vertx, @TempDir Path folder)
            throws Exception {
        boolean podman = name.equals("podman");
        String info = """
                {"%s": "1", "SecurityOptions": ["name=rootless"], "CgroupDriver": "%s", "CgroupVersion": "2",
                 "MemoryLimit": %b, "PidsLimit": true, "CpuCfsQuota": %b}
                """.formatted(
                        podman ? "BuildahVersion" : "ServerVersion",
                        driver,
                        !podman && controllers.contains("memory"),
                        !podman && controllers.contains("cpu"));
        String podmanInfo = "{\"host\": {\"cgroupControllers\": [\"" + controllers.replace(" ", "\", \"") + "\"]}}";
        AtomicReference<String> created = new AtomicReference<>("");
        Path socket = folder.resolve("api");
        HttpServer server = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    created.set(body.toString());
                    request.response().end(request.path().endsWith("/libpod/info") ? podmanInfo : info);
                }));
        await(server.listen(SocketAddress.domainSocketAddress(socket.toString())));

        ContainerEngine engine = ContainerEngine.first(vertx, List.of(new EngineAddress.UnixSocket(socket)));
        new GroupResources(engine, "group")
                .container(
                        new ContainerImage("a", "", "/", false, Set.of(), HealthCheck.NONE),
                        Launch.WAITING,
                        ContainerCaps.DEFAULT,
                        "",
                        Map.of("NetworkMode", "none"));

        assertThat(engine.enforcesCaps()).isEqualTo(!caps.isEmpty());
        for (String cap : List.of("Memory", "PidsLimit", "NanoCpus")) {
            assertThat(created.get().contains(cap)).as(cap).isEqualTo(caps.contains(cap));
        }
    }
}
