package dev.shakedown.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A running {@code shakedown serve}, which offers the folder's {@code cases.jsonl}. */
final class ServiceProcess implements AutoCloseable {
    final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final URI address;

    private final Process process;
    private final Path log;

    ServiceProcess(Path root, TimedCommands shell) throws IOException {
        log = shell.folder().resolve("serve.log");
        ProcessBuilder builder = new ProcessBuilder(
                        root.resolve("scripts/shakedown").toString(), "serve", "cases.jsonl", "--port", "0")
                .directory(shell.folder().toFile())
                .redirectError(log.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy|SHAKEDOWN_(DATABASE_URL|TOKEN)"));
        builder.environment().putAll(shell.variables());
        process = builder.start();
        String line = process.inputReader(UTF_8).readLine();
        if (line == null) {
            throw new IOException("The service did not start: " + Files.readString(log));
        }
        address = URI.create(line.substring(line.indexOf("http")));
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(address.resolve("/api/v1" + path)));
    }

    /** Starts the mock model on the cases, and gives the sweep's id. */
    String start(int concurrency, String... tasks) throws IOException, InterruptedException {
        String body = Json.write(Map.of(
                "suites",
                new String[] {"cases"},
                "models",
                new String[] {"mock"},
                "tasks",
                tasks,
                "concurrency",
                concurrency));
        return send(HttpRequest.newBuilder(address.resolve("/api/v1/sweeps"))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .path("id")
                .asString();
    }

    /** It watches the log, since asking the service would be load of its own. */
    JsonNode awaitPasses(String sweep) throws IOException, InterruptedException {
        while (process.isAlive() && !Files.readString(log).matches("(?s).*weep " + sweep + "(: [a-z]| broke).*")) {
            Thread.sleep(100);
        }
        JsonNode ended = get("/sweeps/" + sweep);
        if (ended.at("/counts/passed").asLong() != ended.path("trials").asLong()) {
            throw new IOException("Not every trial passed: " + ended);
        }
        return ended;
    }

    @Override
    public void close() {
        http.shutdownNow();
        process.destroy();
        process.onExit().join();
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new IOException(response.uri() + " answered " + response.body());
        }
        return Json.MAPPER.readTree(response.body());
    }
}
