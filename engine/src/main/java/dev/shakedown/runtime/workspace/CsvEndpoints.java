package dev.shakedown.runtime.workspace;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/**
 * Endpoints that filter a CSV file. Each is defined by a small file in the data folder, so it is committed with the rest
 * of a request's work and outlives the process. The CSV file is read anew for each answer.
 */
public record CsvEndpoints(DataFolder data) {
    private static final Pattern ROUTE = Pattern.compile("(?=.{2,80}$)(/[\\w-][\\w.-]*)+");
    private static final Set<String> TAKEN = Set.of("/run", "/read", "/healthz");
    private static final int LARGEST = 32 << 20;

    /**
     * A JSON array of the matching rows, or empty if nothing is published there.
     *
     * @throws UserError if the query names a column that the file lacks
     * @throws TrialFault if the file is no longer a table
     */
    public Optional<String> answer(String route, Map<String, List<String>> query) {
        Optional<CsvTable> table;
        try {
            table = Optional.of(route)
                    .filter(ROUTE.asMatchPredicate())
                    .flatMap(known -> load(fileOf(known)))
                    .map(definition ->
                            Json.MAPPER.readTree(definition).path("csv").asString(""))
                    .flatMap(path -> load(path).map(content -> CsvTable.read(path, content)));
        } catch (UserError | JacksonException e) {
            throw new TrialFault(FailureCause.WRONG_RESULT, "the endpoint " + route + " is broken: " + e.getMessage());
        }
        return table.map(found -> Json.write(found.filter(query)));
    }

    /** @throws UserError if the route or the path cannot be used */
    static String define(String route, String path) {
        if (!ROUTE.matcher(route).matches() || TAKEN.contains(route)) {
            throw new UserError("'route' must be a path such as /api/people, other than /run, /read and /healthz");
        }
        if (!Path.of(path).startsWith(DataFolder.INSIDE)) {
            throw new UserError("only a file in /data can be published");
        }
        return Json.write(Map.of("csv", path)) + "\n";
    }

    static String fileOf(String route) {
        return "/data/.endpoints/" + route.substring(1).replace('/', '+') + ".json";
    }

    private Optional<byte[]> load(String path) {
        try {
            Optional<byte[]> content = data.read(path, LARGEST + 1);
            if (content.isPresent() && content.get().length > LARGEST) {
                throw new UserError(path + " is larger than " + (LARGEST >> 20) + " MiB");
            }
            return content;
        } catch (IOException e) {
            throw DataWorkspace.lost(e);
        }
    }
}
