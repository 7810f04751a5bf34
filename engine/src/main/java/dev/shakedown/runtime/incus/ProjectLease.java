package dev.shakedown.runtime.incus;

import dev.shakedown.spi.Trial;
import dev.shakedown.util.Await;
import io.vertx.core.Promise;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** What a trial holds on a host: its place, its project, and the record by which another process could remove that. */
public final class ProjectLease implements AutoCloseable {
    public static final String LEASE_KIND = "incus-project";

    private final HostScheduler.Place place;
    private final IncusProject project;
    private final Trial.Lease lease;
    private final long daemon;
    private final AtomicBoolean closed = new AtomicBoolean();

    @FunctionalInterface
    public interface Work<T> {
        T run() throws InterruptedException;
    }

    private ProjectLease(HostScheduler.Place place, IncusProject project, Trial.Lease lease, long daemon) {
        this.place = place;
        this.project = project;
        this.lease = lease;
        this.daemon = daemon;
    }

    /** Takes over the place. Nothing is recorded for a host that does not answer. */
    public static ProjectLease begin(HostScheduler.Place place, Trial trial) throws InterruptedException {
        try {
            IncusServer server = place.server();
            long daemon = server.process();
            IncusProject project = IncusProject.fresh(server);
            return new ProjectLease(
                    place,
                    project,
                    trial.lease(
                            LEASE_KIND,
                            project.name() + "@" + server.settings().endpoint().address()),
                    daemon);
        } catch (InterruptedException | RuntimeException e) {
            place.close();
            throw e;
        }
    }

    public IncusServer server() {
        return place.server();
    }

    public IncusProject project() {
        return project;
    }

    /**
     * Does something that the model may have made impossible. A refusal is its doing only while the daemon is the one
     * that the trial began with: a host that restarted has stopped the instances itself.
     *
     * @param blame gets the daemon's reason, without the names that differ from run to run
     */
    public <T> T attempt(Work<T> work, Function<String, RuntimeException> blame) throws InterruptedException {
        try {
            return work.run();
        } catch (IncusRefusal refusal) {
            requireSameDaemon();
            // A failure to start quotes a command line, full of the host's paths.
            throw blame.apply(refusal.reason()
                    .replaceFirst("(?s)Failed to run: .*", "it failed to start")
                    .replace(project.name() + "_", "")
                    .replace(project.name(), "default"));
        }
    }

    public void requireSameDaemon() throws InterruptedException {
        if (server().process() != daemon) {
            throw project.api().connection().lost("its daemon was restarted during the trial");
        }
    }

    /** The lease stays if the project does. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        // On a thread of its own, which no Ctrl-C reaches.
        Promise<Void> removed = Promise.promise();
        Thread.startVirtualThread(() -> {
            try {
                project.remove();
                removed.complete();
            } catch (InterruptedException | RuntimeException e) {
                removed.fail(e);
            }
        });
        try (place) {
            Await.awaitUninterruptibly(removed.future());
            lease.close();
        }
    }
}
