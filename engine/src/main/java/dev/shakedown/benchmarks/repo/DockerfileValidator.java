package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
        return Map.of(
                PACKAGE,
                node().ask("--print", "require(process.argv[1]).version", modules() + "/" + PACKAGE + "/package.json"));
    }

    @Override
    public Report examine(ScratchFolder scratch, FileTree files) throws InterruptedException {
        List<String> arguments = List.of("--eval", JarResources.text(getClass(), "dockerfiles.cjs"), modules());
        MachineSession.Output output = node().run(
                        scratch,
                        scratch.folder("work"),
                        arguments,
                        Json.write(RepositoryListing.matching(files, FILE)));
        return output.exitCode() == 0
                ? Report.valid(Json.readObject(output.stdout()))
                : Report.invalid(output.stderr());
    }

    private SandboxMount packages() {
        return SandboxMount.readOnly(host.tools().resolve(PACKAGE).resolve("node_modules"), "/opt/node_modules");
    }

    private String modules() {
        return sandbox.locate(packages());
    }

    private HostProgram node() {
        String installAdvice = "With Node.js installed, run scripts/setup --validators, or: npm install --prefix "
                + host.tools().resolve(PACKAGE) + " " + PACKAGE;
        if (!Files.isDirectory(packages().source().resolve(PACKAGE))) {
            throw new UserError(PACKAGE + " is not installed. " + installAdvice);
        }
        // Debian keeps parts of Node.js outside the program.
        Stream<SandboxMount> shared = Stream.of(Path.of("/usr/share/nodejs"))
                .filter(Files::isDirectory)
                .map(folder -> SandboxMount.readOnly(folder, folder.toString()));
        return HostProgram.find(sandbox, "node", host.program("node").stream(), installAdvice)
                .with(Stream.concat(Stream.of(packages()), shared).toList());
    }
}
