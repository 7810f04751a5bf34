package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.app.Installation;
import dev.shakedown.app.PluginList;
import dev.shakedown.app.Plugins;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.util.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Runs the real command line in a folder of its own, on a database of its own. */
public final class TestingCli {
    public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    public static final Plugins PLUGINS = new Installation(CHECKOUT).unconfiguredPlugins();

    public final Path folder;
    public final Map<String, String> environment = new HashMap<>();

    /** What is typed at a terminal. Null when there is none. */
    public String typed;

    /** For commands that run in this process. */
    public Function<PluginContext, List<Plugin>> plugins = PluginList::all;

    private volatile InterruptRouter interrupts = new InterruptRouter();

    public record Result(int code, String out, String err) {
        public Result expect(int expected) {
            assertThat(code).as("exit code, after:%n%s%n%s", out, err).isEqualTo(expected);
            return this;
        }
    }

    public TestingCli(Path folder) {
        this.folder = folder;
        for (String name : List.of("PATH", "HOME", "SHAKEDOWN_TOOLS", "XDG_CACHE_HOME")) {
            environment.put(name, System.getenv().getOrDefault(name, ""));
        }
        environment.put("XDG_CONFIG_HOME", folder.resolve("personal").toString());
        // Never the machine's own daemon.
        environment.put("INCUS_DIR", folder.resolve("no-incus").toString());
        environment.put("DOCKER_HOST", "unix://" + folder.resolve("no-docker"));
        environment.put("SHAKEDOWN_HOME", folder.resolve("home").toString());
        environment.put("SHAKEDOWN_DATABASE_URL", TestingDatabase.newUrl());
    }

    public Path write(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.writeString(folder.resolve(path), text);
    }

    /** @param line arguments, split at spaces */
    public Result run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        interrupts = new InterruptRouter();
        int code = ShakedownCli.run(
                new Invocation(
                        environment,
                        folder,
                        new Installation(CHECKOUT, plugins),
                        new PrintWriter(out),
                        new PrintWriter(err),
                        typed != null,
                        typed == null ? null : new BufferedReader(new StringReader(typed)),
                        interrupts),
                line.isEmpty() ? new String[0] : line.split(" ", -1));
        return new Result(code, out.toString(), err.toString());
    }

    /** Presses Ctrl-C on the command that was started last. */
    public void interrupt() {
        interrupts.signal();
    }

    /** Starts the command as a process, which can be killed. All that it prints goes to {@link #log}. */
    public Process start(String line) throws IOException {
        return start(List.of(), line);
    }

    /** @param wrapper a command that runs its further arguments */
    public Process start(List<String> wrapper, String line) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "-Dshakedown.root=" + CHECKOUT,
                Main.class.getName()));
        command.addAll(List.of(line.split(" ", -1)));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("process.log").toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.start();
    }

    public String log() throws IOException {
        return Files.readString(folder.resolve("process.log"));
    }

    public JsonNode report() {
        return Json.MAPPER.readTree(run("report latest --format json").expect(0).out());
    }

    public JsonNode model(String name) {
        return report().path("models")
                .valueStream()
                .filter(model -> model.path("model").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public List<JsonNode> trials() {
        return run("export latest --format trials")
                .expect(0)
                .out()
                .lines()
                .map(Json.MAPPER::readTree)
                .toList();
    }
}
