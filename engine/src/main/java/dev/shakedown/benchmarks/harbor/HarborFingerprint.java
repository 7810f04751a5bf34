package dev.shakedown.benchmarks.harbor;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hashes what a task means, so that comments, metadata and file times do not count. */
final class HarborFingerprint {
    private HarborFingerprint() {}

    static String ofProblem(HarborTask task) {
        return hash(
                task.servers().isEmpty() ? of(task.container()) : hash(of(task.container()), task.servers()),
                task.steps().stream()
                        .map(step -> hash(step.instruction(), of(step.workFiles()), of(step.agent())))
                        .toList());
    }

    static String ofChecks(HarborTask task) {
        return hash(
                task.finalRewardOnly(),
                task.steps().stream()
                        .map(step -> hash(
                                of(step.tests()),
                                step.testContainer() == null ? null : hash(of(step.testContainer()), step.artifacts()),
                                of(step.verifier()),
                                step.leastRewards(),
                                step.collectCommands().stream()
                                        .map(collect -> hash(collect.command(), collect.service(), collect.user()))
                                        .toList()))
                        .toList());
    }

    static String of(FileTree files) {
        return hash(files.entries().entrySet().stream()
                .map(file -> List.of(
                        file.getKey(),
                        Hashes.hex(file.getValue().content()),
                        file.getValue().mode() & 0100))
                .toList());
    }

    private static String of(HarborTask.Container container) {
        return hash(
                container.image(),
                of(container.files()),
                container.cpus(),
                container.memoryMebibytes(),
                container.network(),
                container.folder(),
                container.variables());
    }

    private static String of(HarborTask.Phase phase) {
        return hash(phase.limit().toMillis(), phase.user(), phase.network(), phase.variables());
    }

    private static String hash(@Nullable Object... values) {
        return Hashes.hex(Json.writeSorted(Arrays.asList(values)));
    }
}
