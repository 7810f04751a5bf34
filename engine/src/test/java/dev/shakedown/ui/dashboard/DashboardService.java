package dev.shakedown.ui.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A {@code serve} process with a token, and a command line on the same database. It offers the question files
 * {@code few} and {@code many}, and the model {@code small} of a mock provider, at $0.00014 a call.
 */
final class DashboardService implements AutoCloseable {
    static final String TOKEN = "a-token-for-the-dashboard-tests";

    final MockProvider provider = new MockProvider(DashboardService::right);
    final TestingCli cli;
    final CuttableRelay relay;

    private final Process service;

    DashboardService(Path folder) throws Exception {
        cli = new TestingCli(folder);
        cli.environment.put("SHAKEDOWN_TOKEN", TOKEN);
        cli.write("shakedown.yaml", """
                providers:
                  lab: {base_url: "%1$s", max_concurrency: 100, retries: 0}
                  rationed: {base_url: "%1$s", max_concurrency: 1}
                models:
                  small: {provider: lab, id: tiny, price: {input: 1, output: 2}, params: {max_tokens: 20}}
                  scarce: {provider: rationed, id: scarce, price: {input: 1, output: 2}, params: {max_tokens: 20}}
                """.formatted(provider.url()));
        cli.write("few.jsonl", questions(4));
        cli.write("many.jsonl", questions(120));
        service = cli.start("serve --port 0 few.jsonl many.jsonl");
        Pattern address = Pattern.compile("http://127\\.0\\.0\\.1:(\\d+)\\D");
        Eventually.holds(() -> address.matcher(cli.log()).find() || !service.isAlive());
        Matcher said = address.matcher(cli.log());
        assertThat(said.find()).as(cli.log()).isTrue();
        relay = new CuttableRelay(Integer.parseInt(said.group(1)));
    }

    String url(String view) {
        return "http://127.0.0.1:" + relay.port() + "/#/" + view;
    }

    /** Runs a sweep outside the service, and gives its id. */
    String sweep(String arguments, int exitCode) {
        cli.run("run " + arguments).expect(exitCode);
        return cli.report().at("/sweep/id").asString();
    }

    static int number(MockProvider.Sent request) {
        return Integer.parseInt(request.lastText().split(" ", -1)[0]);
    }

    static MockReply right(MockProvider.Sent request) {
        return MockReply.chat(request, "It is " + number(request) + ".");
    }

    /** A streamed reply that thinks, speaks, and calls one tool. */
    static MockReply call(String text, String tool, String arguments) {
        Map<String, Object> call =
                Map.of("id", "call-1", "type", "function", "function", Map.of("name", tool, "arguments", arguments));
        Map<String, Object> delta = Map.of("reasoning_content", text, "content", text, "tool_calls", List.of(call));
        return MockReply.events(Json.write(Map.of("choices", List.of(Map.of("delta", delta)))) + "\n"
                + "{\"choices\":[{\"delta\":{},\"finish_reason\":\"tool_calls\"}]}\n[DONE]");
    }

    @Override
    public void close() {
        relay.close();
        // First, or the service would wait for the replies that a failed test still holds.
        provider.close();
        service.destroy();
        service.onExit().join();
    }

    /** Each prompt is long enough for the 100 tokens that the mock reports. */
    private static String questions(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "{\"id\": \"q%d\", \"prompt\": \"%d is the number. %s\", \"expected\": %d}\n"
                        .formatted(number, number, "Say it. ".repeat(20), number))
                .collect(Collectors.joining());
    }
}
