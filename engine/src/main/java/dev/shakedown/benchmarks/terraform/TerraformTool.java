package dev.shakedown.benchmarks.terraform;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxCommand;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tool and its providers, shared by all tasks. Nothing is looked for until it is needed. */
public final class TerraformTool {
    /** What the tool and git write by themselves, and plans under their usual names. */
    private static final Pattern LEFT_BY_TOOL = Pattern.compile(
            "(?s)(.*/)?(\\.(terraform|git)/.*|\\.terraform\\..*|[^/]*\\.tfstate(\\.[^/]*)?|[^/]*tfplan[^/]*)");

    private final HostMachine host;
    private final Sandbox sandbox;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<List<TerraformProvider>, ProviderMirror> mirrors = new HashMap<>();
    private @Nullable TerraformExecutable executable;
    private @Nullable SandboxMount program;

    /** All that a trial needs to run the tool. */
    record Installation(
            TerraformExecutable executable,
            SandboxMount program,
            @Nullable ProviderMirror mirror,
            @Nullable ToolWrapper wrapper) {
        Installation(TerraformExecutable executable, SandboxMount program, @Nullable ProviderMirror mirror) {
            this(executable, program, mirror, null);
        }

        /** The same, with the wrapper's script as its program. */
        Installation wrappedIn(ToolWrapper outer) {
            List<HostMount> mounts = new ArrayList<>(outer.mounts());
            mounts.add(new HostMount(program.source(), ToolWrapper.TOOL));
            return new Installation(
                    executable,
                    SandboxMount.readOnly(outer.script(), program.target()),
                    mirror,
                    new ToolWrapper(outer.script(), outer.provider(), mounts, outer.variables()));
        }

        /** What the program needs beside itself. */
        List<HostMount> mounts() {
            return wrapper == null ? List.of() : wrapper.mounts();
        }

        Map<String, String> variables() {
            Map<String, String> variables = new HashMap<>(TerraformCommands.VARIABLES);
            variables.putAll(wrapper == null ? Map.of() : wrapper.variables());
            return variables;
        }

        List<TerraformProvider> providers() {
            return Stream.concat(
                            Stream.ofNullable(wrapper).map(ToolWrapper::provider),
                            Stream.ofNullable(mirror).flatMap(found -> found.providers().stream()))
                    .toList();
        }

        /** Files for an agent, with the tool and its providers to check them. */
        Agent.Folder folderOf(FileTree files) {
            List<HostMount> tools = new ArrayList<>(
                    List.of(new HostMount(program.source(), Agent.Folder.PROGRAMS + "/" + executable.command())));
            tools.addAll(mounts());
            Map<String, String> variables = variables();
            if (mirror != null) {
                tools.add(new HostMount(mirror.folder(), "/opt/providers"));
                variables.put("TF_CLI_ARGS_init", "-plugin-dir=/opt/providers");
            }
            return new Agent.Folder(
                    files, tools, variables, LEFT_BY_TOOL.asMatchPredicate().negate());
        }

        Map<String, String> versions() {
            Map<String, String> versions = new TreeMap<>(Map.of(executable.command(), executable.version()));
            providers().forEach(provider -> versions.put(provider.source(), provider.version()));
            return versions;
        }
    }

    public TerraformTool(HostMachine host, Sandbox sandbox) {
        this.host = host;
        this.sandbox = sandbox;
    }

    /** @param options the task's {@code environment} */
    public Environment environment(InputNode options) {
        return environment(options, TerraformPlatform.NONE);
    }

    public Environment environment(InputNode options, TerraformPlatform platform) {
        return new TerraformEnvironment(this, sandbox, TerraformOptions.read(options, platform), platform);
    }

    /**
     * The tool and the platform's providers, for a shell.
     *
     * @throws UserError if any of them cannot be had
     */
    public Agent.Folder toolsFor(TerraformPlatform platform) throws InterruptedException {
        return installation(platform.providers(), platform).folderOf(FileTree.EMPTY);
    }

    Installation installation(List<TerraformProvider> providers, TerraformPlatform platform)
            throws InterruptedException {
        Installation plain = installation(providers);
        return platform.wrapper().map(plain::wrappedIn).orElse(plain);
    }

    /** The program that trials will use. Empty if there is none that works; {@link #problem} then says why. */
    public Optional<TerraformExecutable> tool() {
        return problem().isEmpty() ? Optional.ofNullable(executable) : Optional.empty();
    }

    /** Why there is no working program, and how to fix that. */
    public Optional<String> problem() {
        lock.lock();
        try {
            executable();
            return Optional.empty();
        } catch (UserError e) {
            return Optional.ofNullable(e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("the search for tofu or terraform was interrupted");
        } finally {
            lock.unlock();
        }
    }

    /** @throws UserError if the sandbox, the tool or a provider cannot be had */
    Installation installation(List<TerraformProvider> providers) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            TerraformExecutable tool = executable();
            if (program == null) {
                sandbox.require();
                program = tryInSandbox(tool);
            }
            if (!providers.isEmpty() && !mirrors.containsKey(providers)) {
                mirrors.put(providers, ProviderMirror.of(host, tool, providers));
            }
            return new Installation(tool, program, mirrors.get(providers));
        } finally {
            lock.unlock();
        }
    }

    private TerraformExecutable executable() throws InterruptedException {
        if (executable == null) {
            executable = TerraformExecutable.find(host);
        }
        return executable;
    }

    private SandboxMount tryInSandbox(TerraformExecutable tool) throws InterruptedException {
        SandboxMount mount = SandboxMount.readOnly(runnableByAll(tool), "/opt/" + tool.command());
        MachineSession.Output output = sandbox.probe(new SandboxCommand(
                List.of(sandbox.locate(mount), "version"),
                TerraformCommands.VARIABLES,
                List.of(mount),
                null,
                "",
                Duration.ofMinutes(1)));
        if (output.exitCode() != 0) {
            throw new UserError(tool.path() + " does not run in the sandbox: "
                    + Texts.abridge(output.stderr().strip(), 300)
                    + "\nIf it is a wrapper or a version manager's shim, set SHAKEDOWN_TERRAFORM to the real program.");
        }
        return mount;
    }

    /** Under root, commands run as another user, who needs a copy of a program that only its owner may run. */
    private Path runnableByAll(TerraformExecutable tool) {
        try {
            if (!host.isRoot()
                    || Files.getPosixFilePermissions(tool.path()).contains(PosixFilePermission.OTHERS_EXECUTE)) {
                return tool.path();
            }
            Path folder = Files.createDirectories(host.home().resolve("programs"));
            Path copy = folder.resolve(tool.command() + "-" + tool.version());
            if (!Files.exists(copy)) {
                Path draft = Files.createTempFile(folder, "draft-", "");
                ProviderMirror.copyReadableByAll(tool.path(), draft);
                Files.move(draft, copy, StandardCopyOption.ATOMIC_MOVE);
            }
            return copy;
        } catch (IOException e) {
            throw new UserError("Cannot copy " + tool.path() + " to " + host.home() + ": " + TextFiles.explain(e), e);
        }
    }
}
