package dev.shakedown.benchmarks.dataops.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A running command of the user's own choice. It runs on the host, and ends with the trial or with the engine. */
final class AgentProcess implements AutoCloseable {
    private static final String WATCHDOG = JarResources.text(AgentProcess.class, "watchdog.sh");
    /** These say where programs and files are, and hold no secret. */
    private static final Pattern INHERITED = Pattern.compile(
            "PATH|HOME|USER|LOGNAME|LANG|LC_[A-Z]+|TZ|TMPDIR|XDG_[A-Z]+_(HOME|DIRS?)|JAVA_HOME|SHAKEDOWN_(HOME|TOOLS)");

    private static final int LONGEST_LOG = 16_000;

    /** The watchdog script kills the agent well before this. */
    private static final Duration STOP_TIME = Duration.ofMinutes(1);

    private final Process process;
    private final Path log;

    private AgentProcess(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** @throws UserError if the command cannot be started on this machine */
    static void require(AgentSettings agent, HostMachine host) {
        for (String name : List.of("setsid", agent.command().getFirst())) {
            if (locate(name, host).isEmpty()) {
                throw new UserError("the agent '" + agent.name() + "' needs the program " + name
                        + ", which is not there or is not executable");
            }
        }
    }

    /**
     * @param values fill the command's placeholders, and are in its environment as {@code AGENT_NAME}
     * @param gateway the variables of the model gateway, if it has one
     */
    static AgentProcess start(
            AgentSettings agent, Map<String, String> values, Map<String, String> gateway, HostMachine host, Path log) {
        List<String> command = agent.command();
        List<String> line =
                new ArrayList<>(List.of(locate("setsid", host).orElse("setsid"), "/bin/sh", "-c", WATCHDOG, "agent"));
        line.add(locate(command.getFirst(), host).orElse(command.getFirst()));
        command.stream().skip(1).forEach(word -> line.add(Placeholders.fill(word, values)));
        Map<String, String> environment = new HashMap<>(host.variables());
        environment
                .keySet()
                .removeIf(name -> !INHERITED.matcher(name).matches()
                        && !agent.passedVariables().contains(name));
        environment.putAll(gateway);
        values.forEach((name, value) -> environment.put("AGENT_" + name.toUpperCase(Locale.ROOT), value));
        try {
            Files.deleteIfExists(log);
            return new AgentProcess(new HostCommand(line, host.workingFolder(), environment).start(log), log);
        } catch (IOException e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, "the agent did not start: " + e.getMessage());
        }
    }

    boolean endsWithin(Duration time) throws InterruptedException {
        return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The end of what it has printed. */
    String log() {
        try (InputStream stream = Files.newInputStream(log)) {
            stream.skipNBytes(Math.max(0, Files.size(log) - LONGEST_LOG));
            return new String(stream.readNBytes(LONGEST_LOG), UTF_8);
        } catch (IOException e) {
            return "its log cannot be read: " + TextFiles.explain(e);
        }
    }

    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException ignored) {
            // It has ended by itself.
        }
        if (process.onExit()
                .completeOnTimeout(process, STOP_TIME.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private static Optional<String> locate(String program, HostMachine host) {
        Optional<Path> file = program.contains("/")
                ? Optional.of(host.workingFolder().resolve(program))
                        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                : host.program(program);
        return file.map(Path::toString);
    }
}
