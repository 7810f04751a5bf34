package dev.shakedown.ui.cli;

import dev.shakedown.spi.UserError;
import dev.shakedown.ui.web.MetricsPort;
import dev.shakedown.ui.web.ServiceBinding;
import dev.shakedown.ui.web.ServiceLimits;
import dev.shakedown.ui.web.WebService;
import java.net.BindException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The service within a command, with the sweeps that it runs. */
final class RunningService implements AutoCloseable {
    private final Wiring wiring;
    private final ListenOptions listening;
    private final ServiceBinding binding;
    private final OfferedSuites suites;
    private final ServedSweeps sweeps;
    private final WebService service;
    private @Nullable Thread reading;

    /** @param references suites to offer beside the shipped ones */
    RunningService(Wiring wiring, ListenOptions listening, List<String> references) throws InterruptedException {
        this.wiring = wiring;
        this.listening = listening;
        binding = listening.binding(wiring.host(), wiring.secrets());
        wiring.openDatabase();
        suites = new OfferedSuites(wiring.suites(), references);
        sweeps = new ServedSweeps(wiring, suites);
        service = new WebService(
                wiring.vertx(), wiring.store(), sweeps, binding.token(), ServiceLimits.DEFAULT, ShakedownCli.version());
        MetricsPort.mount(service.router(), wiring.metrics());
    }

    /**
     * @param orElsewhere whether any free port will do if the default one is taken
     * @return the address to open
     */
    String listen(boolean orElsewhere) throws InterruptedException {
        if (!binding.address().isLoopback() && binding.tls() == null) {
            wiring.messages()
                    .say("warning: without --tls-cert, or a proxy that adds TLS, the token travels in the clear");
        }
        try {
            return service.listen(binding);
        } catch (UserError e) {
            if (!(e.getCause() instanceof BindException)) {
                throw e;
            }
            if (!orElsewhere || listening.portGiven()) {
                throw new UserError(e.getMessage() + "; choose another --port or --host", e);
            }
            return service.listen(binding.onAnyPort());
        }
    }

    /** Readies the suites in the background, so that the form which lists them does not wait. */
    void readSuites() {
        reading = Thread.ofPlatform()
                .name("read-suites")
                .daemon()
                .start(() -> suites.readAhead(problem -> wiring.messages().say("warning: " + problem)));
    }

    void takeUpUnfinished() throws InterruptedException {
        sweeps.takeUpUnfinished();
    }

    /** Returns on Ctrl-C. */
    void awaitInterrupt() throws InterruptedException {
        CountDownLatch interrupted = new CountDownLatch(1);
        try (InterruptRouter.Diversion diversion =
                wiring.invocation().interrupts().divert(interrupted::countDown)) {
            interrupted.await();
        }
    }

    /** Ctrl-C must not cut the wait for the sweeps short; a second one ends the process. */
    @Override
    public void close() throws InterruptedException {
        Thread.interrupted();
        try (InterruptRouter.Diversion diversion =
                        wiring.invocation().interrupts().divert(() -> {});
                service) {
            if (reading != null) {
                reading.interrupt();
            }
            sweeps.stopAll();
        }
    }
}
