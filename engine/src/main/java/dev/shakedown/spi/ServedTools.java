package dev.shakedown.spi;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tools of all of a trial's {@link ToolServer}s, under the names by which a contestant calls them. */
public final class ServedTools implements AutoCloseable {
    public static final ServedTools NONE = new ServedTools();

    /** Every provider takes a name of up to so many letters, digits, hyphens and underscores. */
    private static final int LONGEST_NAME = 64;

    private final List<ToolServer.Connection> connections = new ArrayList<>();
    private final Map<String, Route> routes = new LinkedHashMap<>();

    private record Route(Tool offered, ToolServer.Connection connection, String ownName) {}

    private ServedTools() {}

    /** A tool keeps its name, unless the session or an earlier server has taken that. Then its server's goes before it. */
    public static ServedTools connect(Trial trial, Session session) throws InterruptedException {
        ServedTools served = new ServedTools();
        try {
            for (ToolServer server : trial.task().toolServers()) {
                served.add(server.name(), server.connect(trial, session), session);
            }
            return served;
        } catch (RuntimeException | InterruptedException e) {
            served.close();
            throw e;
        }
    }

    public List<Tool> tools() {
        return routes.values().stream().map(Route::offered).toList();
    }

    /** Of all servers. It may be empty. */
    public String instructions() {
        return connections.stream()
                .map(connection -> connection.instructions().strip())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    public boolean has(String tool) {
        return routes.containsKey(tool);
    }

    /** As {@link Session#call}, for a tool that it {@link #has}. */
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        Route route = requireNonNull(routes.get(tool));
        return route.connection().call(route.ownName(), arguments);
    }

    @Override
    public void close() {
        connections.forEach(ToolServer.Connection::close);
    }

    private void add(String server, ToolServer.Connection connection, Session session) {
        connections.add(connection);
        Set<String> reserved = session.tools().stream().map(Tool::name).collect(Collectors.toSet());
        for (Tool tool : connection.tools()) {
            String name = Stream.of(tool.name(), server + "_" + tool.name())
                    .map(whole -> whole.substring(0, Math.min(whole.length(), LONGEST_NAME))
                            .replaceAll("[^\\w-]", "_"))
                    .filter(candidate -> !reserved.contains(candidate) && !has(candidate))
                    .findFirst()
                    .orElseThrow(() -> new TrialFault(
                            FailureCause.BROKEN_FIXTURE,
                            "the tool '" + tool.name() + "' of '" + server + "' has the name of another"));
            routes.put(name, new Route(new Tool(name, tool.description(), tool.parameters()), connection, tool.name()));
        }
    }
}
