package dev.shakedown.agents;

import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One version of an agent, from its makers' package. It is installed among the tools, where it appears whole or not at
 * all, so several processes may install it at once. No script of any package is run.
 */
final class AgentPackage implements AgentFiles {
    static final String INSIDE = "/opt/shakedown-agent";

    private static final Logger LOG = LoggerFactory.getLogger(AgentPackage.class);
    private static final Duration STEP_LIMIT = Duration.ofMinutes(20);
    private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

    /** The processor, as npm and as Rust name it. */
    static final Map<String, String> PLATFORM =
            Map.of("arch", ARM ? "arm64" : "x64", "machine", ARM ? "aarch64" : "x86_64");

    private final String name;
    private final String version;
    private final InputNode recipe;
    private final HostMachine host;
    private final ReentrantLock lock = new ReentrantLock();

    /** @param recipe the profile's {@code install} */
    AgentPackage(String name, String version, InputNode recipe, HostMachine host) {
        this.name = name;
        this.version = version;
        this.recipe = recipe;
        this.host = host;
    }

    @Override
    public Installed install() throws InterruptedException {
        Path folder =
                host.tools().resolve("agents").resolve(name + "-" + version).toAbsolutePath();
        lock.lockInterruptibly();
        try {
            if (!Files.isDirectory(folder)) {
                LOG.warn("installing {} {} in {}, which takes a few minutes once", name, version, folder);
                ReadableFolder.make(folder, this::fill);
            }
        } catch (IOException e) {
            throw new UserError("Cannot install " + name + " in " + folder + ": " + TextFiles.explain(e), e);
        } finally {
            lock.unlock();
        }
        return new Installed(List.of(new HostMount(folder, INSIDE)), version);
    }

    /** An interpreter comes with the agent, since an image may have none. */
    private void fill(Path folder) throws IOException, InterruptedException {
        Path runtime = folder.resolve("runtime");
        List<String> interpreter = recipe.get("conda").texts();
        if (!interpreter.isEmpty()) {
            List<String> line = new ArrayList<>(List.of(
                    program("micromamba"),
                    "create",
                    "--yes",
                    "--quiet",
                    "--always-copy",
                    "--prefix",
                    runtime.toString(),
                    "--override-channels",
                    "--channel",
                    "conda-forge"));
            line.addAll(interpreter);
            run(line, folder);
        }
        if (recipe.get("npm").isPresent()) {
            run(
                    List.of(
                            interpreter.isEmpty()
                                    ? program("npm")
                                    : runtime.resolve("bin/npm").toString(),
                            "install",
                            "--prefix",
                            folder.toString(),
                            "--no-save",
                            "--ignore-scripts",
                            "--no-audit",
                            "--no-fund",
                            "--loglevel=error",
                            pinned("npm")),
                    folder);
        } else {
            run(
                    List.of(
                            runtime.resolve("bin/python").toString(),
                            "-s",
                            "-m",
                            "pip",
                            "install",
                            "--quiet",
                            "--only-binary=:all:",
                            pinned("pip")),
                    folder);
        }
    }

    private String pinned(String registry) {
        Map<String, String> values = new HashMap<>(PLATFORM);
        values.put("version", version);
        return Placeholders.fill(recipe.get(registry).text().orElseThrow(), values);
    }

    private String program(String wanted) {
        return host.program(wanted)
                .map(Path::toString)
                .orElseThrow(() -> new UserError(
                        "The agent " + name + " is installed with " + wanted + ", which is not on PATH."));
    }

    /** The user's variables say where the registries are. */
    private void run(List<String> line, Path folder) throws IOException, InterruptedException {
        HostCommand.Result result = new HostCommand(line, folder, host.variables())
                .with(Map.of(
                        "PATH",
                        folder.resolve("runtime/bin")
                                + File.pathSeparator
                                + host.variable("PATH").orElse("")))
                .run(STEP_LIMIT);
        if (result.exitCode() != 0) {
            throw new UserError("Cannot install " + name + " " + version + ": "
                    + Texts.abridge(result.text().strip(), 1_500));
        }
    }
}
