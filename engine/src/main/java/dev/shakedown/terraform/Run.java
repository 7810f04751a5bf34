package dev.shakedown.terraform;

import dev.shakedown.core.Fault;
import dev.shakedown.core.Machine;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How far one run of some code got. It is filled in step by step, so it holds true when a fault cuts the run short. */
final class Run {
    private final BiConsumer<String, String> logs;
    private Stage stage = Stage.CODE;
    private String failedStep = "";
    private String error = "";
    private @Nullable JsonNode plan;

    /** @param logs takes each step's log, by file name */
    Run(BiConsumer<String, String> logs) {
        this.logs = logs;
    }

    @FunctionalInterface
    interface StepCommand {
        Machine.Output run() throws InterruptedException;
    }

    /** Runs and records a step, and says whether it succeeded. One that is stopped at a limit leaves its log too. */
    boolean passed(String step, StepCommand command) throws InterruptedException {
        Machine.Output output;
        try {
            output = command.run();
        } catch (Fault fault) {
            if (fault.output() != null) {
                logs.accept(step + ".log", Diagnostics.log(fault.output()));
            }
            throw fault;
        }
        logs.accept(step + ".log", Diagnostics.log(output));
        if (output.exitCode() != 0) {
            failedStep = step;
            error = Diagnostics.errors(output);
        }
        return output.exitCode() == 0;
    }

    void reach(Stage reached) {
        stage = reached;
    }

    void planned(JsonNode json) {
        plan = json;
        stage = Stage.PLAN;
    }

    Stage stage() {
        return stage;
    }

    boolean applied() {
        return stage == Stage.APPLY;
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

    Changes changes() {
        return plan == null ? Changes.UNKNOWN : Changes.of(plan);
    }
}
