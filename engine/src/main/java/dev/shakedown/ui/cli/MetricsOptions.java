package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.UserError;
import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.ui.listening.ListenAddress;
import dev.shakedown.ui.web.MetricsPort;
import dev.shakedown.ui.web.ServiceBinding;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that let Prometheus scrape a command which runs trials. */
final class MetricsOptions {
    @Option(
            names = "--metrics-port",
            paramLabel = "N",
            description = "Answer Prometheus on this port. 0 takes any free one.")
    private @Nullable Integer port;

    @Option(
            names = "--metrics-host",
            paramLabel = "ADDRESS",
            description = "Where that port is (default: 127.0.0.1). Any but loopback needs SHAKEDOWN_TOKEN.")
    private @Nullable String address;

    void apply(Wiring wiring) throws InterruptedException {
        if (port == null) {
            if (address != null) {
                throw new UserError("--metrics-host goes with --metrics-port");
            }
            return;
        }
        ServiceBinding binding = new ServiceBinding(
                ListenAddress.of(requireNonNullElse(address, "127.0.0.1"), port, "--metrics-port"),
                AccessToken.read(wiring.host(), wiring.secrets()).orElse(null),
                null);
        wiring.messages().say("Metrics: " + MetricsPort.open(wiring.vertx(), wiring.metrics(), binding));
    }
}
