package dev.shakedown.ui.listening;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServer;
import java.net.BindException;
import java.net.InetAddress;
import java.net.UnknownHostException;

/**
 * Where a server listens.
 *
 * @param port 0 for any that is free
 */
public record ListenAddress(InetAddress address, int port) {
    private static final int LAST_PORT = 65_535;

    /**
     * @param portOption names the port in an error
     * @throws UserError if the host is unknown or the port is out of range
     */
    public static ListenAddress of(String host, int port, String portOption) {
        if (port < 0 || port > LAST_PORT) {
            throw new UserError(portOption + " must be from 0 to " + LAST_PORT + ", not " + port);
        }
        try {
            return new ListenAddress(InetAddress.getByName(host), port);
        } catch (UnknownHostException e) {
            throw new UserError("cannot listen on '" + host + "': it is neither an address nor a known name", e);
        }
    }

    public boolean isLoopback() {
        return address.isLoopbackAddress();
    }

    public ListenAddress withPort(int other) {
        return new ListenAddress(address, other);
    }

    /**
     * @return this address, with the port that the server got
     * @throws UserError if it cannot listen; its cause is a {@link BindException} if the port was the trouble
     */
    public ListenAddress listen(HttpServer server) throws InterruptedException {
        try {
            return withPort(
                    Await.await(server.listen(port, address.getHostAddress())).actualPort());
        } catch (RuntimeException e) {
            throw new UserError(
                    "cannot listen on " + this + ": " + e.getMessage(),
                    e.getCause() instanceof BindException taken ? taken : e);
        }
    }

    /** As a URL has it, such as {@code [::1]:8000}. */
    @Override
    public String toString() {
        return NetUtil.toSocketAddressString(NetUtil.toAddressString(address), port);
    }
}
