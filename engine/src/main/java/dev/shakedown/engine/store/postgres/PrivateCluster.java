package dev.shakedown.engine.store.postgres;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.pgclient.PgException;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One user's share in the engine's own Postgres. The first user starts it, and the last stops it, in any process. */
final class PrivateCluster implements PostgresServer {
    private static final Logger LOG = LoggerFactory.getLogger(PrivateCluster.class);

    /** The server is known to be running, so a late answer means only that the machine is busy. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofMinutes(3);

    /** File locks belong to the process, so its users of one folder take turns and share them. */
    private static final Map<Path, Shared> SHARED = new ConcurrentHashMap<>();

    private static final class Shared {
        final ReentrantLock guard = new ReentrantLock();
        final Set<PrivateCluster> users = new HashSet<>();

        @Nullable
        ClusterLock lock;
    }

    private final ClusterFolder folder;
    private final PostgresProcess postmaster;
    private final Secrets secrets;
    private final Shared shared;
    private volatile @Nullable DatabaseAddress address;

    private PrivateCluster(ClusterFolder folder, Secrets secrets, Shared shared) {
        this.folder = folder;
        this.postmaster = new PostgresProcess(folder, PostgresProcess::freePort);
        this.secrets = secrets;
        this.shared = shared;
    }

    static PrivateCluster join(HostMachine host, Secrets secrets) throws InterruptedException {
        ClusterFolder folder = new ClusterFolder(host);
        try {
            Shared shared = SHARED.computeIfAbsent(folder.prepare(), path -> new Shared());
            PrivateCluster cluster = new PrivateCluster(folder, secrets, shared);
            try {
                cluster.enter();
                cluster.revive();
                return cluster;
            } catch (IOException | InterruptedException | RuntimeException e) {
                cluster.close();
                throw e;
            }
        } catch (IOException e) {
            throw folder.unusable(e);
        }
    }

    @Override
    public DatabaseAddress address() {
        return requireNonNull(address);
    }

    @Override
    public void revive() throws InterruptedException {
        shared.guard.lockInterruptibly();
        try {
            if (!shared.users.contains(this)) {
                return;
            }
            ClusterLock lock = requireNonNull(shared.lock);
            try (FileLock turn = lock.turn()) {
                if (!lock.sharesMachine(lock.enter())) {
                    throw new UserError("The database in " + folder.path() + " is in use from another container or"
                            + " machine.\nGive each its own SHAKEDOWN_HOME, or share a server through "
                            + DatabaseUrl.VARIABLE + ".");
                }
                int port = postmaster.ensureRunning();
                String password = folder.password();
                secrets.add(password);
                address = new DatabaseAddress(
                        "127.0.0.1", port, "postgres", ClusterFolder.USER, password, DatabaseTls.NONE, CONNECT_TIMEOUT);
            }
        } catch (IOException e) {
            throw folder.unusable(e);
        } finally {
            shared.guard.unlock();
        }
    }

    @Override
    public Optional<ReservedDiskSpace> spareRoom() {
        return Optional.of(folder.spareRoom());
    }

    @Override
    public String description() {
        return "the private database in " + folder.path();
    }

    @Override
    public String advice(Throwable failure) {
        return failure instanceof PgException refusal && refusal.getSqlState().equals("28P01")
                ? "Delete " + folder.passwordFile() + ", and the next command sets a new password."
                : "Try again; " + folder.log() + " may say more.";
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        shared.guard.lock();
        try {
            if (shared.users.remove(this) && shared.users.isEmpty()) {
                leave();
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (IOException | UserError e) {
            LOG.warn("Postgres may still be running in {}: {}", folder.path(), PostgresErrors.reason(e));
        } finally {
            shared.guard.unlock();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void enter() throws IOException, InterruptedException {
        shared.guard.lockInterruptibly();
        try {
            if (shared.lock == null) {
                shared.lock = new ClusterLock(folder.path());
            }
            shared.users.add(this);
        } finally {
            shared.guard.unlock();
        }
    }

    private void leave() throws IOException, InterruptedException {
        try (ClusterLock lock = requireNonNull(shared.lock);
                FileLock turn = lock.turn()) {
            if (lock.leave()) {
                postmaster.stop();
            }
        } finally {
            shared.lock = null;
        }
    }
}
