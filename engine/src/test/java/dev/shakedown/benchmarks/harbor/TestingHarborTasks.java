package dev.shakedown.benchmarks.harbor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Writes small tasks in Harbor's layout. */
final class TestingHarborTasks {
    /** Gives 1 if /app/done is there. */
    static final String TEST = rewardIf("[ -f /app/done ]");

    private TestingHarborTasks() {}

    static String rewardIf(String condition) {
        return "#!/bin/bash\nif " + condition + "; then echo 1; else echo 0; fi >/logs/verifier/reward.txt\n";
    }

    /** @param files paths and texts in turn, laid over a task that asks for /app/done. A null text leaves a file out. */
    static Path write(Path folder, String image, String settings, String... files) throws IOException {
        Map<String, String> all = new HashMap<>(Map.of(
                "task.toml",
                settings,
                "instruction.md",
                "Make /app/done.",
                "environment/Dockerfile",
                "FROM " + image + "\n",
                "solution/solve.sh",
                "#!/bin/bash\ntouch /app/done\n",
                "tests/test.sh",
                TEST));
        for (int next = 0; next < files.length; next += 2) {
            all.put(files[next], files[next + 1]);
        }
        for (var file : all.entrySet()) {
            if (file.getValue() != null) {
                Files.createDirectories(folder.resolve(file.getKey()).getParent());
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
        }
        return folder;
    }
}
