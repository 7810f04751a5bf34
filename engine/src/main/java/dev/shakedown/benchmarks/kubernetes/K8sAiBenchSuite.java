package dev.shakedown.benchmarks.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import dev.shakedown.engine.suite.SnapshotReader;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A task of k8s-ai-bench, or a folder of them, as a suite. */
final class K8sAiBenchSuite implements SuiteFormat {
    private static final String TASK = "task.yaml";
    /** No task of Shakedown's own has this key at its top. */
    private static final Pattern MARK = Pattern.compile("(?m)^script:");

    private static final int DEEPEST_TASK = 3;

    private final ClusterHost host;

    K8sAiBenchSuite(ClusterHost host) {
        this.host = host;
    }

    @Override
    public boolean recognises(Path path) {
        try (Stream<Path> files = Files.find(folderOf(path), DEEPEST_TASK, (file, kind) -> file.endsWith(TASK))) {
            Optional<Path> first = files.findFirst();
            return first.isPresent() && isTask(new String(Files.readAllBytes(first.get()), UTF_8));
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    @Override
    public boolean recognises(SuiteSnapshot snapshot) {
        return taskFiles(snapshot)
                .findFirst()
                .flatMap(snapshot.files()::get)
                .filter(file -> isTask(file.text()))
                .isPresent();
    }

    @Override
    public SuiteSnapshot take(Path path, Path shipped) {
        return SnapshotReader.takeWhole(folderOf(path));
    }

    @Override
    public Suite read(SuiteSnapshot snapshot, InputProblems problems) {
        List<Task> tasks = new ArrayList<>();
        for (String file : taskFiles(snapshot).toList()) {
            String id = file.equals(TASK) ? snapshot.name() : file.substring(0, file.lastIndexOf('/'));
            FileTree files =
                    file.equals(TASK) ? snapshot.files() : snapshot.files().under(id);
            YamlReader.parse(
                            snapshot.origin() + "/" + file,
                            files.get(TASK).orElseThrow().text(),
                            problems)
                    .filter(settings -> !settings.get("disabled").flag().orElse(false))
                    .ifPresent(settings ->
                            tasks.add(new K8sAiBenchTask(settings, files).toTask(snapshot.name(), id, host)));
        }
        return new Suite(snapshot.name(), "Tasks of k8s-ai-bench.", List.copyOf(tasks));
    }

    private static boolean isTask(String text) {
        return MARK.matcher(text).find();
    }

    private static Stream<String> taskFiles(SuiteSnapshot snapshot) {
        return snapshot.files().entries().keySet().stream().filter(file -> ("/" + file).endsWith("/" + TASK));
    }

    private static Path folderOf(Path path) {
        return path.endsWith(TASK) ? requireNonNull(path.toAbsolutePath().getParent()) : path;
    }
}
