package dev.shakedown.ui.cli;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The file {@code levels.jsonl}, with 12 questions at each of six levels, and recorded answers to it. */
public final class LevelledQuestions {
    private static final int TASKS = 12;

    private LevelledQuestions() {}

    public static void write(TestingCli cli) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int level = 1; level <= 6; level++) {
            for (int task = 0; task < TASKS; task++) {
                String id = "l" + level + "-" + task;
                lines.append(Json.write(Map.of(
                                "id", id, "prompt", id + ": say 1.", "expected", 1, "tags", List.of("level-" + level))))
                        .append('\n');
            }
        }
        cli.write("levels.jsonl", lines.toString());
    }

    /**
     * Gives a line for the configuration's {@code models}.
     *
     * @param passed how many answers are right at each level; later levels have no answers, and are skipped
     */
    public static String model(TestingCli cli, String name, int... passed) throws IOException {
        List<Map<String, Object>> answers = new ArrayList<>();
        for (int level = 1; level <= passed.length; level++) {
            for (int task = 0; task < TASKS; task++) {
                answers.add(Map.of(
                        "task_id", "l" + level + "-" + task, "outputs", List.of(task < passed[level - 1] ? "1" : "2")));
            }
        }
        cli.write(name + ".json", Json.write(answers));
        return "  %1$s: {recorded: %1$s.json}\n".formatted(name);
    }
}
