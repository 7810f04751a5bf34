package dev.shakedown.benchmarks.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The real git, with none of the user's settings. */
final class TestingGit {
    private TestingGit() {}

    static String run(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of(
                "git",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "protocol.file.allow=always"));
        line.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.strip();
    }

    /** Commits all that is in a folder, and returns the commit's id. */
    static String commit(Path folder) throws IOException, InterruptedException {
        run(folder, "init", "--quiet");
        run(folder, "add", "--all");
        run(folder, "commit", "--quiet", "--message=test");
        return run(folder, "rev-parse", "HEAD");
    }
}
