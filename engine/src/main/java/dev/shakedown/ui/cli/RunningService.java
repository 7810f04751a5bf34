package dev.shakedown.ui.cli;

import dev.shakedown.app.ServedSweeps;
import dev.shakedown.spi.UserError;
import dev.shakedown.ui.web.ServiceBinding;
import dev.shakedown.ui.web.WebService;
import java.net.BindException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The service within a command, with the sweeps that it runs. */
final class RunningService implements AutoCloseable {
    private final Terminal terminal;
    private final boolean portGiven;
    private final ServiceBinding binding;

    private final ServedSweeps sweeps;
    private final WebService service;
    private @Nullable Thread reading;

    interface Factory {
        /** @param references suites to offer beside the shipped ones */
        RunningService create(ListenOptions listening, List<String> references) throws InterruptedException;
    }

    RunningService(
            Terminal terminal, ServiceBinding binding, boolean portGiven, ServedSweeps sweeps, WebService service) {

        this.terminal = terminal;
        this.binding = binding;
        this.portGiven = portGiven;

        this.sweeps = sweeps;
        this.service = service;
    }

    /**
     * @param anyPort whether any free port will do if the default one is taken
     * @return the address to open
     */
    String listen(boolean anyPort) throws InterruptedException {
        if (!binding.address().isLoopback() && binding.tls() == null) {
            terminal.say("warning: without --tls-cert, or a proxy that adds TLS, the token travels in the clear");
        }
        try {
            return service.listen(binding);
        } catch (UserError e) {
            if (!(e.getCause() instanceof BindException)) {
                throw e;
            }
            if (!anyPort || portGiven) {
                throw new UserError(e.getMessage() + "; choose another --port or --host", e);
            }
            return service.listen(binding.onAnyPort());
        }
    }

    /** Goes on with unfinished sweeps, and reads the suites in the background, so that the form which lists them does not wait. */
    void resumeWork() throws InterruptedException {
        reading = Thread.ofPlatform().name("read-suites").daemon().start(sweeps::readSuitesAhead);
        sweeps.resumeUnfinished();
    }

    /** Returns on Ctrl-C. */
    void awaitInterrupt() throws InterruptedException {
        CountDownLatch interrupted = new CountDownLatch(1);
        try (InterruptRouter.Registration registration = terminal.onInterrupt(interrupted::countDown)) {
            interrupted.await();
        }
    }

    /** Ctrl-C must not cut the wait for the sweeps short; a second one ends the process. */
    @Override
    public void close() throws InterruptedException {
        Thread.interrupted();
        try (InterruptRouter.Registration registration = terminal.onInterrupt(() -> {});
                service) {
            if (reading != null) {
                reading.interrupt();
            }
            sweeps.stopAll();
        }
    }
}
