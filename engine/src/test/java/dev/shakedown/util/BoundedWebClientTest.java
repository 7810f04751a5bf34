package dev.shakedown.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.util.BoundedWebClient.Response;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.RequestOptions;
import io.vertx.ext.web.client.HttpRequest;
import io.vertx.junit5.VertxExtension;
import io.vertx.junit5.VertxTestContext;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that takes a context ends only once the server has seen the client hang up. */
@ExtendWith(VertxExtension.class)
class BoundedWebClientTest {
    private static final int MOST_BYTES = 4;
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private volatile Handler<HttpServerRequest> server;
    private HttpClient connections;
    private int port;

    @BeforeEach
    void listen(Vertx vertx) throws InterruptedException {
        connections = vertx.createHttpClient();
        port = Await.await(vertx.createHttpServer()
                        .requestHandler(request -> server.handle(request))
                        .listen(0, "127.0.0.1"))
                .actualPort();
    }

    @Test
    void theTargetGoesAsWrittenAndARedirectIsNotFollowed() throws Exception {
        server = request -> request.response()
                .setStatusCode(302)
                .putHeader("Location", request.uri())
                .end("four");
        Response response = get(AMPLE);
        assertThat(response.status()).isEqualTo(302);
        assertThat(response.headers().get("Location")).isEqualTo("/a?b=%2B%20%26");
        assertThat(response.body()).hasToString("four");
        assertThat(response.whole()).isTrue();
    }

    @Test
    void aBodyPastTheLimitIsCutOff(VertxTestContext hangUp) throws Exception {
        server = request -> endless(request, hangUp).putHeader("Kind", "file").write("five!");
        Response response = get(AMPLE);
        assertThat(response.whole()).isFalse();
        assertThat(response.headers().get("Kind")).isEqualTo("file");
    }

    @Test
    void aBodyThatNeverEndsTimesOut(VertxTestContext hangUp) throws Exception {
        // Leaves a connection open, so that the short limit is not spent on making one.
        server = request -> request.response().end();
        get(AMPLE);
        server = request -> endless(request, hangUp).write("a");
        assertThatThrownBy(() -> get(Duration.ofSeconds(1))).isInstanceOf(TimeoutException.class);
    }

    @Test
    void anInterruptionHangsUp(VertxTestContext hangUp) {
        Thread caller = Thread.currentThread();
        server = request -> {
            endless(request, hangUp);
            caller.interrupt();
        };
        assertThatThrownBy(() -> get(AMPLE)).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aBodyThatBreaksOffIsAFailure() {
        server = request -> request.response()
                .setChunked(true)
                .write("a")
                .onComplete(sent -> request.connection().close());
        assertThatThrownBy(() -> get(AMPLE)).hasMessageContaining("closed");
    }

    private static HttpServerResponse endless(HttpServerRequest request, VertxTestContext hangUp) {
        request.connection().closeHandler(closed -> hangUp.completeNow());
        return request.response().setChunked(true);
    }

    private Response get(Duration limit) throws InterruptedException, TimeoutException {
        RequestOptions target =
                new RequestOptions().setHost("127.0.0.1").setPort(port).setURI("/a?b=%2B%20%26");
        return new BoundedWebClient(connections).send(target, HttpRequest::send, MOST_BYTES, limit);
    }
}
