package dev.shakedown.runtime.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.BoundedWebClient;
import dev.shakedown.util.Json;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpRequest;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The REST API that Incus and LXD share, within one project. A call throws an {@link IncusRefusal} if the daemon refuses, and
 * a {@link TrialFault} of the environment if it does not answer.
 */
public record IncusApi(IncusConnection connection, String project) {
    public static final Duration ANSWER_LIMIT = Duration.ofMinutes(2);
    public static final int LARGEST_REPLY = 16 << 20;

    /** The first launch from an image unpacks it. */
    private static final Duration LONGEST_OPERATION = Duration.ofMinutes(10);

    private static final int SUCCESS = 200;

    /** Errors that are about the daemon, whatever was asked. The spaces keep a name from matching. */
    private static final Pattern DAEMON_FAILURE =
            Pattern.compile("is shutting down|database is locked|to begin transaction");

    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public IncusApi in(String otherProject) {
        return new IncusApi(connection, otherProject);
    }

    String uri(String path) {
        return "/1.0" + path + (path.contains("?") ? "&" : "?") + "project=" + project;
    }

    JsonNode get(String path) throws InterruptedException {
        return get(path, ANSWER_LIMIT);
    }

    JsonNode get(String path, Duration limit) throws InterruptedException {
        return exchange(HttpMethod.GET, path, Buffer.buffer(), limit).path("metadata");
    }

    Optional<JsonNode> find(String path) throws InterruptedException {
        try {
            return Optional.of(get(path));
        } catch (IncusRefusal refusal) {
            if (refusal.isNotFound()) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    void post(String path, Object body) throws InterruptedException {
        finish(begin(HttpMethod.POST, path, body));
    }

    void put(String path, Object body) throws InterruptedException {
        finish(begin(HttpMethod.PUT, path, body));
    }

    void delete(String path) throws InterruptedException {
        finish(exchange(HttpMethod.DELETE, path, Buffer.buffer(), ANSWER_LIMIT));
    }

    /** Returns the reply, and does not wait for the operation that it may name. */
    JsonNode begin(HttpMethod method, String path, Object body) throws InterruptedException {
        return exchange(method, path, Buffer.buffer(Json.write(body)), ANSWER_LIMIT);
    }

    /** Waits until the operation that a reply names, if any, has succeeded. */
    void finish(JsonNode reply) throws InterruptedException {
        if (!reply.path("type").asString("").equals("async")) {
            return;
        }
        JsonNode operation = outcome(reply, LONGEST_OPERATION)
                .orElseThrow(() ->
                        connection.lost("an operation did not end in " + LONGEST_OPERATION.toMinutes() + " minutes"));
        if (operation.path("status_code").asInt(0) != SUCCESS) {
            throw failure(operation);
        }
    }

    /** The operation once it has ended, well or badly. Empty if it is still running at the limit. */
    Optional<JsonNode> outcome(JsonNode reply, Duration limit) throws InterruptedException {
        String path = "/operations/" + reply.at("/metadata/id").asString("");
        JsonNode operation;
        try {
            operation = get(path + "/wait?timeout=" + Math.ceilDiv(limit.toMillis(), 1000), limit.plus(ANSWER_LIMIT));
        } catch (IncusRefusal refusal) {
            // LXD describes a failed or unfinished operation. Incus only reports an error, and has to be asked again.
            operation = find(path).orElseThrow(() -> connection.lost("it forgot an operation: " + refusal.reason()));
        }
        return Optional.of(operation).filter(known -> known.path("status_code").asInt(0) >= SUCCESS);
    }

    RuntimeException failure(JsonNode operation) {
        return refusal(
                operation.path("status_code").asInt(0), operation.path("err").asString(""));
    }

    /** Reads a reply. Its own code counts, since an error can come with HTTP status 200. */
    public JsonNode open(BoundedWebClient.Response response) {
        JsonNode reply;
        try {
            reply = Json.MAPPER.readTree(response.body().getBytes());
        } catch (JacksonException e) {
            reply = Json.MAPPER.missingNode();
        }
        return switch (reply.path("type").asString("")) {
            case "sync", "async" -> reply;
            case "error" ->
                throw refusal(
                        reply.path("error_code").asInt(response.status()),
                        reply.path("error").asString(""));
            default -> throw connection.lost("its answer (HTTP " + response.status() + ") is not that of Incus or LXD");
        };
    }

    TrialFault noAnswer(Duration limit) {
        return connection.lost("no answer in " + limit.toSeconds() + " s");
    }

    private JsonNode exchange(HttpMethod method, String path, Buffer body, Duration limit) throws InterruptedException {
        return send(
                method,
                path,
                request -> request.putHeader("Content-Type", "application/json").sendBuffer(body),
                limit);
    }

    /** Returns the reply to a request whose headers and body are the sender's. */
    JsonNode send(HttpMethod method, String path, Function<HttpRequest<Void>, Future<?>> sender, Duration limit)
            throws InterruptedException {
        try {
            return open(connection.send(method, uri(path), sender, LARGEST_REPLY, limit));
        } catch (TimeoutException e) {
            throw noAnswer(limit);
        }
    }

    private RuntimeException refusal(int code, String message) {
        return DAEMON_FAILURE.matcher(message).find() ? connection.lost(message) : new IncusRefusal(code, message);
    }
}
