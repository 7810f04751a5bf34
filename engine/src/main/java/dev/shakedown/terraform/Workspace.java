package dev.shakedown.terraform;

import static java.util.Objects.requireNonNull;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.FileTree;
import dev.shakedown.core.Machine;
import dev.shakedown.core.Placeholders;
import dev.shakedown.core.Trial;
import dev.shakedown.sandbox.Scratch;
import dev.shakedown.support.Json;
import dev.shakedown.support.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One trial's code and state, from turn to turn. */
final class Workspace implements Machine, Platform.Linked {
    private final Trial trial;
    private final Options options;
    private final Scratch scratch;
    private final Platform.Link link;
    private final Deployment deployment;
    private final Start start;
    private final State before;
    private final String platformContext;
    private final List<String> replies = new ArrayList<>();
    private Code code;
    private Stage furthest = Stage.NONE;
    private Changes changes = Changes.NONE;
    private @Nullable Run last;

    Workspace(Trial trial, Options options, Scratch scratch, Platform.Link link, Deployment deployment, Start start)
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
        deployment.lay(code);
    }

    Briefing briefing() {
        return new Briefing(deployment.kit(), options, platformContext, code, before);
    }

    @Override
    public Platform.Link link() {
        return link;
    }

    Code code() {
        return code;
    }

    /** Keeps a reply for the checks: a warning in one turn still counts when the next only repairs the code. */
    void hear(String reply) {
        replies.add(reply);
    }

    /** The furthest step that has succeeded in any turn. */
    Stage furthest() {
        return furthest;
    }

    /** @return why the edits may not be run; empty if they may */
    List<String> refusals(Map<String, String> edits) {
        reach(Stage.CODE);
        return Guard.refusals(code, edits, options.allowsProvisioners());
    }

    boolean forbids(Map<String, String> edits) {
        return Guard.forbids(edits, options.allowsProvisioners());
    }

    /** Lays edits that are not refused over the code, and takes it as far as it will go. */
    Run deploy(Map<String, String> edits, BiConsumer<String, String> attachments) throws InterruptedException {
        code = code.edit(FileTree.ofText(edits));
        code.texts().forEach(attachments);
        Run run = new Run(attachments);
        last = run;
        deployment.steps().takeHistory();
        Object inputs = Placeholders.fillValue(options.inputs(), trial.variables());
        try {
            if (deployment.initAndValidate(code, run) && deployment.plan(code, inputs, run)) {
                refuseHiddenProvisioners(requireNonNull(run.plan()));
                changes = changes.plus(run.changes());
                deployment.apply(code, inputs, run);
            }
        } catch (Fault e) {
            settle();
            throw e;
        } finally {
            reach(run.stage());
        }
        settle();
        return run;
    }

    /** The commands of the deployment that has just ended, however it did, and its plan, as JSON. */
    String takeMeasurements() {
        return Json.write(Values.object(
                "steps",
                deployment.steps().takeHistory(),
                "plan",
                last == null || last.plan() == null ? null : last.changes().describe()));
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        Map<String, Object> seen = new LinkedHashMap<>(link.observe());
        State state = deployment.state();
        boolean usable = last == null
                ? code.hasConfiguration() && deployment.initAndValidate(code, new Run((name, log) -> {}))
                : last.applied();
        Observer observer = new Observer(trial, options, deployment, code);
        Run second = usable ? observer.secondPlan() : null;
        Map<String, Object> scenarios = new LinkedHashMap<>();
        for (Map.Entry<String, Options.Scenario> scenario : options.scenarios().entrySet()) {
            scenarios.put(
                    scenario.getKey(),
                    usable
                            ? observer.scenario(scenario.getKey(), scenario.getValue(), scratch.folder("scenario"))
                            : Observer.skippedScenario());
        }
        settle();
        Map<Object, Object> earlier =
                new LinkedHashMap<>(Map.of("outputs", before.outputs(), "resources", before.describeResources()));
        if (seen.get("before") instanceof Map<?, ?> more) {
            earlier.putAll(more);
        }
        Run planned = last == null ? second : last;

        seen.put("outputs", state.outputs());
        seen.put("sensitive_outputs", state.sensitiveOutputs());
        seen.put("resources", state.describeResources());
        seen.put("before", earlier);
        seen.put("plan", changes.describe());
        seen.put("second_plan", (second == null ? Changes.UNKNOWN : second.changes()).describe());
        seen.put("configuration", Configuration.describe(planned == null ? null : planned.plan()));
        seen.put("files", code.texts());
        seen.put("replies", List.copyOf(replies));
        seen.put("applied", last == null ? start.applied() : last.applied());
        seen.put("stage", Texts.label(furthest));
        seen.put("scenarios", scenarios);
        return seen;
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return scratch.runScript(deployment.work(), script, input, timeLimit);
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

    /** The tool's own reading of the code, in case the guard's differs from it. */
    private void refuseHiddenProvisioners(JsonNode plan) {
        if (!options.allowsProvisioners()
                && Configuration.hasProvisioners(plan)
                && !start.code().hasProvisioners()) {
            throw new Fault(Cause.FORBIDDEN_ACTION, "the plan has a provisioner, which this task does not allow");
        }
    }

    private void settle() throws InterruptedException {
        link.settle(deployment.state().managedIds());
    }

    private void reach(Stage stage) {
        furthest = Collections.max(List.of(furthest, stage));
    }
}
