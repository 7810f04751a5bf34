package dev.shakedown.runtime.egress;

import dev.shakedown.util.Await;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on loopback that says what it was asked. It also redirects to its query, and has one Python script. */
public final class TestingSite implements AutoCloseable {
    public final List<String> requests = new CopyOnWriteArrayList<>();

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final HttpServer server = Await.awaitUninterruptibly(vertx.createHttpServer()
            .requestHandler(request -> request.body().onSuccess(body -> serve(request, body.toString())))
            .listen(0, "127.0.0.1"));

    public int port() {
        return server.actualPort();
    }

    private void serve(HttpServerRequest request, String body) {
        requests.add(request.uri());
        HttpServerResponse response = request.response();
        switch (request.path()) {
            case "/redirect" ->
                response.setStatusCode(302)
                        .putHeader("location", request.query())
                        .end();
            case "/script.py" -> response.end("import sys; print('ran with', sys.argv[1])");
            default ->
                response.end(String.join(" ", request.method().name(), request.getHeader("host"), request.uri(), body));
        }
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(vertx.close());
    }
}
