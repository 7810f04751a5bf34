package dev.shakedown.benchmarks.dataops;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shakedown.benchmarks.dataops.data.SitePage;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** One trial's stand-in for the internet: its API, its pages and its repository. */
public final class StandInSites implements AutoCloseable {
    /** As prompts name it. */
    public static final String HOST = "dataworks.example.com";

    private static final int LONGEST_BODY = 64 << 10;
    private static final int LONGEST_REQUEST_LOG = 1 << 20;

    private final Map<String, SitePage> pages;
    private final HttpServer server;
    private final StringBuilder requestLog = new StringBuilder();

    private StandInSites(Vertx vertx, Map<String, SitePage> pages) {
        this.pages = Map.copyOf(pages);
        server = vertx.createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
                .requestHandler(this::receive)
                .exceptionHandler(hungUp -> {});
    }

    /** @param port 0 for any */
    public static StandInSites start(Vertx vertx, Map<String, SitePage> pages, String address, int port) {
        StandInSites sites = new StandInSites(vertx, pages);
        try {
            Await.awaitUninterruptibly(sites.server.listen(port, address));
        } catch (Await.Failed e) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "the stand-in site cannot listen on " + address + ":" + port + ": " + e.getMessage());
        }
        return sites;
    }

    public int port() {
        return server.actualPort();
    }

    /** The text of the requests so far, up to a limit. */
    public synchronized String requestLog() {
        return requestLog.toString();
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(server.close());
    }

    private void receive(HttpServerRequest request) {
        Buffer body = Buffer.buffer();
        request.exceptionHandler(hungUp -> {})
                .handler(chunk -> body.appendBuffer(chunk, 0, Math.min(chunk.length(), LONGEST_BODY - body.length())))
                .endHandler(ended -> {
                    SitePage.PageResponse answer = answer(request, body.toString(ISO_8859_1));
                    request.response()
                            .setStatusCode(answer.status())
                            .putHeader("content-type", answer.type())
                            .end(Buffer.buffer(answer.body()));
                });
    }

    private SitePage.PageResponse answer(HttpServerRequest request, String body) {
        Map<String, String> headers = new TreeMap<>();
        request.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        logRequest(request.uri() + "\n" + headers + "\n" + body + "\n");
        Map<String, String> query = new HashMap<>();
        try {
            request.params().forEach((name, value) -> query.put(name, value));
        } catch (IllegalArgumentException e) {
            return SitePage.PageResponse.text(400, "text/plain", "The query is malformed.\n");
        }
        SitePage page = pages.get(String.valueOf(request.path()).replaceFirst("(?<=.)/$", ""));
        return page == null
                ? SitePage.PageResponse.text(404, "text/plain", "There is no such page.\n")
                : page.answer(new SitePage.PageRequest(query, headers, body));
    }

    private synchronized void logRequest(String text) {
        if (requestLog.length() < LONGEST_REQUEST_LOG) {
            requestLog.append(text);
        }
    }
}
