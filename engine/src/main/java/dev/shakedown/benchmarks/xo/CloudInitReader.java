package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Has cloud-init's own schema and parsers read what a VM was given, in the sandbox.
 *
 * @param packages the folder with cloud-init and the Python packages that it imports
 */
record CloudInitReader(Path packages) {
    private static final String SCRIPT = "read-cloud-init.py";

    static CloudInitReader on(HostMachine host) {
        return new CloudInitReader(host.tools().resolve("cloud-init"));
    }

    Optional<String> skipReason() {
        return Files.isDirectory(packages.resolve("cloudinit"))
                ? Optional.empty()
                : Optional.of("cloud-init is not installed; scripts/setup --validators unpacks it where there is apt");
    }

    /** @param vm as checks see it */
    JsonNode read(ScratchFolder scratch, JsonNode vm) throws InterruptedException {
        SandboxMount mount = SandboxMount.readOnly(packages, "/opt/cloud-init");
        scratch.folder("cloud-init").write(FileTree.ofText(Map.of(SCRIPT, JarResources.text(getClass(), SCRIPT))));
        MachineSession.Output output = scratch.run(
                scratch.folder("cloud-init"),
                scratch.script(
                        "exec /usr/bin/python3 -B " + SCRIPT,
                        Map.of("PYTHONPATH", scratch.locate(mount)),
                        List.of(mount),
                        null,
                        Json.write(vm),
                        Duration.ofMinutes(2)));
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "cloud-init in " + packages + " does not run: "
                            + Texts.abridge(output.stderr().strip(), 1000));
        }
        return RpcJson.tree(Json.readObject(output.stdout()));
    }
}
