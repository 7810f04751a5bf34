package dev.shakedown.benchmarks.terraform;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Texts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the further questions of code that is in place: a second plan, and the task's scenarios. */
record TerraformObserver(Trial trial, TerraformOptions options, TerraformDeployment deployment, TerraformFiles code) {
    private static final Set<String> PLAN_FIELDS =
            Set.copyOf(PlannedChanges.NONE.describe().keySet());

    static final Map<String, Set<String>> OBSERVABLES = Map.of(
            "outputs", Set.of(),
            "sensitive_outputs", Set.of(),
            "resources", Set.of(),
            "before", Set.of("outputs", "resources", "variable_types", "declarations"),
            "plan", PLAN_FIELDS,
            "second_plan", PLAN_FIELDS,
            "configuration", Set.copyOf(PlanConfiguration.describe(null).keySet()),
            "files", Set.of(),
            "applied", Set.of(),
            "stage", Set.of());

    TerraformRun secondPlan() throws InterruptedException {
        TerraformRun run = new TerraformRun((name, log) -> trial.attach("second-" + name, log));
        deployment.plan(unmasked(), Placeholders.fillValue(options.inputs(), trial.variables()), run);
        deployment.writeCode(code);
        return run;
    }

    /** What a plan of the code as it is written would make of each resource that stays. Empty if it fails. */
    List<Map<String, @Nullable Object>> plannedAfterDrift() throws InterruptedException {
        TerraformRun run = new TerraformRun((name, log) -> trial.attach("drift-" + name, log));
        deployment.plan(code, Placeholders.fillValue(options.inputs(), trial.variables()), run);
        return plannedResources(run);
    }

    private static List<Map<String, @Nullable Object>> plannedResources(TerraformRun run) {
        return Stream.ofNullable(run.plan())
                .flatMap(plan -> plan.path("resource_changes").valueStream())
                .filter(change -> change.at("/change/after").isObject())
                .map(change -> TerraformJson.object(
                        "address", TerraformJson.text(change, "address"),
                        "type", TerraformJson.text(change, "type"),
                        "values", TerraformJson.plain(change.at("/change/after"))))
                .toList();
    }

    /** Runs each scenario in turn, in the one folder. */
    Map<String, Object> scenarios(SandboxFolder folder, TerraformState before) throws InterruptedException {
        Map<String, Object> observed = new LinkedHashMap<>();
        Map<String, TerraformState> states =
                new HashMap<>(Map.of(TerraformScenario.APPLIED, deployment.state(), TerraformScenario.BEFORE, before));
        for (Map.Entry<String, TerraformScenario> entry : options.scenarios().entrySet()) {
            String name = entry.getKey();
            TerraformScenario scenario = entry.getValue();
            TerraformRun run = new TerraformRun((file, log) -> trial.attach("scenario-" + name + "/" + file, log));
            run.recordStage(TerraformStage.VALIDATE);
            TerraformDeployment branch = deployment.branch(folder, states.get(scenario.from()));
            Object inputs = Placeholders.fillValue(scenario.inputs(), trial.variables());
            TerraformFiles files = scenario.layOver(unmasked(), trial.variables());
            branch.commands().overrideInputs(scenario.variableFile(trial.variables()));
            try {
                if (branch.plan(files, inputs, run) && options.appliesScenarios()) {
                    branch.apply(files, inputs, run);
                }
            } finally {
                branch.commands().overrideInputs("");
            }
            if (!name.equals(TerraformScenario.EMPTY)) {
                states.putIfAbsent(name, branch.state());
            }
            Map<String, @Nullable Object> outcome = describe(run.stage(), run.error(), branch.state(), run.changes());
            if (!options.appliesScenarios()) {
                outcome.put("resources", plannedResources(run));
            }
            observed.put(name, outcome);
        }
        return observed;
    }

    /** Their errors are empty, so that none can pass for a scenario that the code rejected. */
    Map<String, Object> skippedScenarios() {
        Map<String, Object> observed = new LinkedHashMap<>();
        for (String name : options.scenarios().keySet()) {
            observed.put(name, describe(TerraformStage.NONE, "", TerraformState.EMPTY, PlannedChanges.UNKNOWN));
        }
        return observed;
    }

    private TerraformFiles unmasked() {
        return options.allowsIgnoreChanges() ? code : code.withoutIgnoreChanges();
    }

    private static Map<String, @Nullable Object> describe(
            TerraformStage stage, String error, TerraformState state, PlannedChanges plan) {
        return TerraformJson.object(
                "applied", stage == TerraformStage.APPLY,
                "stage", Texts.label(stage),
                "error", error,
                "outputs", state.outputs(),
                "sensitive_outputs", state.sensitiveOutputs(),
                "resources", state.describeResources(),
                "plan", plan.describe());
    }
}
