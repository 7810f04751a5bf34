package dev.shakedown.results.dotai;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.exports.ExportFolder;
import dev.shakedown.results.failures.FailureAnalysis;
import dev.shakedown.results.failures.FailurePhase;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.SafeFileNames;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a sweep as dot-ai's records and debug files, a trial at a time. */
public final class DotAiExport {
    /** dot-ai's evaluation reads only the files of these tools. */
    public enum Tool {
        REMEDIATE,
        RECOMMEND,
        CAPABILITY,
        PATTERN,
        POLICY
    }

    private static final String DEBUG_FOLDER = "debug-ai";
    private static final DateTimeFormatter DEBUG_STAMP =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final StoredSweep sweep;
    private final String tool;
    private final ExportFolder folder;
    private final SafeFileNames modelNames = new SafeFileNames();
    private final SafeFileNames taskNames = new SafeFileNames();
    private int written;

    private DotAiExport(StoredSweep sweep, Tool tool, ExportFolder folder) {
        this.sweep = sweep;
        this.tool = Texts.label(tool);
        this.folder = folder;
    }

    /**
     * @return how many records it wrote: one for each trial that has ended and was not skipped
     * @throws UserError if the folder is not empty or cannot be written
     */
    public static int write(SweepStore store, StoredSweep sweep, Tool tool, Path folder) throws InterruptedException {
        DotAiExport export = new DotAiExport(sweep, tool, ExportFolder.begin(folder, DEBUG_FOLDER));
        store.trials().forEach(sweep, trial -> {
            if (trial.outcome().status() != TrialStatus.SKIPPED) {
                export.add(trial, store.trials().transcript(sweep, trial.key()));
            }
        });
        return export.written;
    }

    private void add(StoredTrial trial, Transcript transcript) {
        List<Message> messages = transcript.entries().stream()
                .filter(entry -> entry.role() != ModelRole.JUDGE)
                .map(Transcript.Entry::message)
                .toList();
        List<Message> replies = transcript.entries().stream()
                .filter(entry -> entry.role() != ModelRole.JUDGE && entry.reply() != null)
                .map(Transcript.Entry::message)
                .toList();
        // With no underscore, no task's name can hold the word at which the loader ends a scenario's. Repeats are
        // scenarios of their own, since the loader joins a model's records within one, and their values differ.
        String task = taskNames.of(
                trial.key().task(), (trial.suite() + "-" + trial.task()).replaceAll("[^A-Za-z0-9.-]", "-"));
        RecordScenario scenario = new RecordScenario(
                tool,
                task + (sweep.settings().repeats() == 1 ? "" : "_" + trial.key().repeat()));
        String operation = tool + "-" + task;
        StoredModel model = sweep.models().get(trial.key().model());
        String answer = trial.work() == null ? "" : trial.work().submission().answer();
        save(
                scenario.fileName(modelNames.of(trial.key().model(), model.name()), trial.endedAt()),
                RecordJson.line(record(trial, messages, answer, operation)));
        written++;
        if (replies.size() > 1) {
            debug(trial, operation + DebugFile.RAW, messages, Optional.of(DebugText.steps(answer, replies)));
        }
        if (!messages.isEmpty()) {
            debug(trial, operation, messages, Optional.of(answer).filter(text -> !replies.isEmpty()));
        }
    }

    private ObjectNode record(StoredTrial trial, List<Message> messages, String answer, String operation) {
        StoredModel model = sweep.models().get(trial.key().model());
        TrialUsage effort = trial.effort();
        Optional<FailureAnalysis> analysis = FailureAnalysis.of(trial);
        ObjectNode json = RecordJson.begin(
                messages.stream()
                        .filter(message -> message.speaker() == Message.Speaker.USER)
                        .map(Message::text)
                        .findFirst()
                        .orElse(trial.task()),
                analysis.filter(found -> found.phase() == FailurePhase.MODEL_CALL && answer.isEmpty())
                        .map(found -> "Error: " + found.failure().reason())
                        .orElse(answer),
                new RecordJson.Call(
                        model.name(),
                        effort.modelTime(),
                        effort.usage(),
                        effort.turns(),
                        messages.stream()
                                .mapToLong(message -> message.parts(MessagePart.ToolResult.class)
                                        .size())
                                .sum()),
                trial.endedAt());
        ObjectNode metadata = json.withObjectProperty("metadata").put("complexity", "medium");
        ArrayNode tags = metadata.putArray("tags");
        trial.tags().forEach(tags::add);
        metadata.put("source", "shakedown").put("tool", tool).put("test_scenario", operation);
        RecordJson.setNote(json, analysis.map(DotAiExport::note).orElse(null))
                .put("synthetic", false)
                .put("scripted", model.scripted())
                .put("sweep", sweep.id())
                .put("trial", TrialName.of(sweep, trial))
                .put("status", Texts.label(trial.outcome().status()));
        return json;
    }

    private static FailureNote note(FailureAnalysis analysis) {
        Failure failure = analysis.failure();
        return FailureNoteWriter.of(
                analysis.category(),
                failure.reason() + " (blame: " + Texts.label(failure.blame()) + ", cause: "
                        + Texts.label(failure.cause()) + ")",
                analysis.timeToFailure());
    }

    /** @param response empty for a call that failed, which leaves only its prompt */
    private void debug(StoredTrial trial, String operation, List<Message> messages, Optional<String> response) {
        DebugText text =
                new DebugText(operation, sweep.models().get(trial.key().model()).name(), trial.endedAt());
        // Counting keeps it unique, where the first digits of a hash would not among thousands.
        int id = Integer.parseUnsignedInt(Hashes.hex(sweep.id()).substring(0, 8), 16) + written;
        String stem = String.format(
                Locale.ROOT, "%s/%s_%08x_%s", DEBUG_FOLDER, DEBUG_STAMP.format(trial.endedAt()), id, operation);
        save(stem + DebugFile.PROMPT, text.prompt(messages));
        response.ifPresent(body ->
                save(stem + DebugFile.RESPONSE, text.response(trial.effort().usage(), body)));
    }

    private void save(String name, String text) {
        folder.create(name, text.getBytes(UTF_8));
    }
}
