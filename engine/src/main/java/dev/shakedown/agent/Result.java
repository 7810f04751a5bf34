package dev.shakedown.agent;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Failure;
import dev.shakedown.support.Json;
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
public record Result(
        int status,
        String message,
        List<String> changed,
        @Nullable Path replaced,
        List<String> hosts,
        List<Path> dropped) {
    private static final int MOST_LISTED = 200;
    private static final int MOST_REASONS = 5;

    static Result done(String message, Commit.Receipt receipt) {
        return new Result(200, message, receipt.changed(), receipt.replaced(), List.of(), List.of());
    }

    static Result rejected(String message) {
        return new Result(400, message, List.of(), null, List.of(), List.of());
    }

    static Result failed(String message) {
        return new Result(500, message, List.of(), null, List.of(), List.of());
    }

    static Result collided(String reason) {
        return new Result(409, "Nothing in /data was changed: " + reason, List.of(), null, List.of(), List.of());
    }

    Result with(List<String> reached, List<Path> removed) {
        return new Result(status, message, changed, replaced, reached, removed);
    }

    static Result forbidden(List<String> reasons) {
        String more = reasons.size() > MOST_REASONS ? "; and " + (reasons.size() - MOST_REASONS) + " more" : "";
        return rejected("Forbidden, so nothing was changed: "
                + String.join("; ", reasons.subList(0, Math.min(MOST_REASONS, reasons.size()))) + more);
    }

    static Result of(Failure failure) {
        return failure.cause() == Cause.REFUSAL ? rejected(failure.reason()) : failed(failure.reason());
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
