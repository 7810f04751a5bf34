package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/** A second JVM that holds the private database open until its input ends. */
final class OtherProcess implements AutoCloseable {
    private static final String READY = "ready";

    private final Process process;

    OtherProcess(HostMachine host) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcess.class.getName())
                .redirectError(Redirect.INHERIT);
        builder.environment().clear();
        builder.environment().putAll(host.variables());
        process = builder.start();
    }

    OtherProcess ready() {
        assertThat(process.inputReader(UTF_8).lines().anyMatch(READY::equals))
                .as("the process is ready")
                .isTrue();
        return this;
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        process.getOutputStream().close();
        process.waitFor();
    }

    public static void main(String[] arguments) throws Exception {
        Vertx vertx = Vertx.vertx();
        try (Database database = Database.open(vertx, TestingHosts.here(), new Secrets())) {
            System.out.println(READY);
            System.in.readAllBytes();
        } finally {
            Await.await(vertx.close());
        }
    }
}
