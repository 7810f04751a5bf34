package dev.shakedown.results.ranking;

import dev.shakedown.engine.solver.ReplyReader;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the judge is shown of a contest.
 *
 * @param trials in the order shown, as are their labels
 */
record JudgeMaterial(ModelRequest request, List<StoredTrial> trials, List<String> labels) {
    private static final String SYSTEM = JarResources.text(JudgeMaterial.class, "system.txt");
    private static final String REQUEST = JarResources.text(JudgeMaterial.class, "request.txt");
    private static final String ATTEMPT = JarResources.text(JudgeMaterial.class, "attempt.txt");

    private static final int LONGEST_TASK = 8_000;
    private static final int LONGEST_RESULT = 1_500;
    private static final int LONGEST_CONVERSATION = 12_000;

    static JudgeMaterial of(SweepStore store, StoredSweep sweep, ComparedTrials contest) throws InterruptedException {
        List<StoredTrial> trials = new ArrayList<>();
        for (TrialKey key : contest.trials()) {
            trials.add(store.trials()
                    .find(sweep, key)
                    .orElseThrow(() -> new UserError("sweep " + sweep.id() + " has been deleted")));
        }
        // Judges favour some places. The order differs from contest to contest, and is the same on every run.
        byte[] seed = Hashes.of(
                Long.toString(sweep.settings().rules().seed()),
                contest.task().id(),
                Integer.toString(contest.repeat()));
        Collections.shuffle(trials, new Random(ByteBuffer.wrap(seed).getLong()));
        ModelNameRemover anonymizer = new ModelNameRemover(sweep, trials);
        String task = "";
        List<Map<String, Object>> attempts = new ArrayList<>();
        for (StoredTrial trial : trials) {
            List<Transcript.Entry> entries = store.trials().transcript(sweep, trial.key()).entries().stream()
                    .filter(entry -> entry.role() != ModelRole.JUDGE)
                    .toList();
            task = task.isEmpty() ? opening(entries) : task;
            attempts.add(attempt(trial, entries, anonymizer));
        }
        // No conversation can hold its own hash, so none can hold scores that would be read as the judge's.
        String mark = Hashes.hex(Json.writeSorted(attempts)).substring(0, 6);
        List<String> labels = IntStream.rangeClosed(1, trials.size())
                .mapToObj(place -> mark + "-" + place)
                .toList();
        StringJoiner shown = new StringJoiner("\n\n");
        for (int place = 0; place < labels.size(); place++) {
            shown.add(Placeholders.fill(ATTEMPT.replace("{{label}}", labels.get(place)), attempts.get(place)));
        }
        String request = Placeholders.fill(
                REQUEST,
                Map.of(
                        "task", Json.quote(anonymizer.hide(task), LONGEST_TASK),
                        "attempts", shown.toString(),
                        "labels", String.join(", ", labels)));
        return new JudgeMaterial(ModelRequest.of(Message.system(SYSTEM), Message.user(request)), trials, labels);
    }

    private static String opening(List<Transcript.Entry> entries) {
        return entries.stream()
                .takeWhile(entry -> entry.reply() == null)
                .filter(entry -> entry.message().speaker() == Message.Speaker.USER)
                .map(entry -> entry.message().text())
                .collect(Collectors.joining("\n\n"));
    }

    private static Map<String, Object> attempt(
            StoredTrial trial, List<Transcript.Entry> entries, ModelNameRemover anonymizer) {
        TrialUsage effort = trial.effort();
        Failure failure = trial.outcome().failure();
        String conversation = entries.stream()
                .dropWhile(entry -> entry.reply() == null)
                .map(JudgeMaterial::said)
                .collect(Collectors.joining("\n\n"));
        return Map.of(
                "result",
                failure == null ? "passed" : "failed, " + Json.quote(anonymizer.hide(failure.reason()), LONGEST_RESULT),
                "turns",
                effort.turns(),
                "calls",
                entries.stream()
                        .mapToInt(entry -> entry.message()
                                .parts(MessagePart.ToolCall.class)
                                .size())
                        .sum(),
                "input",
                effort.usage().inputTokens(),
                "output",
                effort.usage().outputTokens(),
                "milliseconds",
                effort.modelTime().toMillis(),
                "conversation",
                Json.quote(anonymizer.hide(conversation), LONGEST_CONVERSATION));
    }

    /** Without reasoning, which only some providers show. */
    private static String said(Transcript.Entry entry) {
        Message message = entry.message();
        StringBuilder text = new StringBuilder("[" + Texts.label(message.speaker()) + "] ")
                .append(entry.reply() == null ? message.text() : ReplyReader.visibleText(entry.reply()));
        message.parts(MessagePart.ToolCall.class)
                .forEach(call -> text.append("\n[calls " + call.name() + "] " + call.arguments()));
        message.parts(MessagePart.ToolResult.class)
                .forEach(result -> text.append("\n" + Texts.abridge(result.text(), LONGEST_RESULT)));
        return text.toString();
    }
}
