package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.UserError;
import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.ui.listening.ListenAddress;
import dev.shakedown.ui.web.ServiceBinding;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the service listens. */
final class ListenOptions {
    private static final int DEFAULT_PORT = 7070;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen (default: 127.0.0.1). Any but loopback needs SHAKEDOWN_TOKEN.")
    private @Nullable String address;

    @Option(names = "--port", paramLabel = "N", description = "Default: " + DEFAULT_PORT + ". 0 takes any free port.")
    private @Nullable Integer port;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "Serve HTTPS with this PEM certificate chain.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its PEM private key.")
    private @Nullable Path key;

    boolean given() {
        return address != null || port != null || certificate != null || key != null;
    }

    boolean portGiven() {
        return port != null;
    }

    ServiceBinding binding(HostMachine host, Secrets secrets) {
        if ((certificate == null) != (key == null)) {
            throw new UserError("--tls-cert and --tls-key go together");
        }
        Path folder = host.workingFolder();
        return new ServiceBinding(
                ListenAddress.of(
                        requireNonNullElse(address, "127.0.0.1"), requireNonNullElse(port, DEFAULT_PORT), "--port"),
                AccessToken.read(host, secrets).orElse(null),
                certificate == null || key == null
                        ? null
                        : new ServiceBinding.Tls(folder.resolve(certificate), folder.resolve(key)));
    }
}
