package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The linter and the parser of Docker's editor support, {@code dockerfile-utils} and {@code dockerfile-ast}. */
record DockerfileValidator(HostMachine host, Sandbox sandbox) implements FileValidator {
    private static final Pattern FILE =
            Pattern.compile("(?!.*\\.dockerignore)(.*/)?((Docker|Container)file(\\.[^/]+)?|[^/]+\\.[Dd]ockerfile)");
    private static final String PACKAGE = "dockerfile-utils";

    @Override
    public String name() {
        return "dockerfiles";
    }

    @Override
    public boolean appliesTo(FileTree files) {
        return !RepositoryListing.matching(files, FILE).isEmpty();
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        return Map.of(PACKAGE, packages().version());
    }

    @Override
    public Report examine(ScratchFolder scratch, FileTree files) throws InterruptedException {
        List<String> arguments = List.of(
                "--eval",
                JarResources.text(getClass(), "dockerfiles.cjs"),
                packages().modules());
        MachineSession.Output output = packages()
                .node()
                .run(scratch, scratch.folder("work"), arguments, Json.write(RepositoryListing.matching(files, FILE)));
        return output.exitCode() == 0
                ? Report.valid(Json.readObject(output.stdout()))
                : Report.invalid(output.stderr());
    }

    private NodePackages packages() {
        return new NodePackages(host, sandbox, PACKAGE, PACKAGE);
    }
}
