package dev.shakedown.engine.model.http;

import static java.util.Objects.requireNonNull;

import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.TrustOptions;
import java.net.URI;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connections to one server. Vert.x is not touched until the first call. Thread-safe. */
public final class HttpTransport implements AutoCloseable {
    private static final int CONNECT_MILLIS = 10_000;
    /** Just under the five seconds after which uvicorn and Node hang up, so that no request meets a closing socket. */
    private static final int PLAIN_KEEP_ALIVE_SECONDS = 4;

    private final Supplier<Vertx> vertx;
    private final URI server;
    private final boolean secure;

    private final @Nullable ProxyOptions proxy;
    private final @Nullable TrustOptions trust;
    private final AtomicReference<@Nullable Context> context = new AtomicReference<>();
    private volatile @Nullable Future<HttpClientGroup> clients;

    /**
     * @throws UserError if the proxy or the certificates that were named cannot be used
     */
    public HttpTransport(
            Supplier<Vertx> vertx, URI server, @Nullable String caFile, HostMachine host, Secrets secrets) {
        this.vertx = vertx;
        this.server = server;
        this.secure = server.getScheme().equals("https");

        this.proxy = ProxyVariables.choose(server, host, secrets).orElse(null);
        this.trust = secure ? TrustedAuthorities.read(caFile, host).orElse(null) : null;
    }

    /** Blocks until the exchange has ended. An interruption aborts the request. */
    public ExchangeResult exchange(HttpCall call, EventSink sink) throws InterruptedException {
        Context loop = loop();
        HttpExchange exchange = new HttpExchange(loop.owner(), call, sink);
        loop.runOnContext(nothing ->
                exchange.start(() -> clients(loop.owner()).map(all -> all.lend(exchange.result()))));
        return Await.await(exchange.result(), () -> loop.runOnContext(nothing -> exchange.abort()));
    }

    private Context loop() {
        Context known = context.get();
        if (known == null) {
            context.compareAndSet(null, vertx.get().getOrCreateContext());
        }
        return requireNonNull(context.get());
    }

    /** Runs on the event loop. */
    private Future<HttpClientGroup> clients(Vertx owner) {
        Future<HttpClientGroup> known = clients;
        if (known == null || known.failed()) {
            known = secure
                    ? negotiate(owner)
                    : Future.succeededFuture(new HttpClientGroup(() -> create(owner, HttpVersion.HTTP_1_1)));
            clients = known;
        }
        return known;
    }

    /**
     * Makes one connection, and sends nothing, to learn the server's protocol. A pool that expects HTTP/2 opens only a
     * few connections, and if they turn out to carry one call each it leaves the other calls waiting.
     */
    private Future<HttpClientGroup> negotiate(Vertx owner) {
        HttpClient multiplexing = create(owner, HttpVersion.HTTP_2);
        return multiplexing
                .request(new RequestOptions())
                .onFailure(unreachable -> multiplexing.close())
                .map(unsent -> {
                    HttpVersion version = unsent.version();
                    unsent.exceptionHandler(expected -> {}).reset();
                    HttpClientGroup negotiated = new HttpClientGroup(() -> create(owner, version));
                    if (version == HttpVersion.HTTP_2) {
                        negotiated.add(multiplexing);
                    } else {
                        multiplexing.close();
                    }
                    return negotiated;
                });
    }

    /** A connection can outlive its call for a moment, and a server may allow few streams, so the pool has room to spare. */
    private HttpClient create(Vertx owner, HttpVersion version) {
        PoolOptions pool = new PoolOptions()
                .setHttp1MaxSize(2 * HttpClientGroup.CALLS_EACH)
                .setHttp2MaxSize(2);
        return owner.createHttpClient(options().setProtocolVersion(version), pool);
    }

    private HttpClientOptions options() {
        HttpClientOptions options = new HttpClientOptions()
                .setDefaultHost(ServerUrls.host(server))
                .setDefaultPort(ServerUrls.port(server))
                .setConnectTimeout(CONNECT_MILLIS)
                .setTcpKeepAlive(true)
                .setMaxHeaderSize(64 * 1024)
                .setProxyOptions(proxy);
        if (!secure) {
            return options.setKeepAliveTimeout(PLAIN_KEEP_ALIVE_SECONDS);
        }
        options.setSsl(true)
                .setUseAlpn(true)
                .setHttp2ConnectionWindowSize(4 << 20)
                .setTrustOptions(trust);
        return OpenSSLEngineOptions.isAvailable() ? options.setSslEngineOptions(new OpenSSLEngineOptions()) : options;
    }

    @Override
    public void close() {
        Future<HttpClientGroup> known = clients;
        if (known != null && known.succeeded()) {
            Await.awaitUninterruptibly(known.result().close().otherwiseEmpty());
        }
    }
}
