package dev.shakedown.ui.cli;

import dev.shakedown.plugin.TaskDraw;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that draw a suite's incidents from the seed, in place of its named ones. */
final class DrawOptions {
    @Option(
            names = {"--level", "--levels"},
            split = ",",
            paramLabel = "N",
            description = "Draw incidents of this difficulty from the seed: a level, or a range such as 1..6.")
    private List<String> levels = new ArrayList<>();

    @Option(
            names = "--incidents",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "How many incidents to draw for each level (default: " + TaskDraw.USUAL_COUNT + ").")
    private @Nullable Integer count;

    @Option(
            names = "--faults",
            split = ",",
            paramLabel = "NAME",
            description =
                    "An incident for each of these faults alone, or for ONE+OTHER together; * stands for anything.")
    private List<String> faults = new ArrayList<>();

    Optional<TaskDraw> draw(long seed) {
        return TaskDraw.of(levels, count, faults, seed);
    }
}
