package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.metrics.ProcessMetrics;
import dev.shakedown.spi.UserError;
import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.ui.listening.ListenAddress;
import dev.shakedown.ui.web.MetricsPort;
import dev.shakedown.ui.web.ServiceBinding;
import io.vertx.core.Vertx;
import java.util.function.Supplier;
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

    /** Answers Prometheus for as long as the command runs. */
    record Server(Terminal terminal, Supplier<Vertx> vertx, Supplier<ProcessMetrics> metrics) {
        void listen(ListenAddress address) throws InterruptedException {
            ServiceBinding binding = new ServiceBinding(
                    address,
                    AccessToken.read(terminal.host(), terminal.secrets()).orElse(null),
                    null);
            terminal.say("Metrics: " + MetricsPort.open(vertx.get(), metrics.get(), binding));
        }
    }

    boolean given() {
        return port != null;
    }

    void listenIfGiven(Server server) throws InterruptedException {
        if (port == null) {
            if (address != null) {
                throw new UserError("--metrics-host goes with --metrics-port");
            }
            return;
        }
        server.listen(ListenAddress.of(requireNonNullElse(address, "127.0.0.1"), port, "--metrics-port"));
    }
}
