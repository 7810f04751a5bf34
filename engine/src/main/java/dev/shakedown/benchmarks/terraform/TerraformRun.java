package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How far one run of some code got. It is filled in step by step, so it holds true when a fault cuts the run short. */
final class TerraformRun {
    private final BiConsumer<String, String> logs;
    private TerraformStage stage = TerraformStage.CODE;
    private String failedStep = "";
    private String error = "";
    private @Nullable JsonNode plan;

    /** @param logs takes each step's log, by file name */
    TerraformRun(BiConsumer<String, String> logs) {
        this.logs = logs;
    }

    @FunctionalInterface
    interface StepCommand {
        MachineSession.Output run() throws InterruptedException;
    }

    /** Runs and records a step, and says whether it succeeded. One that is stopped at a limit leaves its log too. */
    boolean runStep(String step, StepCommand command) throws InterruptedException {
        MachineSession.Output output;
        try {
            output = command.run();
        } catch (TrialFault fault) {
            if (fault.output() != null) {
                logs.accept(step + ".log", TerraformDiagnostics.log(fault.output()));
            }
            throw fault;
        }
        logs.accept(step + ".log", TerraformDiagnostics.log(output));
        if (output.exitCode() != 0) {
            failedStep = step;
            error = TerraformDiagnostics.errors(output);
        }
        return output.exitCode() == 0;
    }

    void recordStage(TerraformStage reached) {
        stage = reached;
    }

    void planned(JsonNode json) {
        plan = json;
        stage = TerraformStage.PLAN;
    }

    TerraformStage stage() {
        return stage;
    }

    boolean applied() {
        return stage == TerraformStage.APPLY;
    }

    String failedStep() {
        return failedStep;
    }

    /** Empty unless a step failed. */
    String error() {
        return error;
    }

    @Nullable
    JsonNode plan() {
        return plan;
    }

    PlannedChanges changes() {
        return plan == null ? PlannedChanges.UNKNOWN : PlannedChanges.of(plan);
    }
}
