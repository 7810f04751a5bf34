package dev.shakedown.ui.web;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpServerResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends a request with an RFC 9457 document. */
final class HttpProblem extends RuntimeException {
    private static final Logger LOG = LoggerFactory.getLogger(HttpProblem.class);

    private final int status;

    private record Document(
            String title, int status, @Nullable String detail) {}

    HttpProblem(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    static HttpProblem badRequest(String detail) {
        return new HttpProblem(400, detail);
    }

    static HttpProblem notFound(String detail) {
        return new HttpProblem(404, detail);
    }

    static HttpProblem conflict(String detail) {
        return new HttpProblem(409, detail);
    }

    static HttpProblem unavailable(String detail) {
        return new HttpProblem(503, detail);
    }

    /** What a client may know of a failure. The rest goes to the log. */
    static HttpProblem of(Throwable failure) {
        if (failure instanceof HttpProblem problem) {
            return problem;
        }
        if (failure instanceof UserError) {
            return new HttpProblem(422, String.valueOf(failure.getMessage()));
        }
        if (failure instanceof InterruptedException) {
            return unavailable("the database has not answered in time; try again");
        }
        LOG.error("a request failed", failure);
        return SweepStore.isFailure(failure)
                ? unavailable("the database failed; the service's log says how")
                : new HttpProblem(500, "this is a bug in Shakedown; the service's log has more");
    }

    /** Once the head is out, only a broken connection can tell the client that the body is not whole. */
    void send(HttpServerResponse response) {
        if (response.ended() || response.closed()) {
            return;
        }
        if (response.headWritten()) {
            response.reset();
            return;
        }
        if (status == 401) {
            response.putHeader("WWW-Authenticate", "Bearer");
        } else if (status == 503) {
            response.putHeader("Retry-After", "1");
        }
        response.setStatusCode(status)
                .putHeader("Content-Type", "application/problem+json")
                .end(Json.write(new Document(HttpResponseStatus.valueOf(status).reasonPhrase(), status, getMessage())));
    }
}
