package dev.shakedown.benchmarks.terraform;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Validates code whose cloud is out of reach, and describes it by an {@link OfflinePlan}. */
public record OfflineValidation(TerraformTool terraform, List<TerraformProvider> providers) {
    private static final Result VALID = new Result(true, "", Map.of());

    /** @param errors empty if the code is valid */
    public record Result(boolean initialised, String errors, Map<String, Object> outline) {}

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

    /** Files for an agent, with the tool and its providers to check them. */
    public Agent.Folder folderOf(FileTree files) throws InterruptedException {
        return terraform.installation(providers).folderOf(files);
    }

    /** @param root the root module's folder within the files, or "" */
    public Result validate(ScratchFolder scratch, FileTree files, String root, Duration timeLimit)
            throws InterruptedException {
        TerraformCommands commands = commands(scratch, files, root, timeLimit);
        MachineSession.Output init = commands.init(scratch.folder("work"));
        return init.exitCode() == 0 ? validate(scratch, commands) : refused(init);
    }

    /**
     * As {@link #validate}, with the {@link ConfigurationOutline} of valid code.
     *
     * @param state the text of the prior state, or ""
     */
    public Result describe(
            ScratchFolder scratch, FileTree files, String root, String state, PlanSettings settings, Duration timeLimit)
            throws InterruptedException {
        TerraformCommands commands = commands(scratch, files, root, timeLimit);
        MachineSession.Output init = commands.init(scratch.folder("work"));
        if (init.exitCode() != 0) {
            return refused(init);
        }
        OfflinePlan plan = new OfflinePlan(scratch, commands, files, root, timeLimit);
        Result valid = plan.validates() ? VALID : validate(scratch, commands);
        if (!valid.errors().isEmpty()) {
            return valid;
        }
        Map<String, Object> outline = plan.outline(state, settings);
        boolean unproven = plan.validates() && !ConfigurationOutline.isPlanned(outline);
        return new Result(true, unproven ? validate(scratch, commands).errors() : "", outline);
    }

    private TerraformCommands commands(ScratchFolder scratch, FileTree files, String root, Duration timeLimit)
            throws InterruptedException {
        SandboxFolder work = scratch.folder("work");
        work.write(files);
        // A lock file has the hashes of a registry's builds, which a mirror's need not match.
        work.retain(path -> !path.endsWith(".terraform.lock.hcl"));
        TerraformCommands commands = new TerraformCommands(scratch, terraform.installation(providers), null, timeLimit);
        commands.changeFolder(root);
        commands.useProviderLaunchers();
        return commands;
    }

    private static Result validate(ScratchFolder scratch, TerraformCommands commands) throws InterruptedException {
        MachineSession.Output validate = commands.validate(scratch.folder("work"));
        return validate.exitCode() == 0 ? VALID : new Result(true, TerraformDiagnostics.errors(validate), Map.of());
    }

    private static Result refused(MachineSession.Output init) {
        return new Result(false, TerraformDiagnostics.errors(init), Map.of());
    }
}
