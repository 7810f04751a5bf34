package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxCommand;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A single-file program of the host, as the sandbox runs it. */
record HostProgram(Sandbox sandbox, SandboxMount mount, List<SandboxMount> extras) {
    /** Threads count against the cap on processes, whatever the size of the machine. */
    private static final Map<String, String> VARIABLES = Map.of("GOMAXPROCS", "2");

    /**
     * @param candidates the first that is there is taken
     * @throws UserError if none is
     */
    static HostProgram find(Sandbox sandbox, String name, Stream<Path> candidates, String installAdvice) {
        Path path = candidates
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new UserError(name + " is not installed. " + installAdvice));
        try {
            return new HostProgram(sandbox, SandboxMount.readOnly(path.toRealPath(), "/opt/" + name), List.of());
        } catch (IOException e) {
            throw new UserError("cannot read " + path + ": " + TextFiles.explain(e), e);
        }
    }

    Agent.Folder addTo(Agent.Folder folder) {
        HostMount program = new HostMount(
                mount.source(),
                Agent.Folder.PROGRAMS + "/" + Path.of(mount.target()).getFileName());
        return folder.with(new Agent.Folder(folder.files(), List.of(program), VARIABLES, path -> true));
    }

    HostProgram with(List<SandboxMount> mounts) {
        return new HostProgram(sandbox, mount, mounts);
    }

    /**
     * The first line that it prints.
     *
     * @throws UserError if it does not run in the sandbox
     */
    String ask(String... arguments) throws InterruptedException {
        sandbox.require();
        MachineSession.Output output = sandbox.probe(command(List.of(arguments), ""));
        if (output.exitCode() != 0) {
            throw new UserError(mount.source() + " does not run in the sandbox: "
                    + Texts.abridge(output.stderr().strip(), 300)
                    + "\nIf it is a wrapper or a version manager's shim, put the real program first on PATH.");
        }
        return output.stdout().lines().findFirst().orElse("").strip();
    }

    MachineSession.Output run(ScratchFolder scratch, SandboxFolder work, List<String> arguments, String input)
            throws InterruptedException {
        return scratch.run(work, command(arguments, input));
    }

    private SandboxCommand command(List<String> arguments, String input) {
        return new SandboxCommand(
                Stream.concat(Stream.of(sandbox.locate(mount)), arguments.stream())
                        .toList(),
                VARIABLES,
                Stream.concat(Stream.of(mount), extras.stream()).toList(),
                null,
                input,
                FileValidator.TIME_LIMIT);
    }
}
