package dev.shakedown.testing;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A trial outside any sweep, whose model plays the given replies and then says nothing. */
public final class TestingTrial implements Trial {
    public final List<ModelRequest> requests = new ArrayList<>();
    public final Map<String, String> attachments = new LinkedHashMap<>();
    public final Set<String> leases = new HashSet<>();
    public final Deque<ModelReply> replies = new ArrayDeque<>();
    public final Map<String, Object> variables = new HashMap<>();
    public int maxIterations = 3;
    public int repeat = 1;
    public boolean lastingShell = true;

    private final Task task;

    public TestingTrial(Task task, String... replies) {
        this.task = task;
        for (String reply : replies) {
            this.replies.add(ModelReply.scripted(Message.assistant(reply)));
        }
    }

    /** A task with no checks and no solutions. */
    public static Task newTask(Environment environment, Solver solver, Map<String, String> files) {
        return new Task(
                "tests",
                "example",
                List.of("Do the work."),
                List.of(),
                List.of(),
                Map.of(),
                FileTree.ofText(files),
                FileTree.EMPTY,
                null,
                environment,
                solver,
                List.of(),
                null,
                List.of(),
                () -> new Task.Fingerprint("", ""),
                Task.NO_ENVIRONMENT);
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public int repeat() {
        return repeat;
    }

    @Override
    public long seniority() {
        return 0;
    }

    @Override
    public String prompt() {
        return Placeholders.fill(task.prompt(), variables);
    }

    @Override
    public Map<String, Object> variables() {
        return variables;
    }

    @Override
    public RandomGenerator random(String purpose) {
        return new SplittableRandom(Objects.hash(task.id(), repeat, purpose));
    }

    @Override
    public int maxIterations() {
        return maxIterations;
    }

    @Override
    public boolean hasLastingShell() {
        return lastingShell;
    }

    @Override
    public Model model(ModelRole role) {
        return request -> {
            requests.add(request);
            return replies.isEmpty() ? ModelReply.scripted(Message.assistant("")) : replies.remove();
        };
    }

    @Override
    public void attach(String name, String text) {
        attachments.put(name, text);
    }

    @Override
    public void attach(String name, MessagePart.Image image) {
        attachments.put(name, image.base64());
    }

    @Override
    public Lease lease(String kind, String handle) {
        leases.add(handle);
        return () -> leases.remove(handle);
    }
}
