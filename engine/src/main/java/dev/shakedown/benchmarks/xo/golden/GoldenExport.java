package dev.shakedown.benchmarks.xo.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.screenshot.XoScreenshots;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.results.exports.ExportFolder;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import dev.shakedown.util.SafeFileNames;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Writes the golden dataset's folder, a trial at a time. */
public final class GoldenExport {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String LOG = "logs/automation.log";

    private final SweepStore store;
    private final StoredSweep sweep;
    private final ExportFolder folder;
    private final SafeFileNames modelNames = new SafeFileNames();
    private final SafeFileNames taskNames = new SafeFileNames();
    private int written;

    private GoldenExport(SweepStore store, StoredSweep sweep, ExportFolder folder) {
        this.store = store;
        this.sweep = sweep;
        this.folder = folder;
    }

    /**
     * @param tasks the sweep's, by position; the trials of those that do not use Xen Orchestra are left out
     * @return how many entries it wrote
     * @throws UserError if no task uses it, or the folder is not empty or cannot be written
     */
    public static int write(SweepStore store, StoredSweep sweep, Map<Integer, Task> tasks, Path folder)
            throws InterruptedException {
        List<SuiteSnapshot> snapshots = store.sweeps().snapshots(sweep).reversed().stream()
                .flatMap(List::stream)
                .toList();
        Map<Integer, GoldenTaskFacts> facts = new HashMap<>();
        for (Map.Entry<Integer, Task> placed : tasks.entrySet()) {
            Task task = placed.getValue();
            if (task.environment().observables().containsKey("simulated")) {
                facts.put(placed.getKey(), GoldenTaskFacts.read(task, snapshots));
            }
        }
        if (facts.isEmpty()) {
            throw new UserError(
                    "a golden dataset holds Xen Orchestra trials, and sweep " + sweep.id() + " has no such task");
        }
        GoldenExport export =
                new GoldenExport(store, sweep, ExportFolder.begin(folder, "dataset", "screenshots", "terraform_code"));
        export.begin();
        store.trials().forEach(sweep, trial -> {
            GoldenTaskFacts known = facts.get(trial.key().task());
            if (known != null) {
                export.add(trial, known);
            }
        });
        return export.written;
    }

    private void begin() {
        addToLog(sweep.createdAt() + " sweep " + sweep.id() + " began with " + Json.writeSorted(sweep.tools()) + "\n");
    }

    private void add(StoredTrial trial, GoldenTaskFacts facts) throws InterruptedException {
        Transcript transcript = store.trials().transcript(sweep, trial.key());
        List<GoldenTurn> turns = GoldenTurn.all(transcript);
        GoldenEntry entry = new GoldenEntry(
                sweep,
                trial,
                facts,
                transcript.entries().stream()
                        .filter(said -> said.role() == ModelRole.SOLVER)
                        .toList(),
                HypervisorState.of(trial),
                turns.isEmpty() ? GoldenTurn.NONE : turns.getLast());
        int repeat = trial.key().repeat();
        String model = modelNames.of(trial.key().model(), entry.model().name());
        String task = taskNames.of(trial.key().task(), trial.task()) + (repeat == 1 ? "" : "+" + repeat);
        String stem = task + "_" + model;
        JsonNode screenshots = RpcJson.object(
                        "xen_orchestra_vm_list", addImage(transcript, stem, XoScreenshots.VM_LIST))
                .and("vm_details", addImage(transcript, stem, XoScreenshots.VM_DETAILS))
                .and("resource_usage", addImage(transcript, stem, XoScreenshots.HOST_USAGE));
        String id = stem + "_" + STAMP.format(trial.endedAt());
        save("dataset/" + model + "/" + id + ".json", JsonText.pretty(entry.describe(id, screenshots)) + "\n");
        addCode("terraform_code/" + model + "/" + task + "/", entry);
        addToLog(log(trial, turns));
        written++;
    }

    private @Nullable String addImage(Transcript transcript, String stem, String name) {
        MessagePart.Image image = transcript.images().get(name);
        if (image == null) {
            return null;
        }
        String path = "screenshots/" + stem + "_" + name;
        folder.create(path, Base64.getDecoder().decode(image.base64()));
        return path;
    }

    private void addCode(String place, GoldenEntry entry) {
        Map<String, String> records = new HashMap<>(entry.last().logs());
        records.put(
                "llm_response.txt",
                entry.replies().isEmpty() ? "" : entry.replies().getLast());
        records.put("conversation_history.json", JsonText.pretty(history(entry)) + "\n");
        records.forEach((name, text) -> save(place + name, text));
        // A file of the model's must not pose as one of the records.
        entry.last().code().forEach((path, text) -> {
            String first = path.split("/", 2)[0].toLowerCase(Locale.ROOT);
            boolean reserved = records.containsKey(first) || first.endsWith(".log") || first.equals("renamed");
            save(place + (reserved ? "renamed/" : "") + path, text);
        });
    }

    private static JsonNode history(GoldenEntry entry) {
        return RpcJson.object("task_id", entry.taskId())
                .and("model_name", entry.model().name())
                .and("iteration_count", entry.trial().effort().turns())
                .and(
                        "messages",
                        entry.conversation().stream()
                                .map(said -> RpcJson.object(
                                                "role",
                                                Texts.label(said.message().speaker()))
                                        .and("content", said.message().text()))
                                .toList())
                .and("last_updated", entry.trial().endedAt().toString());
    }

    private String log(StoredTrial trial, List<GoldenTurn> turns) {
        StringBuilder log = new StringBuilder(trial.endedAt() + " "
                + DisplayValues.line(TrialName.of(sweep, trial) + " " + DisplayValues.outcome(trial.outcome())) + "\n");
        for (GoldenTurn turn : turns) {
            for (JsonNode step : turn.steps()) {
                String end = step.hasNonNull("exit_code")
                        ? "exit code " + step.path("exit_code") + " after " + step.path("seconds") + " s"
                        : DisplayValues.line(RpcJson.text(step, "error"));
                log.append("  turn " + turn.number() + " " + RpcJson.text(step, "step") + ": " + end + "\n");
            }
        }
        return log.toString();
    }

    private void save(String path, String text) {
        folder.create(path, text.getBytes(UTF_8));
    }

    private void addToLog(String text) {
        folder.append(LOG, text.getBytes(UTF_8));
    }
}
