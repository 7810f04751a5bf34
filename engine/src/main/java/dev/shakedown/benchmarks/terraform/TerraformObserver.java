package dev.shakedown.benchmarks.terraform;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Texts;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks the further questions of code that is in place: a second plan, and the task's scenarios. */
record TerraformObserver(Trial trial, TerraformOptions options, TerraformDeployment deployment, TerraformFiles code) {
    private static final Set<String> PLAN_FIELDS =
            Set.copyOf(PlannedChanges.NONE.describe().keySet());

    static final Map<String, Set<String>> OBSERVABLES = Map.of(
            "outputs", Set.of(),
            "sensitive_outputs", Set.of(),
            "resources", Set.of(),
            "before", Set.of("outputs", "resources"),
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

    Map<String, @Nullable Object> scenario(String name, TerraformOptions.Scenario scenario, SandboxFolder folder)
            throws InterruptedException {
        TerraformRun run = new TerraformRun((file, log) -> trial.attach("scenario-" + name + "/" + file, log));
        run.recordStage(TerraformStage.VALIDATE);
        TerraformDeployment branch = deployment.branch(folder, scenario.fromApplied());
        Object inputs = Placeholders.fillValue(scenario.inputs(), trial.variables());
        TerraformFiles unmasked = unmasked();
        if (branch.plan(unmasked, inputs, run)) {
            branch.apply(unmasked, inputs, run);
        }
        return describe(run.stage(), run.error(), branch.state(), run.changes());
    }

    /** Its error is empty, so that it cannot pass for a scenario that the code rejected. */
    static Map<String, @Nullable Object> skippedScenario() {
        return describe(TerraformStage.NONE, "", TerraformState.EMPTY, PlannedChanges.UNKNOWN);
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
