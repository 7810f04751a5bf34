package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Node.js in the sandbox, with packages from npm.
 *
 * @param folder of the tools folder, into which scripts/setup installs them
 * @param name of the package that needs the others
 */
record NodePackages(HostMachine host, Sandbox sandbox, String folder, String name) {
    String version() throws InterruptedException {
        return node().ask("--print", "require(process.argv[1]).version", modules() + "/" + name + "/package.json");
    }

    /** Where a program in the sandbox finds them. */
    String modules() {
        return sandbox.locate(mount());
    }

    /** @throws UserError if Node.js or the package is missing */
    HostProgram node() {
        String installAdvice = "With Node.js installed, run scripts/setup --validators.";
        if (!Files.isDirectory(mount().source().resolve(name))) {
            throw new UserError(name + " is not installed. " + installAdvice);
        }
        // Debian keeps parts of Node.js outside the program.
        Stream<SandboxMount> shared = Stream.of(Path.of("/usr/share/nodejs"))
                .filter(Files::isDirectory)
                .map(path -> SandboxMount.readOnly(path, path.toString()));
        return HostProgram.find(sandbox, "node", host.program("node").stream(), installAdvice)
                .with(Stream.concat(Stream.of(mount()), shared).toList());
    }

    private SandboxMount mount() {
        return SandboxMount.readOnly(host.tools().resolve(folder).resolve("node_modules"), "/opt/node_modules");
    }
}
