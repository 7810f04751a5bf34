package dev.shakedown.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.core.Failure;
import dev.shakedown.core.Fault;
import dev.shakedown.core.FileTree;
import dev.shakedown.core.Machine;
import dev.shakedown.sandbox.Command;
import dev.shakedown.sandbox.Folder;
import dev.shakedown.sandbox.Gateway;
import dev.shakedown.sandbox.Mount;
import dev.shakedown.sandbox.Scratch;
import dev.shakedown.support.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tool's commands, each in a fresh sandbox. The state, the plan and the inputs lie outside the working folder. Each is
 * mounted as a single file, which cannot be replaced, and is writable only for the step that makes it.
 */
final class Steps {
    static final Map<String, String> VARIABLES = Map.of(
            "CHECKPOINT_DISABLE", "1",
            "TF_IN_AUTOMATION", "1",
            "TF_INPUT", "0",
            "TF_CLI_CONFIG_FILE", "/dev/null",
            // Threads count against the cap on processes, whatever the size of the machine.
            "GOMAXPROCS", "2",
            // Most commands last a tenth of a second, and would spend a fifth of it collecting garbage.
            "GOGC", "400",
            "GOMEMLIMIT", "256MiB");

    private static final String STATE = "state.json";
    private static final String PLAN = "plan";
    private static final String INPUTS = "inputs.tfvars.json";

    private final Scratch scratch;
    private final Terraform.Kit kit;
    private final @Nullable Gateway gateway;
    private final Duration timeout;
    private final List<Map<String, @Nullable Object>> history = new ArrayList<>();
    private String root = "";
    private @Nullable Mount launchers;

    Steps(Scratch scratch, Terraform.Kit kit, @Nullable Gateway gateway, Duration timeout) {
        this.scratch = scratch;
        this.kit = kit;
        this.gateway = gateway;
        this.timeout = timeout;
    }

    Terraform.Kit kit() {
        return kit;
    }

    /** Runs later steps in a folder below the working one. */
    void enter(String folder) {
        root = folder;
    }

    /** Has later steps install {@link Mirror#launchers} in place of the providers. */
    void launchProviders() {
        Mirror mirror = kit.mirror();
        if (mirror != null) {
            Folder folder = scratch.folder("launchers");
            folder.write(mirror.launchers(scratch.locate(plugins())));
            launchers = Mount.readOnly(folder.path(), "/opt/launchers");
        }
    }

    /** The commands that have run since this was last asked. They hold timings, so no model may see them. */
    List<Map<String, @Nullable Object>> takeHistory() {
        List<Map<String, @Nullable Object>> taken = List.copyOf(history);
        history.clear();
        return taken;
    }

    /** Sets what the next plan and apply start from. */
    void give(State state, @Nullable Object inputs) {
        scratch.temporary().clear();
        given().write(FileTree.ofText(Map.of(STATE, state.text(), PLAN, "", INPUTS, Json.write(inputs))));
    }

    /** Empty if the last apply left something that is not a state. */
    Optional<State> takeState() {
        return given().read(STATE).flatMap(bytes -> State.parse(new String(bytes, UTF_8)));
    }

    Machine.Output init(Folder work) throws InterruptedException {
        scratch.folder("data").clear();
        Mount source = launchers == null ? plugins() : launchers;
        return run(work, List.of(), "init", "-no-color", "-backend=false", "-plugin-dir=" + scratch.locate(source));
    }

    Machine.Output validate(Folder work) throws InterruptedException {
        return run(work, List.of(), "validate", "-json");
    }

    Machine.Output plan(Folder work) throws InterruptedException {
        Mount state = file(STATE, false);
        Mount inputs = file(INPUTS, false);
        Mount plan = file(PLAN, true);
        return run(
                work,
                List.of(state, inputs, plan),
                "plan",
                "-json",
                "-lock=false",
                flag("state", state),
                flag("var-file", inputs),
                flag("out", plan));
    }

    Machine.Output show(Folder work) throws InterruptedException {
        Mount plan = file(PLAN, false);
        return run(work, List.of(plan), "show", "-json", "-no-color", scratch.locate(plan));
    }

    Machine.Output apply(Folder work) throws InterruptedException {
        Mount state = file(STATE, true);
        Mount plan = file(PLAN, false);
        return run(
                work,
                List.of(state, plan),
                "apply",
                "-json",
                "-lock=false",
                "-backup=-",
                flag("state", state),
                scratch.locate(plan));
    }

    /** Plans and applies in one command, where the plan is of no interest. */
    Machine.Output applyDirectly(Folder work) throws InterruptedException {
        Mount state = file(STATE, true);
        Mount inputs = file(INPUTS, false);
        return run(
                work,
                List.of(state, inputs),
                "apply",
                "-json",
                "-lock=false",
                "-backup=-",
                "-auto-approve",
                flag("state", state),
                flag("var-file", inputs));
    }

    private Machine.Output run(Folder work, List<Mount> files, String step, String... arguments)
            throws InterruptedException {
        Mount data = new Mount(scratch.folder("data").path(), "/run/data", step.equals("init"));
        List<Mount> mounts = new ArrayList<>(files);
        mounts.addAll(List.of(kit.program(), data));
        if (step.equals("init") || kit.mirror() != null) {
            mounts.add(plugins());
        }
        if (launchers != null) {
            mounts.add(launchers);
        }
        List<String> line = new ArrayList<>(List.of(scratch.locate(kit.program()), step));
        line.addAll(List.of(arguments));
        if (!root.isEmpty()) {
            line.add(1, "-chdir=" + root);
        }
        Map<String, String> variables = new HashMap<>(VARIABLES);
        variables.put("TF_DATA_DIR", scratch.locate(data));
        boolean online = gateway != null && (step.equals("plan") || step.equals("apply"));
        if (online) {
            mounts.addAll(scratch.names());
        }
        Map<String, @Nullable Object> entry = Values.object(
                "step", step,
                "command", kit.executable().command() + " " + String.join(" ", line.subList(1, line.size())),
                "exit_code", null,
                "seconds", null,
                "error", null);
        history.add(entry);
        try {
            Machine.Output output = scratch.run(
                    work,
                    new Command(line, variables, mounts, online ? gateway : null, "", timeout),
                    elapsed -> entry.put("seconds", elapsed.toMillis() / 1000.0));
            entry.put("exit_code", output.exitCode());
            entry.put("error", output.exitCode() == 0 ? null : Diagnostics.errors(output));
            return output;
        } catch (Fault e) {
            entry.put("error", e.failure().reason());
            throw new Fault(
                    new Failure(e.failure().cause(), step + ": " + e.failure().reason()), e.output());
        }
    }

    /** Even an empty folder keeps {@code init} from asking a registry. */
    private Mount plugins() {
        Mirror mirror = kit.mirror();
        return Mount.readOnly(mirror == null ? scratch.folder("plugins").path() : mirror.folder(), "/opt/providers");
    }

    private Folder given() {
        return scratch.folder("given");
    }

    private Mount file(String name, boolean writable) {
        return new Mount(given().path().resolve(name), "/run/" + name, writable);
    }

    private String flag(String name, Mount mount) {
        return "-" + name + "=" + scratch.locate(mount);
    }
}
