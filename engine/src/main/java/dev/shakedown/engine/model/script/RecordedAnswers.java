package dev.shakedown.engine.model.script;

import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.JsonList;
import dev.shakedown.util.input.ScriptedTurns;
import dev.shakedown.util.input.TextFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers from a file, with no call. Repeat n of a task plays its n-th output, and is skipped if there is none. */
public final class RecordedAnswers implements Contestant {
    public static final String KEY = "recorded";

    private final String name;
    private final Path file;
    private final String hash;
    private final Map<String, List<List<Message>>> outputs = new HashMap<>();

    private RecordedAnswers(String name, Path file, String hash) {
        this.name = name;
        this.file = file;
        this.hash = hash;
    }

    /** @throws UserError with all that is wrong with the file */
    public static RecordedAnswers read(String name, Path file) {
        InputProblems problems = new InputProblems();
        Optional<String> text = TextFiles.read(file, problems);
        RecordedAnswers recording = new RecordedAnswers(name, file, Hashes.hex(text.orElse("")));
        text.ifPresent(found -> JsonList.read(file.toString(), found, problems).forEach(recording::add));
        problems.throwIfAny();
        return recording;
    }

    /**
     * @param stored from {@link #settings}
     * @throws UserError if the file is gone or has changed, since a sweep must not mix two sets of answers
     */
    public static RecordedAnswers restore(String name, InputNode stored) {
        RecordedAnswers recording = read(name, Path.of(stored.get(KEY).text().orElseThrow()));
        if (!stored.get("hash").text().orElse("").equals(recording.hash)) {
            throw new UserError(
                    recording.file + " has changed since the sweep began; put it back, or start a new sweep");
        }
        return recording;
    }

    private void add(InputNode entry) {
        InputNode given = entry.get("outputs").required();
        if (given.isPresent() && !given.isList()) {
            given.problem("'outputs' must be a list, with one answer for each repeat");
        }
        List<List<Message>> answers = given.list().stream()
                .map(output -> output.isList()
                        ? ScriptedTurns.read(output)
                        : List.of(Message.assistant(ScriptedTurns.replyText(output))))
                .toList();
        entry.get("task_id").required().text().map(String::strip).ifPresent(id -> {
            if (outputs.put(id, answers) != null) {
                entry.problem("the task '" + id + "' is given twice");
            }
        });
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean scripted() {
        return true;
    }

    @Override
    public Map<String, Object> settings() {
        return Map.of(KEY, file.toString(), "hash", hash);
    }

    @Override
    public Model play(Trial trial, CallMeter meter) {
        Task task = trial.task();
        List<List<Message>> answers =
                outputs.getOrDefault(task.suite() + "/" + task.id(), outputs.getOrDefault(task.id(), List.of()));
        if (trial.repeat() > answers.size()) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    file.getFileName() + " has " + Texts.count(answers.size(), "output") + " for '" + task.id()
                            + "', and this is repeat " + trial.repeat());
        }
        Iterator<Message> replies = answers.get(trial.repeat() - 1).iterator();
        return request -> ModelReply.scripted(replies.hasNext() ? replies.next() : Message.assistant(""));
    }
}
