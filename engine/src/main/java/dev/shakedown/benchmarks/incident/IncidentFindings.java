package dev.shakedown.benchmarks.incident;

import dev.shakedown.spi.Evidence;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/**
 * What the examination found. It is stored as the trial's observation.
 *
 * @param problems by the name of a check: what was wrong, or "" if nothing was. One that was not tried is absent.
 * @param unrepaired by the name of a fault or ticket: why it does not count as repaired
 * @param restarted the services that the contestant restarted or stopped
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
record IncidentFindings(
        Map<String, String> problems,
        Map<String, String> unrepaired,
        List<String> restarted,
        int requests,
        int brokenRequests,
        int acknowledgedWrites) {
    private static final String KEY = "incident";

    static IncidentFindings of(Evidence evidence) {
        return Json.MAPPER.convertValue(evidence.observation().get(KEY), IncidentFindings.class);
    }

    Map<String, Object> toJson() {
        return Json.readObject(Json.write(Map.of(KEY, this)));
    }
}
