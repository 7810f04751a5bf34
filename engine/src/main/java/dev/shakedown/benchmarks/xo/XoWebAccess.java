package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.terraform.TerraformPlatform;
import dev.shakedown.spi.Session;
import java.net.URI;
import java.util.Optional;

/**
 * How a browser on this machine reaches a trial's web pages, until its session is closed.
 *
 * @param address ends in a slash; the pages are under {@code v5/}
 * @param token for the cookie {@code token}; on a real server it is a credential
 * @param insecure whether the user has turned off the checking of the server's certificate
 */
public record XoWebAccess(URI address, String token, boolean simulated, boolean insecure) {
    /** Empty unless the session is one of an {@code xo} environment. */
    public static Optional<XoWebAccess> of(Session session) throws InterruptedException {
        return session instanceof TerraformPlatform.LinkedSession linked && linked.link() instanceof XoLink link
                ? Optional.of(link.webAccess())
                : Optional.empty();
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
