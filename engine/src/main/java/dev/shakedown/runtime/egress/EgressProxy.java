package dev.shakedown.runtime.egress;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An HTTP proxy that connects only where its {@link EgressPolicy} allows. It follows no redirect, so each step of
 * one comes back as a request of its own and is checked like the first.
 */
public final class EgressProxy implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("(?is)http://(?:[^/?#]*@)?([^/?#]+)/?([^#]*).*");
    private static final int CONNECT_MILLIS = 10_000;
    private static final int LONGEST_HEAD = 64 * 1024;
    private static final int CONNECTIONS_TO_A_HOST = 64;

    /** They speak of one connection, and end with it. */
    private static final List<String> HOP_HEADERS = List.of(
            "connection",
            "proxy-connection",
            "proxy-authorization",
            "keep-alive",
            "te",
            "transfer-encoding",
            "upgrade",
            "expect");

    private final Vertx vertx;
    private final EgressPolicy policy;
    private final TaskHosts hosts;
    private final HttpServer server;
    private final HttpClient requests;
    private final NetClient tunnels;

    private EgressProxy(Vertx vertx, EgressPolicy policy, TaskHosts hosts) {
        this.vertx = vertx;
        this.policy = policy;
        this.hosts = hosts;
        server = vertx.createHttpServer(new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setHandle100ContinueAutomatically(true)
                .setMaxInitialLineLength(LONGEST_HEAD)
                .setMaxHeaderSize(LONGEST_HEAD));
        requests = vertx.createHttpClient(
                new HttpClientOptions()
                        .setKeepAlive(false)
                        .setConnectTimeout(CONNECT_MILLIS)
                        .setMaxHeaderSize(LONGEST_HEAD),
                new PoolOptions().setHttp1MaxSize(CONNECTIONS_TO_A_HOST));
        tunnels = vertx.createNetClient(new NetClientOptions().setConnectTimeout(CONNECT_MILLIS));
    }

    public static EgressProxy start(Vertx vertx, EgressPolicy policy, TaskHosts hosts, SocketAddress address) {
        EgressProxy proxy = new EgressProxy(vertx, policy, hosts);
        try {
            Await.awaitUninterruptibly(proxy.server
                    .requestHandler(proxy::serve)
                    .exceptionHandler(brokenConnection -> {})
                    .listen(address));
            return proxy;
        } catch (RuntimeException e) {
            proxy.close();
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, "the egress proxy cannot listen on " + address + ": " + e.getMessage());
        }
    }

    public int port() {
        return server.actualPort();
    }

    private void serve(HttpServerRequest request) {
        boolean tunnel = request.method().equals(HttpMethod.CONNECT);
        Matcher url = URL.matcher(request.uri());
        String authority = tunnel ? request.uri() : url.matches() ? url.group(1) : "";
        HostAndPort target = HostAndPort.parseAuthority(authority, tunnel ? 443 : 80);
        if (target == null || target.host().isEmpty()) {
            refuse(request, 400, "takes CONNECT, or a whole http:// URL");
            return;
        }
        request.pause();
        vertx.executeBlocking(() -> admit(target.host(), target.port()), false)
                .compose(route -> {
                    if (route.isEmpty()) {
                        refuse(request, 403, "refuses " + authority + ", which is not an address that it may reach");
                        return Future.succeededFuture();
                    }
                    SocketAddress address = route.get();
                    return tunnel ? tunnel(request, address) : forward(request, address, target, "/" + url.group(2));
                })
                .onFailure(failure -> refuse(request, 502, "cannot reach " + authority));
    }

    private Optional<SocketAddress> admit(String host, int port) throws UnknownHostException {
        Optional<SocketAddress> route = route(host, port);
        if (route.isPresent() || policy.reach() != EgressPolicy.Reach.NAMED) {
            return route;
        }
        hosts.learnRedirects(this::location);
        return route(host, port);
    }

    /** A host counts as reached from here on, since a connection that fails may still have delivered something. */
    private Optional<SocketAddress> route(String host, int port) throws UnknownHostException {
        Optional<InetSocketAddress> route = policy.route(host, port, hosts, InetAddress::getAllByName);
        route.ifPresent(found -> hosts.noteReached(host));
        return route.map(found -> SocketAddress.inetSocketAddress(
                found.getPort(), found.getAddress().getHostAddress()));
    }

    /** Asks with HEAD, which has no effect and carries nothing of the data folder. */
    private Optional<String> location(URI url) {
        int port = url.getPort() < 0 ? 443 : url.getPort();
        try {
            return route(url.getHost(), port)
                    .map(address -> Await.awaitUninterruptibly(requests.request(new RequestOptions()
                                    .setServer(address)
                                    .setAbsoluteURI(url.toString())
                                    .setMethod(HttpMethod.HEAD)
                                    .setIdleTimeout(CONNECT_MILLIS))
                            .compose(outgoing -> outgoing.send())
                            .map(answer -> answer.statusCode() / 100 == 3 ? answer.getHeader("location") : null)
                            .otherwiseEmpty()));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    private Future<Void> tunnel(HttpServerRequest request, SocketAddress address) {
        return tunnels.connect(address).compose(far -> {
            far.pause();
            return request.toNetSocket()
                    .onFailure(gone -> far.close())
                    .onSuccess(near -> {
                        near.pipeTo(far);
                        far.pipeTo(near);
                    })
                    .mapEmpty();
        });
    }

    private Future<Void> forward(HttpServerRequest request, SocketAddress address, HostAndPort target, String path) {
        boolean hasBody = request.headers().contains("content-length")
                || request.headers().contains("transfer-encoding");
        return requests.request(new RequestOptions()
                        .setServer(address)
                        .setHost(target.host())
                        .setPort(target.port())
                        .setMethod(request.method())
                        .setURI(path)
                        .setHeaders(endToEnd(request.headers()).remove("host")))
                .compose(outgoing -> {
                    request.response().closeHandler(gone -> outgoing.reset());
                    if (hasBody) {
                        return outgoing.send(request);
                    }
                    request.resume();
                    return outgoing.send();
                })
                .compose(answer -> {
                    String location = answer.getHeader("location");
                    if (answer.statusCode() / 100 == 3 && location != null) {
                        hosts.noteRedirect(target.host(), location);
                    }
                    HttpServerResponse response = request.response().setStatusCode(answer.statusCode());
                    response.headers().addAll(endToEnd(answer.headers()));
                    response.setChunked(!response.headers().contains("content-length"));
                    // A body that broke off must not look whole.
                    return answer.pipe().endOnFailure(false).to(response);
                });
    }

    private static MultiMap endToEnd(MultiMap headers) {
        MultiMap kept = MultiMap.caseInsensitiveMultiMap().addAll(headers);
        HOP_HEADERS.forEach(kept::remove);
        return kept;
    }

    private static void refuse(HttpServerRequest request, int status, String predicate) {
        HttpServerResponse response = request.response();
        if (response.headWritten() || response.closed()) {
            request.connection().close();
            return;
        }
        response.headers().clear();
        response.setStatusCode(status)
                .putHeader("content-type", "text/plain; charset=utf-8")
                .putHeader("connection", "close")
                .end("The gateway " + predicate + ".\n")
                .onComplete(sent -> request.connection().close());
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(
                Future.join(server.close(), requests.close(), tunnels.close()).otherwiseEmpty());
    }
}
