package dev.shakedown.benchmarks.harbor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.exports.ExportFolder;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.SafeFileNames;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes {@code MODEL/TASK/REPEAT/trajectory.json} for each trial in which the contestant was asked anything. */
final class AtifExport {
    private final SweepStore store;
    private final StoredSweep sweep;
    private final ExportFolder folder;
    private final SafeFileNames modelNames = new SafeFileNames();
    private final SafeFileNames taskNames = new SafeFileNames();
    private int written;

    /** What ATIF has no field for. */
    private record Grade(
            String sweep,
            String suite,
            String task,
            int repeat,
            boolean scripted,
            TrialStatus status,
            Map<String, Double> scores,
            @Nullable FailureCause cause,
            @Nullable String reason) {}

    private AtifExport(SweepStore store, StoredSweep sweep, ExportFolder folder) {
        this.store = store;
        this.sweep = sweep;
        this.folder = folder;
    }

    /** @return how many trajectories it wrote */
    static int write(SweepStore store, StoredSweep sweep, Path folder) throws InterruptedException {
        AtifExport export = new AtifExport(store, sweep, ExportFolder.begin(folder));
        store.trials().forEach(sweep, export::add);
        return export.written;
    }

    private void add(StoredTrial trial) throws InterruptedException {
        List<Transcript.Entry> entries = store.trials().transcript(sweep, trial.key()).entries().stream()
                .filter(entry -> entry.role() != ModelRole.JUDGE)
                .toList();
        if (entries.isEmpty()) {
            return;
        }
        StoredModel model = sweep.models().get(trial.key().model());
        String place = modelNames.of(trial.key().model(), model.name()) + "/"
                + taskNames.of(trial.key().task(), trial.task()) + "/"
                + trial.key().repeat() + "/";
        Map<MessagePart.Image, String> images = new HashMap<>();
        List<AtifTrajectory.Step> steps =
                new AtifSteps(image -> images.computeIfAbsent(image, unused -> save(image, place))).of(entries);
        TrialUsage usage =
                TrialUsage.of(new Transcript(entries, Map.of()), trial.effort().cost() != null);
        Failure failure = trial.outcome().failure();
        AtifTrajectory trajectory = new AtifTrajectory(
                AtifTrajectory.VERSION,
                sweep.id() + "/" + trial.suite() + "/" + TrialName.of(sweep, trial),
                new AtifTrajectory.Agent(
                        "shakedown", String.valueOf(sweep.tools().getOrDefault("shakedown", "unknown")), model.name()),
                steps,
                new AtifTrajectory.Totals(
                        usage.usage().inputTokens(),
                        usage.usage().outputTokens(),
                        usage.usage().cacheReadTokens(),
                        JsonText.amount(usage.cost()),
                        steps.size()),
                new Grade(
                        sweep.id(),
                        trial.suite(),
                        trial.task(),
                        trial.key().repeat(),
                        model.scripted(),
                        trial.outcome().status(),
                        trial.outcome().scores(),
                        failure == null ? null : failure.cause(),
                        failure == null ? null : failure.reason()));
        folder.create(place + "trajectory.json", (JsonText.pretty(trajectory) + "\n").getBytes(UTF_8));
        written++;
    }

    private String save(MessagePart.Image image, String place) {
        String extension = SafeFileNames.safe(image.mediaType().replaceFirst(".*/", ""));
        String path = "images/" + Hashes.hex(image.base64()).substring(0, 16) + "." + extension;
        folder.create(place + path, Base64.getMimeDecoder().decode(image.base64()));
        return path;
    }
}
