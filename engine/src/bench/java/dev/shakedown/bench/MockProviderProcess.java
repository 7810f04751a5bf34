package dev.shakedown.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;

/** A running {@link BenchProvider}. */
final class MockProviderProcess implements AutoCloseable {
    private final Process process;
    private final String origin;

    MockProviderProcess(MockBehaviour behaviour) throws IOException {
        process = new ProcessBuilder(
                        TimedCommands.jdkProgram("java"),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-Xms256m",
                        "-Dio.netty.machineId=02:00:00:00:00:01",
                        "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                        "-Dslf4j.internal.verbosity=WARN",
                        "-Dio.netty.noUnsafe=true",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BenchProvider.class.getName(),
                        Json.write(behaviour))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String port = process.inputReader(UTF_8).readLine();
        if (port == null || !port.matches("\\d+")) {
            throw new IOException("The mock provider did not start. It said: " + port);
        }
        origin = "http://127.0.0.1:" + port;
        // Loads the server's classes before anything is timed.
        traffic();
    }

    long pid() {
        return process.pid();
    }

    String baseUrl() {
        return origin + "/v1";
    }

    MockTraffic traffic() throws IOException {
        return Json.MAPPER.readValue(get("/traffic"), MockTraffic.class);
    }

    void release() throws IOException {
        get("/release");
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    private byte[] get(String path) throws IOException {
        try (InputStream body = URI.create(origin + path).toURL().openStream()) {
            return body.readAllBytes();
        }
    }
}
