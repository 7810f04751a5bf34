package dev.shakedown.benchmarks.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.SandboxCommand;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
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
final class TerraformCommands {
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
    private static final String OVERRIDES = "computed.tfvars";

    private final ScratchFolder scratch;
    private final TerraformTool.Installation installation;
    private final @Nullable PortBridge bridge;
    private final Duration timeout;
    private final List<Map<String, @Nullable Object>> history = new ArrayList<>();
    private final Map<String, String> addedVariables = new HashMap<>();
    private final List<SandboxMount> addedMounts = new ArrayList<>();
    private String dataFolder = "data";
    private String root = "";
    private String overrides = "";
    private @Nullable SandboxMount launchers;

    TerraformCommands(
            ScratchFolder scratch,
            TerraformTool.Installation installation,
            @Nullable PortBridge bridge,
            Duration timeout) {
        this.scratch = scratch;
        this.installation = installation;
        this.bridge = bridge;
        this.timeout = timeout;
    }

    TerraformTool.Installation installation() {
        return installation;
    }

    /** Runs later steps in a folder below the working one. */
    void changeFolder(String folder) {
        root = folder;
    }

    /** Keeps what {@code init} makes apart from that of other commands in the same scratch folder. */
    void useDataFolder(String name) {
        dataFolder = name;
    }

    /** Gives later steps more variables and mounts. */
    void add(Map<String, String> variables, List<SandboxMount> mounts) {
        addedVariables.putAll(variables);
        mounts.stream().filter(mount -> !addedMounts.contains(mount)).forEach(addedMounts::add);
    }

    /** Has later steps install {@link ProviderMirror#launchers} in place of the providers. */
    void useProviderLaunchers() {
        ProviderMirror mirror = installation.mirror();
        if (mirror != null) {
            SandboxFolder folder = scratch.folder("launchers");
            folder.write(mirror.launchers(scratch.locate(plugins())));
            launchers = SandboxMount.readOnly(folder.path(), "/opt/launchers");
        }
    }

    /** The commands that have run since this was last asked. They hold timings, so no model may see them. */
    List<Map<String, @Nullable Object>> takeHistory() {
        List<Map<String, @Nullable Object>> taken = List.copyOf(history);
        history.clear();
        return taken;
    }

    /** Has later plans read a {@code .tfvars} file with this text after the inputs. Empty text ends that. */
    void overrideInputs(String variableFile) {
        overrides = variableFile;
    }

    /** Sets what the next plan and apply start from. */
    void setStateAndInputs(TerraformState state, @Nullable Object inputs) {
        scratch.temporary().clear();
        mountedFiles().write(FileTree.ofText(Map.of(STATE, state.text(), PLAN, "", INPUTS, Json.write(inputs))));
    }

    /** Empty if the last apply left something that is not a state. */
    Optional<TerraformState> takeState() {
        return mountedFiles().read(STATE).flatMap(bytes -> TerraformState.parse(new String(bytes, UTF_8)));
    }

    MachineSession.Output init(SandboxFolder work) throws InterruptedException {
        scratch.folder(dataFolder).clear();
        SandboxMount source = launchers == null ? plugins() : launchers;
        return run(work, List.of(), "init", "-no-color", "-backend=false", "-plugin-dir=" + scratch.locate(source));
    }

    MachineSession.Output validate(SandboxFolder work) throws InterruptedException {
        return run(work, List.of(), "validate", "-json");
    }

    MachineSession.Output plan(SandboxFolder work) throws InterruptedException {
        SandboxMount state = file(STATE, false);
        SandboxMount inputs = file(INPUTS, false);
        SandboxMount plan = file(PLAN, true);
        List<SandboxMount> files = new ArrayList<>(List.of(state, inputs, plan));
        List<String> arguments = new ArrayList<>(
                List.of("-json", "-lock=false", flag("state", state), flag("var-file", inputs), flag("out", plan)));
        if (!overrides.isEmpty()) {
            mountedFiles().write(FileTree.ofText(Map.of(OVERRIDES, overrides)));
            files.add(file(OVERRIDES, false));
            arguments.add(flag("var-file", files.getLast()));
        }
        return run(work, files, "plan", arguments.toArray(String[]::new));
    }

    MachineSession.Output show(SandboxFolder work) throws InterruptedException {
        SandboxMount plan = file(PLAN, false);
        return run(work, List.of(plan), "show", "-json", "-no-color", scratch.locate(plan));
    }

    MachineSession.Output apply(SandboxFolder work) throws InterruptedException {
        SandboxMount state = file(STATE, true);
        SandboxMount plan = file(PLAN, false);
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
    MachineSession.Output applyDirectly(SandboxFolder work) throws InterruptedException {
        SandboxMount state = file(STATE, true);
        SandboxMount inputs = file(INPUTS, false);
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

    private MachineSession.Output run(SandboxFolder work, List<SandboxMount> files, String step, String... arguments)
            throws InterruptedException {
        SandboxMount data = new SandboxMount(scratch.folder(dataFolder).path(), "/run/data", step.equals("init"));
        List<SandboxMount> mounts = new ArrayList<>(files);
        mounts.addAll(List.of(installation.program(), data));
        mounts.addAll(addedMounts);
        installation.mounts().forEach(mount -> mounts.add(SandboxMount.readOnly(mount.source(), mount.target())));
        if (step.equals("init") || installation.mirror() != null) {
            mounts.add(plugins());
        }
        if (launchers != null) {
            mounts.add(launchers);
        }
        List<String> line = new ArrayList<>(List.of(scratch.locate(installation.program()), step));
        line.addAll(List.of(arguments));
        if (!root.isEmpty()) {
            line.add(1, "-chdir=" + root);
        }
        Map<String, String> variables = installation.variables();
        variables.putAll(addedVariables);
        variables.put("TF_DATA_DIR", scratch.locate(data));
        boolean online = bridge != null && (step.equals("plan") || step.equals("apply"));
        if (online) {
            mounts.addAll(scratch.names());
        }
        Map<String, @Nullable Object> entry = TerraformJson.object(
                "step", step,
                "command", installation.executable().command() + " " + String.join(" ", line.subList(1, line.size())),
                "exit_code", null,
                "seconds", null,
                "error", null);
        history.add(entry);
        try {
            MachineSession.Output output = scratch.run(
                    work,
                    new SandboxCommand(line, variables, mounts, online ? bridge : null, "", timeout),
                    elapsed -> entry.put("seconds", elapsed.toMillis() / 1000.0));
            entry.put("exit_code", output.exitCode());
            entry.put("error", output.exitCode() == 0 ? null : TerraformDiagnostics.errors(output));
            return output;
        } catch (TrialFault e) {
            entry.put("error", e.failure().reason());
            throw new TrialFault(
                    new Failure(e.failure().cause(), step + ": " + e.failure().reason()), e.output());
        }
    }

    /** Even an empty folder keeps {@code init} from asking a registry. */
    private SandboxMount plugins() {
        ProviderMirror mirror = installation.mirror();
        return SandboxMount.readOnly(
                mirror == null ? scratch.folder("plugins").path() : mirror.folder(), "/opt/providers");
    }

    private SandboxFolder mountedFiles() {
        return scratch.folder("given");
    }

    private SandboxMount file(String name, boolean writable) {
        return new SandboxMount(mountedFiles().path().resolve(name), "/run/" + name, writable);
    }

    private String flag(String name, SandboxMount mount) {
        return "-" + name + "=" + scratch.locate(mount);
    }
}
