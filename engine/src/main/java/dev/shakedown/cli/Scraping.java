package dev.shakedown.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.UserError;
import dev.shakedown.listening.AccessToken;
import dev.shakedown.listening.ListenAddress;
import dev.shakedown.web.Binding;
import dev.shakedown.web.MetricsPort;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that let Prometheus scrape a command which runs trials. */
final class Scraping {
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
        Binding binding = new Binding(
                ListenAddress.of(requireNonNullElse(address, "127.0.0.1"), port, "--metrics-port"),
                AccessToken.read(wiring.host(), wiring.secrets()).orElse(null),
                null);
        wiring.messages().say("Metrics: " + MetricsPort.open(wiring.vertx(), wiring.metrics(), binding));
    }
}
