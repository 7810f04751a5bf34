package dev.shakedown.benchmarks.terraform;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.reply.MarkdownReply;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One trial's code and state, from turn to turn. */
final class TerraformWorkspace implements MachineSession, TerraformPlatform.LinkedSession {
    private final Trial trial;
    private final TerraformOptions options;
    private final ScratchFolder scratch;
    private final TerraformPlatform.Link link;
    private final TerraformDeployment deployment;
    private final StartingCode start;
    private final TerraformState before;
    private final String platformContext;
    private final List<String> replies = new ArrayList<>();
    /** What each step has printed, over all turns. */
    private final Map<String, String> logs = new LinkedHashMap<>();

    private TerraformFiles code;
    private TerraformStage furthest = TerraformStage.NONE;
    private PlannedChanges changes = PlannedChanges.NONE;
    private @Nullable TerraformRun last;
    private @Nullable JsonNode finalPlan;
    private @Nullable MachineSession machineForChecks;

    TerraformWorkspace(
            Trial trial,
            TerraformOptions options,
            ScratchFolder scratch,
            TerraformPlatform.Link link,
            TerraformDeployment deployment,
            StartingCode start)
            throws InterruptedException {
        this.trial = trial;
        this.options = options;
        this.scratch = scratch;
        this.link = link;
        this.deployment = deployment;
        this.start = start;
        this.before = deployment.state();
        this.code = start.code();
        this.platformContext = link.begin();
        deployment.writeCode(code);
    }

    TerraformPrompts prompts() {
        return new TerraformPrompts(deployment.installation(), options, platformContext, code, before);
    }

    @Override
    public TerraformPlatform.Link link() {
        return link;
    }

    TerraformFiles code() {
        return code;
    }

    /** Keeps a reply for the checks: a warning in one turn still counts when the next only repairs the code. */
    void recordReply(String reply) {
        replies.add(reply);
    }

    /** The furthest step that has succeeded in any turn. */
    TerraformStage furthest() {
        return furthest;
    }

    /** @return why the edits may not be run; empty if they may */
    List<String> refusals(Map<String, String> edits) {
        recordStage(TerraformStage.CODE);
        return ForbiddenCode.refusals(code, edits, options.allowsProvisioners());
    }

    boolean forbids(Map<String, String> edits) {
        return ForbiddenCode.forbids(edits, options.allowsProvisioners());
    }

    /** Lays edits that are not refused over the code, and takes it as far as it will go. */
    TerraformRun deploy(Map<String, String> edits, BiConsumer<String, String> attachments) throws InterruptedException {
        code = code.edit(FileTree.ofText(edits));
        code.texts().forEach(attachments);
        TerraformRun run = new TerraformRun(attachments.andThen((name, log) -> logs.merge(name, log, String::concat)));
        last = run;
        deployment.commands().takeHistory();
        Object inputs = Placeholders.fillValue(options.inputs(), trial.variables());
        try {
            if (deployment.initAndValidate(code, run) && deployment.plan(code, inputs, run)) {
                refuseHiddenProvisioners(requireNonNull(run.plan()));
                changes = changes.plus(run.changes());
                if (options.applies()) {
                    deployment.apply(code, inputs, run);
                }
            }
        } catch (TrialFault e) {
            afterCommands();
            throw e;
        } finally {
            recordStage(run.stage());
        }
        afterCommands();
        return run;
    }

    /** Whether the run got as far as the task takes code. */
    boolean isDone(TerraformRun run) {
        return options.applies() ? run.applied() : run.plan() != null;
    }

    /** The last turn's plan, or that of the starting code if none was run. It is known once the session is observed. */
    Optional<JsonNode> finalPlan() {
        return Optional.ofNullable(finalPlan);
    }

    /** The commands of the deployment that has just ended, however it did, and its plan, as JSON. */
    String takeMeasurements() {
        return Json.write(TerraformJson.object(
                "steps",
                deployment.commands().takeHistory(),
                "plan",
                last == null || last.plan() == null ? null : last.changes().describe()));
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        Map<String, Object> observation = new LinkedHashMap<>(link.observe());
        TerraformState state = deployment.state();
        boolean usable = last == null
                ? code.hasConfiguration() && deployment.initAndValidate(code, new TerraformRun((name, log) -> {}))
                : isDone(last);
        TerraformObserver observer = new TerraformObserver(trial, options, deployment, code);
        TerraformRun second = usable && (options.applies() || last == null) ? observer.secondPlan() : null;
        Map<String, Object> scenarios = usable && !options.scenarios().isEmpty()
                ? observer.scenarios(scratch.folder("scenario"), before)
                : observer.skippedScenarios();
        if (usable && link.driftLater()) {
            observation.put("after_drift", observer.plannedAfterDrift());
        }
        afterCommands();
        Map<Object, Object> earlier =
                new LinkedHashMap<>(Map.of("outputs", before.outputs(), "resources", before.describeResources()));
        earlier.put("variable_types", DeclaredSettings.variableTypes(start.code()));
        earlier.put("declarations", DeclaredSettings.declarations(start.code()));
        if (observation.get("before") instanceof Map<?, ?> more) {
            earlier.putAll(more);
        }
        TerraformRun planned = last == null ? second : last;

        finalPlan = planned == null ? null : planned.plan();
        machineForChecks = link.machineForChecks(
                        code.files().with(FileTree.ofText(Map.of("terraform.tfstate", state.text()))))
                .orElse(null);
        observation.put("outputs", state.outputs());
        observation.put("sensitive_outputs", state.sensitiveOutputs());
        observation.put("resources", state.describeResources());
        observation.put("before", earlier);
        observation.put("plan", changes.describe());
        observation.put("second_plan", (second == null ? PlannedChanges.UNKNOWN : second.changes()).describe());
        observation.put("configuration", PlanConfiguration.describe(planned == null ? null : planned.plan()));
        observation.put("files", code.texts());
        observation.put("variable_types", DeclaredSettings.variableTypes(code));
        observation.put("declarations", DeclaredSettings.declarations(code));
        observation.put("ignored_changes", DeclaredSettings.ignoredChanges(code));
        observation.put("may_ignore_changes", options.allowsIgnoreChanges());
        observation.put("removed_blocks", DeclaredSettings.removedBlocks(code));
        observation.put("replies", List.copyOf(replies));
        observation.put("declined", DeclineLines.read(replies.isEmpty() ? "" : replies.getLast()));
        observation.put("applied", last == null ? start.applied() : last.applied());
        observation.put("stage", Texts.label(furthest));
        observation.put("scenarios", scenarios);
        return observation;
    }

    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        return Inventory.of(code.files())
                .with(TerraformInventory.items(
                        deployment.state(), changes, link.inventory(secrets).items(), link.inventoriedTypes()))
                .with(logs.entrySet().stream()
                        .map(log -> new Inventory.Item(
                                Inventory.Kind.PLACE, log.getKey(), null, Map.of("content", log.getValue())))
                        .toList());
    }

    @Override
    public String proseOf(String answer) {
        return MarkdownReply.of(answer).prose().collect(Collectors.joining("\n"));
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return scratch.runScript(deployment.work(), script, input, timeLimit);
    }

    @Override
    public Output runCheck(String script, String input, Duration timeLimit) throws InterruptedException {
        return machineForChecks == null
                ? run(script, input, timeLimit)
                : machineForChecks.runCheck(script, input, timeLimit);
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }

    @Override
    public Optional<byte[]> read(String path) {
        return deployment.work().read(path);
    }

    @Override
    public void close() {
        try (scratch) {
            link.close();
        }
    }

    /** The tool's own reading of the code, in case that of {@link ForbiddenCode} differs from it. */
    private void refuseHiddenProvisioners(JsonNode plan) {
        if (!options.allowsProvisioners()
                && PlanConfiguration.hasProvisioners(plan)
                && !start.code().hasProvisioners()) {
            throw new TrialFault(
                    FailureCause.FORBIDDEN_ACTION, "the plan has a provisioner, which this task does not allow");
        }
    }

    private void afterCommands() throws InterruptedException {
        link.afterCommands(deployment.state().managedIds());
    }

    private void recordStage(TerraformStage stage) {
        furthest = Collections.max(List.of(furthest, stage));
    }
}
