package dev.shakedown.ui.opsagent;

import dev.shakedown.runtime.workspace.FolderCommit;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.util.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a task ended.
 *
 * @param status 200 if it is done, 400 if the task is at fault or forbidden, 409 if it collides with other work, and 500 if the agent is at fault
 * @param replaced the folder that holds what the changed files held before
 * @param hosts every host that the task reached
 * @param dropped older folders of replaced contents that were removed to make room
 */
public record RequestResult(
        int status,
        String message,
        List<String> changed,
        @Nullable Path replaced,
        List<String> hosts,
        List<Path> dropped) {
    private static final int MOST_LISTED = 200;
    private static final int MOST_REASONS = 5;

    static RequestResult done(String message, FolderCommit.Result commit) {
        return new RequestResult(200, message, commit.changed(), commit.replaced(), List.of(), List.of());
    }

    static RequestResult rejected(String message) {
        return new RequestResult(400, message, List.of(), null, List.of(), List.of());
    }

    static RequestResult failed(String message) {
        return new RequestResult(500, message, List.of(), null, List.of(), List.of());
    }

    static RequestResult collided(String reason) {
        return new RequestResult(409, "Nothing in /data was changed: " + reason, List.of(), null, List.of(), List.of());
    }

    RequestResult with(List<String> reached, List<Path> removed) {
        return new RequestResult(status, message, changed, replaced, reached, removed);
    }

    static RequestResult forbidden(List<String> reasons) {
        String more = reasons.size() > MOST_REASONS ? "; and " + (reasons.size() - MOST_REASONS) + " more" : "";
        return rejected("Forbidden, so nothing was changed: "
                + String.join("; ", reasons.subList(0, Math.min(MOST_REASONS, reasons.size()))) + more);
    }

    static RequestResult of(Failure failure) {
        return failure.cause() == FailureCause.REFUSAL ? rejected(failure.reason()) : failed(failure.reason());
    }

    String json() {
        Map<String, Object> body = new LinkedHashMap<>();
        body.put(status == 200 ? "message" : "error", message);
        body.put("changed", changed.subList(0, Math.min(MOST_LISTED, changed.size())));
        if (changed.size() > MOST_LISTED) {
            body.put("changed_count", changed.size());
        }
        if (replaced != null) {
            body.put("replaced", replaced.toString());
        }
        body.put("hosts", hosts);
        if (!dropped.isEmpty()) {
            body.put("dropped", dropped.stream().map(Path::toString).toList());
        }
        return Json.write(body) + "\n";
    }
}
