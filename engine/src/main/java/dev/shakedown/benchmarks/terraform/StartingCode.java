package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;

/**
 * The code that a trial starts with.
 *
 * @param applied whether the starting state came from exactly this code
 */
record StartingCode(TerraformFiles code, boolean applied) {
    /** Brings the deployment to the starting state. */
    static StartingCode build(Trial trial, TerraformOptions options, TerraformDeployment deployment)
            throws InterruptedException {
        return build(trial, trial.task(), options, deployment, true);
    }

    private static StartingCode build(
            Trial trial, Task task, TerraformOptions options, TerraformDeployment deployment, boolean mayApply)
            throws InterruptedException {
        boolean applies = mayApply && options.startsApplied(task);
        FileTree files = Placeholders.fill(task.files(), trial.variables());
        Task earlier = task.needs();
        if (earlier == null) {
            TerraformFiles code = new TerraformFiles(files);
            if (applies) {
                apply(trial, code, options, deployment, "the starting code of " + task.id());
            }
            return new StartingCode(code, applies);
        }
        Solution solution = earlier.solution();
        if (solution == null || !(earlier.environment() instanceof TerraformEnvironment environment)) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    task.id() + " needs " + earlier.id() + ", which is not a Terraform task with a reference solution");
        }
        TerraformFiles solved = build(trial, earlier, environment.options(), deployment, applies)
                .code()
                .edit(Placeholders.fill(solution.files(), trial.variables()));
        if (applies) {
            apply(trial, solved, environment.options(), deployment, "the reference solution of " + earlier.id());
        }
        return new StartingCode(solved.edit(files), applies && files.isEmpty());
    }

    private static void apply(
            Trial trial, TerraformFiles code, TerraformOptions options, TerraformDeployment deployment, String what)
            throws InterruptedException {
        String error;
        try {
            error = deployment.applyDirectly(code, Placeholders.fillValue(options.inputs(), trial.variables()));
        } catch (TrialFault e) {
            error = e.modelFailureOrRethrow().reason();
        }
        if (!error.isEmpty()) {
            throw new TrialFault(FailureCause.BROKEN_FIXTURE, what + " does not apply: " + Texts.abridge(error, 1000));
        }
    }
}
