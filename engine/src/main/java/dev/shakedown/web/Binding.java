package dev.shakedown.web;

import dev.shakedown.core.UserError;
import dev.shakedown.listening.AccessToken;
import dev.shakedown.listening.ListenAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the service listens, and how it is guarded. */
public record Binding(
        ListenAddress address,
        @Nullable AccessToken token,
        @Nullable Tls tls) {
    /** PEM files. */
    public record Tls(Path certificate, Path key) {}

    /** @throws UserError if other machines could reach it without a token */
    public Binding {
        if (token == null && !address.isLoopback()) {
            throw new UserError(
                    "other machines can reach " + address.address().getHostAddress() + ", so it needs a token; set "
                            + AccessToken.VARIABLE + ", for instance to what 'openssl rand -hex 24' prints");
        }
    }

    public Binding onAnyPort() {
        return new Binding(address.withPort(0), token, tls);
    }

    /** What a browser on this machine opens. */
    String url(ListenAddress actual) {
        return (tls == null ? "http://" : "https://")
                + (actual.address().isAnyLocalAddress() ? "localhost:" + actual.port() : actual.toString());
    }
}
