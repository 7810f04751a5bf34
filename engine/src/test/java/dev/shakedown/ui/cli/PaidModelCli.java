package dev.shakedown.ui.cli;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A command line that is set up with one paid model, {@code small}, on a mock provider. Each call costs $0.00014. */
final class PaidModelCli implements AutoCloseable {
    static final String KEY = "sk-lab-0123456789abcdef";

    final MockProvider provider = new MockProvider(PaidModelCli::right);
    final TestingCli cli;

    PaidModelCli(Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write(".env", "LAB_KEY=" + KEY);
        configure("price: {input: 1, output: 2}, params: {max_tokens: 20}");
    }

    void configure(String model) throws IOException {
        cli.write("shakedown.yaml", """
                providers:
                  lab: {base_url: "%s", api_key_env: LAB_KEY, max_concurrency: 1000, retries: 1, retry_delay: 1ms, throttle_timeout: 1s}
                models:
                  small: {provider: lab, id: tiny, %s}
                  other: {provider: lab, id: other}
                default_models: [small]
                """.formatted(provider.url(), model));
    }

    /** Writes {@code cases.jsonl}. Each prompt is long enough for the 100 tokens that the mock reports. */
    void questions(int count) throws IOException {
        cli.write(
                "cases.jsonl",
                IntStream.rangeClosed(1, count)
                        .mapToObj(number -> "{\"prompt\": \"%d is the number. %s\", \"expected\": %d}\n"
                                .formatted(number, "Say it. ".repeat(20), number))
                        .collect(Collectors.joining()));
    }

    static int number(MockProvider.Sent request) {
        return Integer.parseInt(request.lastText().split(" ", -1)[0]);
    }

    static MockReply right(MockProvider.Sent request) {
        return MockReply.chat(request, "It is " + number(request) + ".");
    }

    int requests() {
        return provider.requests().size();
    }

    @Override
    public void close() {
        provider.close();
    }

    /** Writes the suite {@code chores}, whose two tasks each need the file {@code done}, and has the model work in two turns. */
    void chores(String secondNote) throws IOException {
        for (String task : List.of("first", "second")) {
            cli.write(
                    "chores/" + task + "/task.yaml",
                    "prompt: Do the " + task + " chore.\nenvironment: sandbox\nchecks: [{file: done, exists: true}]\n");
            cli.write("chores/" + task + "/files/note", task.equals("first") ? "one" : secondNote);
        }
        Map<String, String> function =
                Map.of("name", "shell", "arguments", Json.write(Map.of("command", "cat note; date; touch done")));
        Map<String, Object> delta = Map.of(
                "tool_calls", List.of(Map.of("index", 0, "id", "call", "type", "function", "function", function)));
        provider.script(request ->
                request.body().path("messages").findValues("tool_call_id").isEmpty()
                        ? MockReply.events(Json.write(Map.of(
                                        "choices", List.of(Map.of("delta", delta, "finish_reason", "tool_calls"))))
                                + "\n[DONE]")
                        : MockReply.chat(request, "Done."));
    }
}
