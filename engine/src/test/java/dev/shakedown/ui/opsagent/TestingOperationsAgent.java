package dev.shakedown.ui.opsagent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The real {@code shakedown agent} as a process, with nothing but AIPROXY_TOKEN to find its scripted model by. */
final class TestingOperationsAgent implements AutoCloseable {
    static final String KEY = "aiproxy-0123456789abcdef";

    final ScriptedProvider provider = new ScriptedProvider();
    final Path data;
    final Map<String, String> environment = new HashMap<>();

    /** What goes before {@code java} on the command line. */
    final List<String> wrapper = new ArrayList<>();

    private final Path folder;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Process process;
    private int port;

    @SuppressWarnings("ArrayRecordComponent")
    record Answer(int status, String type, byte[] bytes) {
        String text() {
            return new String(bytes, UTF_8);
        }

        JsonNode json() {
            return Json.MAPPER.readTree(bytes);
        }

        Answer expect(int expected) {
            assertThat(status).as("status, with %s", text()).isEqualTo(expected);
            return this;
        }
    }

    TestingOperationsAgent(Path folder) throws IOException {
        HostMachine host = new HostMachine(System.getenv(), folder);
        Optional<String> missing = new DataWorkspaces(host, new Sandbox(host, false), () -> null).missing();
        assumeTrue(missing.isEmpty(), missing.orElse(""));
        this.folder = folder;
        data = Files.createDirectories(folder.resolve("data"));
        environment.putAll(Map.of(
                "PATH", System.getenv("PATH"),
                "LC_ALL", "C.UTF-8",
                "SHAKEDOWN_TOOLS", host.tools().toString(),
                "SHAKEDOWN_HOME", folder.resolve("home").toString(),
                "XDG_CONFIG_HOME", folder.resolve("personal").toString(),
                "TMPDIR", Files.createDirectories(folder.resolve("tmp")).toString(),
                "AIPROXY_TOKEN", KEY,
                "AIPROXY_BASE_URL", provider.mock.url()));
    }

    /** It is always offline, so that no test can reach beyond the servers that it names. */
    TestingOperationsAgent start(String... options) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                "dev.shakedown.ui.cli.Main",
                "agent",
                "--port",
                "0",
                "--data",
                "data",
                "--offline"));
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        process = builder.start();
        String line = process.inputReader().readLine();
        assertThat(line).as(Files.readString(folder.resolve("log"))).startsWith("Listening on http://127.0.0.1:");
        port = Integer.parseInt(line.substring(line.lastIndexOf(':') + 1));
        return this;
    }

    Answer run(String task, MockProvider.Script... turns) throws IOException, InterruptedException {
        provider.script(task, turns);
        return send("POST", "/run?task=" + URLEncoder.encode(task, UTF_8));
    }

    Answer read(String path) throws IOException, InterruptedException {
        return send("GET", "/read?path=" + URLEncoder.encode(path, UTF_8));
    }

    Answer send(String method, String target, String... headers) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + target))
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (headers.length > 0) {
            request.headers(headers);
        }
        var response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        return new Answer(
                response.statusCode(),
                response.headers().firstValue("content-type").orElse(""),
                response.body());
    }

    Path write(String path, String text) throws IOException {
        Files.createDirectories(data.resolve(path).getParent());
        return Files.writeString(data.resolve(path), text);
    }

    /** A program of the agent's own user, so in its user namespace if it has one. */
    OtherProgram startBeside(String... program) throws IOException {
        List<String> command = new ArrayList<>();
        if (!wrapper.isEmpty()) {
            command.addAll(List.of("nsenter", "--user", "--preserve-credentials", "--target", "" + process.pid()));
        }
        command.addAll(List.of(program));
        return new OtherProgram(command.toArray(String[]::new));
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    List<Path> scratchFolders() throws IOException {
        return UntrustedTrees.list(folder.resolve("tmp"));
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    /** @return its exit code */
    int stop() throws InterruptedException {
        process.toHandle().destroy();
        return process.waitFor();
    }

    @Override
    public void close() throws InterruptedException {
        if (process != null) {
            stop();
        }
        client.close();
        provider.close();
    }
}
