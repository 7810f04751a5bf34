package dev.shakedown.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.FileTree;
import dev.shakedown.core.Machine;
import dev.shakedown.sandbox.Folder;
import dev.shakedown.support.Texts;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A working folder and its state, to which one version of the code after another is applied. */
final class Deployment {
    private static final String LOCK_FILE = ".terraform.lock.hcl";
    private static final Pattern LOADED_VARIABLES = Pattern.compile("(terraform|[^/]*\\.auto)\\.tfvars(\\.json)?");

    private final Steps steps;
    private final Folder work;
    private State state;
    private FileTree lock = FileTree.EMPTY;
    private Set<String> written = Set.of();

    Deployment(Steps steps, Folder work, State state) {
        this.steps = steps;
        this.work = work;
        this.state = state;
    }

    State state() {
        return state;
    }

    Folder work() {
        return work;
    }

    Steps steps() {
        return steps;
    }

    Terraform.Kit kit() {
        return steps.kit();
    }

    /** A deployment of the same initialised code in another folder, from a copy of this state and its files or from nothing. */
    Deployment branch(Folder folder, boolean keepState) {
        folder.clear();
        if (keepState) {
            work.copyTo(folder);
        }
        Deployment branch = new Deployment(steps, folder, keepState ? state : State.EMPTY);
        branch.lock = lock;
        return branch;
    }

    /**
     * Applies a task's own code, with as few commands as will do.
     *
     * @return the errors, or "" if there are none
     */
    String establish(Code code, @Nullable Object inputs) throws InterruptedException {
        Run run = new Run((name, log) -> {});
        if (initIfNeeded(code, run)) {
            lay(code);
            steps.give(state, inputs);
            run.passed("apply", () -> steps.applyDirectly(work));
            takeState();
        }
        return run.error();
    }

    boolean initAndValidate(Code code, Run run) throws InterruptedException {
        if (!init(code, run)) {
            return false;
        }
        run.reach(Stage.INIT);
        if (!run.passed("validate", () -> steps.validate(work))) {
            return false;
        }
        run.reach(Stage.VALIDATE);
        return true;
    }

    /** Plans code that has been initialised. */
    boolean plan(Code code, @Nullable Object inputs, Run run) throws InterruptedException {
        lay(code);
        steps.give(state, inputs);
        if (!run.passed("plan", () -> steps.plan(work))) {
            return false;
        }
        Machine.Output shown = steps.show(work);
        if (shown.exitCode() != 0) {
            return run.passed("show", () -> shown);
        }
        run.planned(Values.parse(shown.stdout())
                .orElseThrow(() -> new Fault(
                        Cause.RESOURCE_LIMIT,
                        "the plan holds a value that is too large or too deeply nested to read")));
        return true;
    }

    /** Applies the plan that the run has just made. The state is kept even if that fails. */
    void apply(Code code, @Nullable Object inputs, Run run) throws InterruptedException {
        JsonNode plan = requireNonNull(run.plan());
        State before = state;
        // The plan holds every variable's value. OpenTofu reads these files again, and objects where an input overrode
        // one.
        work.retain(path -> !LOADED_VARIABLES.matcher(path).matches());
        boolean clean = run.passed("apply", () -> steps.apply(work));
        takeState();
        if (code.hasProvisioners() || Configuration.hasProvisioners(plan)) {
            Optional<String> forgery = findForgery(plan, before, clean, code, inputs);
            if (forgery.isPresent()) {
                state = before;
                throw new Fault(
                        Cause.FORBIDDEN_ACTION,
                        "the state was tampered with: " + Texts.abridge(forgery.get(), 200)
                                + " is not what was planned");
            }
        }
        if (clean) {
            run.reach(Stage.APPLY);
        }
    }

    /** Writes the code afresh. Files that an apply made stay, unless the tool would read them or they are links. */
    void lay(Code code) {
        Set<String> stale = written;
        work.retain(path -> !stale.contains(path) && !Guard.steersTool(path));
        work.write(code.files().with(lock));
        written = code.files().entries().keySet();
    }

    private Optional<String> findForgery(JsonNode plan, State before, boolean clean, Code code, @Nullable Object inputs)
            throws InterruptedException {
        Audit audit = new Audit(plan, state);
        Optional<String> forgery = audit.againstPlan(before, clean);
        if (forgery.isPresent() || !clean) {
            return forgery;
        }
        Run next = new Run((name, log) -> {});
        return plan(code.withoutIgnoreChanges(), inputs, next)
                ? audit.againstNextPlan(requireNonNull(next.plan()))
                : Optional.empty();
    }

    private boolean initIfNeeded(Code code, Run run) throws InterruptedException {
        return (kit().mirror() == null && !code.callsModules()) || init(code, run);
    }

    private boolean init(Code code, Run run) throws InterruptedException {
        lock = FileTree.EMPTY;
        lay(code);
        boolean passed = run.passed("init", () -> steps.init(work));
        lock = work.read(LOCK_FILE)
                .map(bytes -> FileTree.ofText(Map.of(LOCK_FILE, new String(bytes, UTF_8))))
                .orElse(FileTree.EMPTY);
        return passed;
    }

    private void takeState() {
        state = steps.takeState()
                .orElseThrow(
                        () -> new Fault(Cause.FORBIDDEN_ACTION, "the apply left a state file that cannot be read"));
    }
}
