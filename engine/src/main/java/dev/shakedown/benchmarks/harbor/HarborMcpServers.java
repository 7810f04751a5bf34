package dev.shakedown.benchmarks.harbor;

import dev.shakedown.agents.mcp.McpAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a task's {@code mcp_servers}. */
final class HarborMcpServers {
    private static final String STANDARD_STREAMS = "stdio";
    private static final String EVENTS = "sse";
    private static final String HTTP = "streamable-http";

    /** Java's client sets these itself. */
    private static final Pattern FIXED_HEADERS = Pattern.compile("(?i)host|connection|content-length|expect|upgrade");

    private HarborMcpServers() {}

    /** @param unsupported is told of each that cannot be honoured, and why */
    static List<HarborTask.NamedServer> read(TomlTable environment, Consumer<String> unsupported) {
        return environment.tables("mcp_servers").stream()
                .flatMap(table -> server(table, unsupported).stream())
                .toList();
    }

    private static Optional<HarborTask.NamedServer> server(TomlTable table, Consumer<String> unsupported) {
        String name = table.get("name").required().text().orElse("");
        String transport = table.get("transport")
                .choice(
                        "transport",
                        Map.of(STANDARD_STREAMS, STANDARD_STREAMS, EVENTS, EVENTS, HTTP, HTTP, "http", HTTP))
                .orElse(EVENTS);
        table.pass("command", "args", "url", "headers");
        if (transport.equals(STANDARD_STREAMS)) {
            List<String> command = Stream.concat(
                            table.get("command").required().text().stream(), table.get("args").texts().stream())
                    .toList();
            return Optional.of(new HarborTask.NamedServer(name, command, null));
        }
        Map<String, String> headers = new TreeMap<>();
        table.get("headers").entries().forEach((header, value) -> {
            String text = value.text().orElse("");
            headers.put(header, text);
            if (text.contains("${")
                    || !text.matches("[ -~]*")
                    || !header.matches("[\\w-]+")
                    || FIXED_HEADERS.matcher(header).matches()) {
                unsupported.accept(table.name("headers." + header)
                        + " cannot be honoured: only plain headers are sent, and no variables");
            }
        });
        return McpAddress.readUrl(table.get("url").required()).map(url -> {
            if (url.getScheme().equals("https")) {
                unsupported.accept(table.name("url") + " cannot be honoured: a task's servers are reached without TLS");
            }
            return new HarborTask.NamedServer(name, List.of(), new McpAddress(url, transport.equals(EVENTS), headers));
        });
    }
}
