package dev.shakedown.engine.model.http;

import io.vertx.core.Future;
import io.vertx.core.http.HttpClient;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/**
 * Spreads calls over small clients. Vert.x looks through a whole pool for each request, which with thousands of HTTP/1
 * connections costs more than the request itself. Used on one event loop.
 */
final class HttpClientGroup {
    static final int CALLS_EACH = 50;

    private final Supplier<HttpClient> create;
    private final List<HttpClient> all = new CopyOnWriteArrayList<>();

    /** A client for each call that it can still take. The last one freed is on top, so its connection stays warm. */
    private final Deque<HttpClient> vacancies = new ArrayDeque<>();

    HttpClientGroup(Supplier<HttpClient> create) {
        this.create = create;
    }

    void add(HttpClient client) {
        all.add(client);
        vacancies.addAll(Collections.nCopies(CALLS_EACH, client));
    }

    /** A client for one call, until that call ends. */
    HttpClient lend(Future<?> call) {
        if (vacancies.isEmpty()) {
            add(create.get());
        }
        HttpClient client = vacancies.pop();
        call.onComplete(ended -> vacancies.push(client));
        return client;
    }

    /** Any thread may call it. */
    Future<?> close() {
        return Future.join(all.stream().map(HttpClient::close).toList());
    }
}
