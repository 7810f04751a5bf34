package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code actionlint}, on GitHub Actions workflows. */
record WorkflowValidator(HostMachine host, Sandbox sandbox) implements FileValidator {
    static final Pattern WORKFLOW = Pattern.compile("\\.github/workflows/[^/]+\\.ya?ml");

    /** Without the linters that it would call if they were installed, so that every machine gives one verdict. */
    private static final List<String> ARGUMENTS = List.of("-no-color", "-oneline", "-shellcheck=", "-pyflakes=");

    @Override
    public String name() {
        return "workflows";
    }

    @Override
    public boolean appliesTo(FileTree files) {
        return !RepositoryListing.matching(files, WORKFLOW).isEmpty();
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        return Map.of("actionlint", program().ask("-version"));
    }

    @Override
    public Agent.Folder equip(Agent.Folder folder) {
        return program().addTo(folder);
    }

    @Override
    public Report examine(ScratchFolder scratch, FileTree files) throws InterruptedException {
        SandboxFolder work = scratch.folder("work");
        // It knows a project by this folder, and checks calls between workflows only within a project.
        work.write(files.with(FileTree.ofText(Map.of(".git/HEAD", ""))));
        MachineSession.Output output = program().run(scratch, work, ARGUMENTS, "");
        if (output.exitCode() != 0) {
            return Report.invalid(
                    (output.stdout() + output.stderr()).lines().sorted().collect(Collectors.joining("\n")));
        }
        Map<String, Object> workflows = new TreeMap<>();
        RepositoryListing.matching(files, WORKFLOW)
                .forEach((path, text) -> YamlReader.parse(path, text, new InputProblems())
                        .ifPresent(workflow -> workflows.put(path, WorkflowNormalizer.describe(workflow))));
        return Report.valid(workflows);
    }

    private HostProgram program() {
        return HostProgram.find(
                sandbox, "actionlint", host.program("actionlint").stream(), FileValidators.installAdvice("actionlint"));
    }
}
