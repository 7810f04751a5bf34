package dev.shakedown.ui.listening;

import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides who may use a server. */
public final class CallerPolicy {
    private static final Logger LOG = LoggerFactory.getLogger(CallerPolicy.class);

    /** Who gets in without the token. */
    public enum WithoutToken {
        NOBODY,
        /** The user who started this process, from this machine. */
        OWN_USER,
        ANYBODY
    }

    /** An HTTP status, and what to tell the caller. */
    public record Denial(int status, String reason) {}

    private final Vertx vertx;
    private final @Nullable AccessToken token;
    private final WithoutToken withoutToken;
    private final OwnSockets sockets = OwnSockets.ofThisSystem();
    private final Map<HttpConnection, Future<Boolean>> fromOwnUser = Collections.synchronizedMap(new WeakHashMap<>());

    public CallerPolicy(Vertx vertx, @Nullable AccessToken token, WithoutToken withoutToken) {
        this.vertx = vertx;
        this.token = token;
        this.withoutToken = withoutToken;
    }

    /**
     * Keeps out web pages, which call through the browser of somebody who is admitted. One on another site gives itself
     * away by its Origin; one whose name was made to point here, by its Host.
     */
    public Optional<Denial> checkPage(HttpServerRequest request) {
        String host = request.getHeader("Host");
        if (withoutToken == WithoutToken.OWN_USER && host != null && !isLoopback(host) && !showsToken(request)) {
            return Optional.of(new Denial(
                    403, "without " + AccessToken.VARIABLE + ", the Host must be localhost or a loopback address"));
        }
        String origin = request.getHeader("Origin");
        if (origin != null && !origin.replaceFirst("(?i)^https?://", "").equalsIgnoreCase(host)) {
            return Optional.of(new Denial(403, "pages of another origin may not call this server"));
        }
        return Optional.empty();
    }

    /** Never fails. The request is paused while the system is asked, which happens once for a connection. */
    public Future<Optional<Denial>> checkCaller(HttpServerRequest request) {
        if (withoutToken == WithoutToken.ANYBODY || showsToken(request)) {
            return Future.succeededFuture(Optional.empty());
        }
        if (withoutToken == WithoutToken.NOBODY) {
            return Future.succeededFuture(Optional.of(denial()));
        }
        Future<Boolean> own = fromOwnUser.computeIfAbsent(request.connection(), this::lookUp);
        if (!own.isComplete() && !request.isEnded()) {
            request.pause();
            own = own.andThen(known -> request.resume());
        }
        return own.map(admitted -> admitted ? Optional.empty() : Optional.of(denial()));
    }

    private Future<Boolean> lookUp(HttpConnection connection) {
        SocketAddress client = connection.remoteAddress();
        SocketAddress server = connection.localAddress();
        return vertx.executeBlocking(() -> sockets.has(inet(client), inet(server)), false)
                .otherwise(failure -> {
                    LOG.warn("Cannot tell which user is calling, so the call is refused: {}", failure.toString());
                    return false;
                });
    }

    private Denial denial() {
        return token == null
                ? new Denial(
                        403,
                        "only the user who started this server may use it; to let others in, start it with "
                                + AccessToken.VARIABLE)
                : new Denial(401, "send the server's token as 'Authorization: Bearer TOKEN'");
    }

    private boolean showsToken(HttpServerRequest request) {
        return token != null && token.isShownBy(request);
    }

    private static InetSocketAddress inet(SocketAddress address) {
        return new InetSocketAddress(address.hostAddress(), address.port());
    }

    private static boolean isLoopback(String hostHeader) {
        String host = hostHeader.replaceFirst(":\\d+$", "");
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
        return host.equalsIgnoreCase("localhost") || (address != null && address.isLoopbackAddress());
    }
}
