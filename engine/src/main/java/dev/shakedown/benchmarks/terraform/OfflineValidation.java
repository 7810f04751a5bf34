package dev.shakedown.benchmarks.terraform;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** {@code init} and {@code validate} alone, for code that cannot be planned because its cloud is out of reach. */
public record OfflineValidation(TerraformTool terraform, List<TerraformProvider> providers) {
    /** @param errors empty if the code is valid */
    public record Result(boolean initialised, String errors) {}

    /** @param providers a task's setting, from names to sources and versions */
    public static OfflineValidation read(TerraformTool terraform, InputNode providers) {
        return new OfflineValidation(terraform, TerraformOptions.providers(providers));
    }

    /** With the providers that some files declare or imply. */
    public static OfflineValidation of(TerraformTool terraform, FileTree files) {
        return new OfflineValidation(terraform, RequiredProviders.of(files));
    }

    /**
     * @return the versions of the tool and the providers, by name
     * @throws UserError if the sandbox, the tool or a provider cannot be had
     */
    public Map<String, String> prepare() throws InterruptedException {
        return terraform.installation(providers).versions();
    }

    /** @param root the root module's folder within the files, or "" */
    public Result run(ScratchFolder scratch, FileTree files, String root, Duration timeLimit)
            throws InterruptedException {
        SandboxFolder work = scratch.folder("work");
        work.write(files);
        // A lock file has the hashes of a registry's builds, which a mirror's need not match.
        work.retain(path -> !path.endsWith(".terraform.lock.hcl"));
        TerraformCommands commands = new TerraformCommands(scratch, terraform.installation(providers), null, timeLimit);
        commands.changeFolder(root);
        commands.useProviderLaunchers();
        MachineSession.Output init = commands.init(work);
        if (init.exitCode() != 0) {
            return new Result(false, TerraformDiagnostics.errors(init));
        }
        MachineSession.Output validate = commands.validate(work);
        return new Result(true, validate.exitCode() == 0 ? "" : TerraformDiagnostics.errors(validate));
    }
}
