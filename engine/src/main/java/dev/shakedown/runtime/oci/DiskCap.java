package dev.shakedown.runtime.oci;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends a container that has written too much. The engines can cap a disk only on XFS, so it is measured instead. */
record DiskCap(int mebibytes) {
    private static final Logger LOG = LoggerFactory.getLogger(DiskCap.class);
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(5);

    /** The engine walks all new files to measure them, and holds up the container's commands meanwhile. */
    private static final int PAUSE_FOR_EACH_MEASURING = 10;

    /** Returns only by being interrupted. */
    void watch(List<RunningContainer> containers) {
        try {
            Thread.sleep(SHORTEST_PAUSE);
            while (true) {
                long start = System.nanoTime();
                for (RunningContainer container : containers) {
                    enforce(container);
                }
                long spent = System.nanoTime() - start;
                Thread.sleep(Duration.ofNanos(Math.max(SHORTEST_PAUSE.toNanos(), PAUSE_FOR_EACH_MEASURING * spent)));
            }
        } catch (InterruptedException ignored) {
            // The trial is over.
        }
    }

    private void enforce(RunningContainer container) throws InterruptedException {
        try {
            if (container.bytesWritten() >> 20 >= mebibytes) {
                container.kill(new Failure(
                        FailureCause.RESOURCE_LIMIT, "the container passed its cap of " + mebibytes + " MiB of disk"));
            }
        } catch (DockerRefusal | TrialFault e) {
            LOG.debug("The disk of {} was not held to its cap this time: {}", container.name(), e.getMessage());
        }
    }
}
