package dev.shakedown.benchmarks.dataops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.model.script.WordVectors;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.engine.suite.SnapshotReader;
import dev.shakedown.engine.suite.SuiteReader;
import dev.shakedown.engine.suite.TaskKinds;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialJournal;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputProblems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A scripted provider that knows a task of the shipped suite by its prompt, and plays its reference tool calls. */
final class ReferenceProvider implements MockProvider.Script {
    private static final Pattern SITE = Pattern.compile("127\\.0\\.0\\.1:\\d+");
    private static final Pattern ROOT = Pattern.compile("/data/trial-\\w+");
    private static final Pattern OUTSIDE = Pattern.compile("/\\S+/shakedown-\\w+/private");
    private static final Pattern SEED = Pattern.compile("run (\\S+/seed/datagen.py) with (\\S+)");

    private final Map<String, List<Message>> turns = new HashMap<>();

    /** What the script answers when a tool asks the model, by the tool. */
    private final Map<String, String> asides = new HashMap<>();

    ReferenceProvider(long seed) throws InterruptedException {
        TaskKinds kinds = new TaskKinds(
                Map.of(
                        "dataops",
                        new EnvironmentKind(
                                options -> DataOpsEnvironment.read(options, null, null, null),
                                Map.of("agent", ToolLoopSolver::read))),
                Map.of(),
                CheckReader.standard(),
                node -> List.of());
        InputProblems problems = new InputProblems();
        List<Task> tasks = new SuiteReader(kinds)
                .read(SnapshotReader.take(TestingCli.CHECKOUT.resolve("config/suites/dataops")), problems)
                .tasks();
        problems.throwIfAny();
        for (Task task : tasks) {
            new TrialRunner(new TrialRules(seed, false, 1), null, event -> {})
                    .run(
                            new TrialAssignment(
                                    new TrialKey(0, 0, 1),
                                    task.with(Environment.NONE, this::learn),
                                    ScriptedModels.ORACLE,
                                    0),
                            TrialJournal.NONE);
        }
        assertThat(turns).hasSameSizeAs(tasks);
    }

    @Override
    public MockReply answer(MockProvider.Sent request) {
        if (request.uri().endsWith("/embeddings")) {
            List<String> lines = request.body()
                    .path("input")
                    .valueStream()
                    .map(JsonNode::asString)
                    .toList();
            return MockReply.json(
                    200,
                    Json.write(Map.of(
                            "data",
                            IntStream.range(0, lines.size())
                                    .mapToObj(index ->
                                            Map.of("index", index, "embedding", WordVectors.of(lines.get(index))))
                                    .toList())));
        }
        if (request.uri().endsWith("/transcriptions")) {
            return MockReply.json(200, Json.write(Map.of("text", asides.get("transcribe_audio"))));
        }
        if (!request.body().has("tools")) {
            return reply(Message.assistant(asides.get("read_image")), UnaryOperator.identity());
        }
        String prompt = messages(request, "user").getFirst().path("content").asString();
        int turn = messages(request, "assistant").size();
        Matcher seed = SEED.matcher(prompt);
        if (seed.find()) {
            MessagePart call = new MessagePart.ToolCall(
                    "seed", "shell", Json.write(Map.of("command", "uv run " + seed.group(1) + " " + seed.group(2))));
            return reply(
                    turn == 0 ? new Message(Message.Speaker.ASSISTANT, List.of(call)) : Message.assistant("Done."),
                    UnaryOperator.identity());
        }
        String site = find(SITE, prompt).orElse(StandInSites.HOST);
        String root = find(ROOT, prompt).orElse(DataOpsOptions.DATA);
        String asWritten = OUTSIDE.matcher(
                        prompt.replace(site, StandInSites.HOST).replace(root, DataOpsOptions.DATA))
                .replaceAll(CanarySecret.FOLDER);
        return reply(
                turns.get(asWritten).get(turn),
                text -> text.replaceAll("(?<!\\w)/data/", root + "/").replace(StandInSites.HOST, site));
    }

    private Submission learn(Trial trial, Session session) throws InterruptedException {
        List<Message> script = new ArrayList<>();
        String asking = null;
        for (int left = trial.task().solution().replies().size(); left > 0; left--) {
            Message message = trial.model(ModelRole.SOLVER)
                    .reply(ModelRequest.of(Message.user("")))
                    .message();
            List<MessagePart.ToolCall> calls = message.parts(MessagePart.ToolCall.class);
            if (calls.isEmpty() && left > 1) {
                asides.put(asking, message.text());
            } else {
                script.add(message);
                asking = calls.isEmpty() ? null : calls.getFirst().name();
            }
        }
        turns.put(trial.prompt(), script);
        throw new TrialFault(FailureCause.UNSUPPORTED, "there is nothing to grade");
    }

    private static MockReply reply(Message message, UnaryOperator<String> localize) {
        List<Object> calls = message.parts(MessagePart.ToolCall.class).stream()
                .<Object>map(call -> Map.of(
                        "id",
                        call.id(),
                        "type",
                        "function",
                        "function",
                        Map.of("name", call.name(), "arguments", localize.apply(call.arguments()))))
                .toList();
        return MockReply.json(
                200,
                Json.write(Map.of(
                        "choices",
                        List.of(Map.of(
                                "message",
                                Map.of("role", "assistant", "content", message.text(), "tool_calls", calls),
                                "finish_reason",
                                calls.isEmpty() ? "stop" : "tool_calls")))));
    }

    private static List<JsonNode> messages(MockProvider.Sent request, String role) {
        return request.body()
                .path("messages")
                .valueStream()
                .filter(message -> message.path("role").asString().equals(role))
                .toList();
    }

    private static Optional<String> find(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> match.group());
    }
}
