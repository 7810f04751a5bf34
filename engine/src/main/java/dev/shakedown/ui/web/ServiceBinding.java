package dev.shakedown.ui.web;

import dev.shakedown.spi.UserError;
import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.ui.listening.ListenAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the service listens, and how it is guarded. */
public record ServiceBinding(
        ListenAddress address,
        @Nullable AccessToken token,
        @Nullable Tls tls) {
    /** PEM files. */
    public record Tls(Path certificate, Path key) {}

    /** @throws UserError if other machines could reach it without a token */
    public ServiceBinding {
        if (token == null && !address.isLoopback()) {
            throw new UserError(
                    "other machines can reach " + address.address().getHostAddress() + ", so it needs a token; set "
                            + AccessToken.VARIABLE + ", for instance to what 'openssl rand -hex 24' prints");
        }
    }

    public ServiceBinding onAnyPort() {
        return new ServiceBinding(address.withPort(0), token, tls);
    }

    /** What a browser on this machine opens. */
    String url(ListenAddress actual) {
        return (tls == null ? "http://" : "https://")
                + (actual.address().isAnyLocalAddress() ? "localhost:" + actual.port() : actual.toString());
    }
}
