package dev.shakedown.benchmarks.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A working folder and its state, to which one version of the code after another is applied. */
final class TerraformDeployment {
    private static final String LOCK_FILE = ".terraform.lock.hcl";
    private static final Pattern LOADED_VARIABLES = Pattern.compile("(terraform|[^/]*\\.auto)\\.tfvars(\\.json)?");

    private final TerraformCommands commands;
    private final SandboxFolder work;
    private TerraformState state;
    private FileTree lock = FileTree.EMPTY;
    private Set<String> written = Set.of();

    TerraformDeployment(TerraformCommands commands, SandboxFolder work, TerraformState state) {
        this.commands = commands;
        this.work = work;
        this.state = state;
    }

    TerraformState state() {
        return state;
    }

    SandboxFolder work() {
        return work;
    }

    TerraformCommands commands() {
        return commands;
    }

    TerraformTool.Installation installation() {
        return commands.installation();
    }

    /** A deployment of the same initialised code in another folder, from a state and a copy of these files or from nothing. */
    TerraformDeployment branch(SandboxFolder folder, @Nullable TerraformState start) {
        folder.clear();
        if (start != null) {
            work.copyTo(folder);
        }
        TerraformDeployment branch =
                new TerraformDeployment(commands, folder, start == null ? TerraformState.EMPTY : start);
        branch.lock = lock;
        return branch;
    }

    /**
     * Applies a task's own code, with as few commands as will do.
     *
     * @return the errors, or "" if there are none
     */
    String applyDirectly(TerraformFiles code, @Nullable Object inputs) throws InterruptedException {
        TerraformRun run = new TerraformRun((name, log) -> {});
        if (initIfNeeded(code, run)) {
            writeCode(code);
            commands.setStateAndInputs(state, inputs);
            run.runStep("apply", () -> commands.applyDirectly(work));
            takeState();
        }
        return run.error();
    }

    boolean initAndValidate(TerraformFiles code, TerraformRun run) throws InterruptedException {
        if (!init(code, run)) {
            return false;
        }
        run.recordStage(TerraformStage.INIT);
        if (!run.runStep("validate", () -> commands.validate(work))) {
            return false;
        }
        run.recordStage(TerraformStage.VALIDATE);
        return true;
    }

    /** Plans code that has been initialised. */
    boolean plan(TerraformFiles code, @Nullable Object inputs, TerraformRun run) throws InterruptedException {
        writeCode(code);
        commands.setStateAndInputs(state, inputs);
        if (!run.runStep("plan", () -> commands.plan(work))) {
            return false;
        }
        MachineSession.Output shown = commands.show(work);
        if (shown.exitCode() != 0) {
            return run.runStep("show", () -> shown);
        }
        run.planned(TerraformJson.parse(shown.stdout())
                .orElseThrow(() -> new TrialFault(
                        FailureCause.RESOURCE_LIMIT,
                        "the plan holds a value that is too large or too deeply nested to read")));
        return true;
    }

    /** Applies the plan that the run has just made. The state is kept even if that fails. */
    void apply(TerraformFiles code, @Nullable Object inputs, TerraformRun run) throws InterruptedException {
        JsonNode plan = requireNonNull(run.plan());
        TerraformState before = state;
        // The plan holds every variable's value. OpenTofu reads these files again, and objects where an input overrode
        // one.
        work.retain(path -> !LOADED_VARIABLES.matcher(path).matches());
        boolean clean = run.runStep("apply", () -> commands.apply(work));
        takeState();
        if (code.hasProvisioners() || PlanConfiguration.hasProvisioners(plan)) {
            Optional<String> tampering = findTampering(plan, before, clean, code, inputs);
            if (tampering.isPresent()) {
                state = before;
                throw new TrialFault(
                        FailureCause.FORBIDDEN_ACTION,
                        "the state was tampered with: " + Texts.abridge(tampering.get(), 200)
                                + " is not what was planned");
            }
        }
        if (clean) {
            run.recordStage(TerraformStage.APPLY);
        }
    }

    /** Writes the code afresh. Files that an apply made stay, unless the tool would read them or they are links. */
    void writeCode(TerraformFiles code) {
        Set<String> stale = written;
        work.retain(path -> !stale.contains(path) && !ForbiddenCode.isReadByTool(path));
        work.write(code.files().with(lock));
        written = code.files().entries().keySet();
    }

    private Optional<String> findTampering(
            JsonNode plan, TerraformState before, boolean clean, TerraformFiles code, @Nullable Object inputs)
            throws InterruptedException {
        StateAudit audit = new StateAudit(plan, state);
        Optional<String> tampering = audit.againstPlan(before, clean);
        if (tampering.isPresent() || !clean) {
            return tampering;
        }
        TerraformRun next = new TerraformRun((name, log) -> {});
        return plan(code.withoutIgnoreChanges(), inputs, next)
                ? audit.againstNextPlan(requireNonNull(next.plan()))
                : Optional.empty();
    }

    private boolean initIfNeeded(TerraformFiles code, TerraformRun run) throws InterruptedException {
        return (installation().mirror() == null && !code.callsModules()) || init(code, run);
    }

    private boolean init(TerraformFiles code, TerraformRun run) throws InterruptedException {
        lock = FileTree.EMPTY;
        writeCode(code);
        boolean passed = run.runStep("init", () -> commands.init(work));
        lock = work.read(LOCK_FILE)
                .map(bytes -> FileTree.ofText(Map.of(LOCK_FILE, new String(bytes, UTF_8))))
                .orElse(FileTree.EMPTY);
        return passed;
    }

    private void takeState() {
        state = commands.takeState()
                .orElseThrow(() -> new TrialFault(
                        FailureCause.FORBIDDEN_ACTION, "the apply left a state file that cannot be read"));
    }
}
