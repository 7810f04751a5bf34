package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.DiskSpace;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices that a disk which a sweep writes to is nearly full, and does not forget it. Thread-safe. */
final class DiskWatch {
    private static final Logger LOG = LoggerFactory.getLogger(DiskWatch.class);
    private static final Duration BETWEEN_INODE_COUNTS = Duration.ofSeconds(5);

    private final SweepPlan plan;
    private final Optional<DiskSpace> database;
    private final List<DiskSpace> work;
    private volatile long nextInodeCount = System.nanoTime();
    private volatile boolean workWasLow;
    private volatile @Nullable String shortage;

    DiskWatch(SweepStore store, SweepPlan plan) {
        this.plan = plan;
        database = store.guardDisk();
        work = plan.tasks().stream()
                .flatMap(task -> task.environment().workFolder().stream())
                .distinct()
                .map(DiskSpace::new)
                .toList();
    }

    /** Looks at the disks, which is cheap. If it gives a reason, the sweep must stop. */
    Optional<String> look() {
        if (!work.isEmpty() && System.nanoTime() - nextInodeCount >= 0) {
            countInodes();
        }
        for (DiskSpace disk : work) {
            if (disk.isLow()) {
                noticeWork(disk, DiskSpace.RESERVE_MIB + " MiB");
            }
        }
        database.filter(DiskSpace::isLow)
                .ifPresent(disk -> notice("database", disk, DiskSpace.RESERVE_MIB + " MiB", "free some"));
        return shortage();
    }

    private void countInodes() {
        nextInodeCount = System.nanoTime() + BETWEEN_INODE_COUNTS.toNanos();
        for (DiskSpace disk : work) {
            if (disk.isLowOnInodes()) {
                noticeWork(disk, Texts.count(DiskSpace.RESERVE_INODES, "inode"));
            }
        }
    }

    private void noticeWork(DiskSpace disk, String reserve) {
        workWasLow = true;
        notice("work folders", disk, reserve, "free some, or set TMPDIR to another disk");
    }

    /** What any look has found. */
    Optional<String> shortage() {
        return Optional.ofNullable(shortage);
    }

    /**
     * Passes events on, but turns a failure that a full disk may have caused into an abandoned trial. That one runs
     * again on its stored replies, so the model neither takes the blame nor gets a second chance.
     */
    TrialEvent.Listener before(TrialEvent.Listener next) {
        return event -> next.on(
                event instanceof TrialEvent.Finished finished && isInDoubt(finished)
                        ? new TrialEvent.Abandoned(event.key())
                        : event);
    }

    private boolean isInDoubt(TrialEvent.Finished finished) {
        if (work.isEmpty()
                || finished.result().outcome().status() == TrialStatus.PASSED
                || plan.tasks()
                        .get(finished.key().task())
                        .environment()
                        .workFolder()
                        .isEmpty()) {
            return false;
        }
        countInodes();
        look();
        return workWasLow;
    }

    private synchronized void notice(String contents, DiskSpace disk, String reserve, String remedy) {
        if (shortage == null) {
            shortage = "the disk of the " + contents + " (" + disk.folder() + ") has less than " + reserve + " free";
            LOG.warn("stopping: {}; {}", shortage, remedy);
        }
    }
}
