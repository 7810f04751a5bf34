package dev.shakedown.xo;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Pool;
import dev.shakedown.core.Trial;
import dev.shakedown.core.UserError;
import dev.shakedown.xo.gateway.Allowance;
import dev.shakedown.xo.gateway.Cleanup;
import dev.shakedown.xo.gateway.Grounds;
import dev.shakedown.xo.gateway.Mark;
import dev.shakedown.xo.gateway.PoolObjects;
import dev.shakedown.xo.gateway.Tenant;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.RpcClient;
import dev.shakedown.xo.rpc.RpcError;
import dev.shakedown.xo.rpc.Wire;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One real server, shared by all trials through the gateway. */
final class RealTarget implements Target {
    static final String KIND = "xo";

    private static final Logger LOG = LoggerFactory.getLogger(RealTarget.class);
    private static final long MIB = 1 << 20;
    private static final int SECONDS_FOR_MEMORY = 30;
    private static final Duration PATIENCE_FOR_POOL = Duration.ofMinutes(2);
    private static final Pattern HANDLE = Pattern.compile("(?<tag>\\S+) at (?<url>\\S+)(?: in pool (?<pool>\\S+))?");

    private final Server server;
    private final Duration patience;
    /** The handles of ended trials whose objects could not be removed. They hold memory that later trials need. */
    private final Set<String> unremoved = ConcurrentHashMap.newKeySet();

    private final Supplier<Vertx> vertx;
    /** A VLAN's number can be in use only once on an interface. */
    private final Pool vlans = new Pool("xo-vlans", 1);

    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Grounds grounds;
    private @Nullable Pool memory;
    private volatile boolean keeping;

    RealTarget(Server server, Supplier<Vertx> vertx) {
        this(server, vertx, PATIENCE_FOR_POOL);
    }

    /** @param patience how long a trial's start and its cleanup each wait for a pool that has dropped out */
    RealTarget(Server server, Supplier<Vertx> vertx, Duration patience) {
        this.patience = patience;
        this.server = server;
        this.vertx = vertx;
    }

    void keep() {
        keeping = true;
    }

    @Override
    public boolean isSimulated() {
        return false;
    }

    @Override
    public Vertx vertx() {
        return vertx.get();
    }

    @Override
    public String examine() throws InterruptedException {
        try (RpcClient connection = server.connect(vertx())) {
            return "real, at " + server.url() + ", with " + usable(connection) / Wire.GIB + " GiB of memory for trials";
        } catch (Fault | RpcError e) {
            throw new UserError("Xen Orchestra cannot be used: " + e.getMessage(), e);
        }
    }

    @Override
    public Optional<String> skipReason(Site site) {
        if (site.needsNetworks() && !server.allowsVlans()) {
            return Optional.of("it makes networks, and xo.server.allow_vlans is off");
        }
        return site.uses().stream()
                .filter(resource -> !Set.of("vm", "network", "cloud_config").contains(resource))
                .findFirst()
                .map(resource -> "the gateway does not allow " + resource + " on a real server");
    }

    @Override
    public List<Pool.Claim> claims(Site site) {
        Pool.Claim claim = new Pool.Claim(memory(), site.quota() / MIB);
        return site.needsNetworks() ? List.of(new Pool.Claim(vlans, 1), claim) : List.of(claim);
    }

    @Override
    public Share open(Trial trial, Site site) throws InterruptedException {
        RpcClient connection = server.connect(vertx());
        try {
            String pool = grounds(connection).pool();
            new PoolObjects(connection, pool).await(patience);
            retryRemovals();
            long free = awaitMemory(connection, site.quota());
            if (free < site.quota()) {
                throw new Fault(
                        Cause.SETUP_FAILED,
                        "the pool has " + free / MIB + " MiB free and the trial needs " + site.quota() / MIB
                                + "; other VMs, or those left by --keep, took the rest");
            }
            Mark mark = Mark.random();
            Tenant tenant = new Tenant(
                    connection,
                    grounds(connection),
                    mark,
                    new Allowance(site.quota(), server.disk(), site.needsNetworks()));
            String handle = mark.tag() + " at " + server.url() + " in pool " + pool;
            return new Tenancy(trial, connection, tenant, handle, site.quota(), trial.lease(KIND, handle));
        } catch (RuntimeException | InterruptedException e) {
            connection.close();
            throw e;
        }
    }

    /** @throws IOException if anything may be left, as when the pool is out of sight */
    void reap(String handle) throws IOException, InterruptedException {
        reap(handle, Duration.ZERO);
    }

    /** A stored handle that names no pool means the configured one. */
    private void reap(String handle, Duration wait) throws IOException, InterruptedException {
        Matcher parts = HANDLE.matcher(handle);
        if (!parts.matches() || !parts.group("url").equals(server.url().toString())) {
            throw new IOException(
                    "xo.server is " + server.url() + "; use the configuration that names the other server");
        }
        try (RpcClient connection = server.connect(vertx())) {
            String named = parts.group("pool");
            PoolObjects pool =
                    new PoolObjects(connection, named == null ? Grounds.findPool(connection, server.grounds()) : named);
            pool.await(wait);
            Cleanup.run(pool, new Mark(parts.group("tag")));
        } catch (Fault | RpcError | UserError | IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Their leases stay, so the next command looks once more. */
    private void retryRemovals() throws InterruptedException {
        for (String handle : List.copyOf(unremoved)) {
            try {
                reap(handle);
                unremoved.remove(handle);
            } catch (IOException e) {
                LOG.debug("Still cannot remove {}", handle, e);
            }
        }
    }

    /** A host reports its usage only now and then, so the VMs of the trial before may still be counted. */
    private long awaitMemory(Api connection, long wanted) throws InterruptedException {
        long free = grounds(connection).freeMemory(connection);
        for (int second = 0; free < wanted && !keeping && second < SECONDS_FOR_MEMORY; second++) {
            Thread.sleep(Duration.ofSeconds(1));
            free = grounds(connection).freeMemory(connection);
        }
        return free;
    }

    /** Measured for the first trial, by when the leftovers of killed sweeps are gone. */
    private Pool memory() {
        lock.lock();
        try {
            if (memory == null) {
                try (RpcClient connection = server.connect(vertx())) {
                    memory = new Pool("xo-memory-mib", usable(connection) / MIB);
                }
            }
            return memory;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Fault(Cause.SETUP_FAILED, "interrupted");
        } finally {
            lock.unlock();
        }
    }

    private long usable(Api connection) throws InterruptedException {
        return Math.max(0, grounds(connection).freeMemory(connection) - server.reserve());
    }

    private Grounds grounds(Api connection) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            if (grounds == null) {
                grounds = Grounds.find(connection, server.grounds());
            }
            return grounds;
        } finally {
            lock.unlock();
        }
    }

    private final class Tenancy implements Share {
        private final Trial trial;
        private final RpcClient connection;
        private final Tenant tenant;
        private final String handle;
        private final long quota;
        private final Trial.Lease lease;
        private boolean finished;

        Tenancy(Trial trial, RpcClient connection, Tenant tenant, String handle, long quota, Trial.Lease lease) {
            this.trial = trial;
            this.connection = connection;
            this.tenant = tenant;
            this.handle = handle;
            this.quota = quota;
            this.lease = lease;
        }

        @Override
        public Api api() {
            return tenant;
        }

        @Override
        public long memory() {
            return quota;
        }

        @Override
        public Console console() throws InterruptedException {
            return server.console(connection);
        }

        @Override
        public void finish() {
            finished = true;
        }

        /**
         * What cannot be removed keeps its lease, as does what may yet appear. An unfinished trial will start over, so it
         * is never kept.
         */
        @Override
        public void close() {
            boolean interrupted = Thread.interrupted();
            tenant.end();
            connection.close();
            try {
                if (keeping && finished && !interrupted) {
                    trial.lease(Xo.KEPT, handle);
                    trial.attach("kept.txt", "Kept until 'shakedown clean': all that is marked " + handle + "\n");
                } else {
                    // On a new connection, since the trial's own may be the reason why it ends.
                    reap(handle, interrupted ? Duration.ZERO : patience);
                }
                if (!tenant.hasUnansweredCreations()) {
                    lease.close();
                }
            } catch (IOException e) {
                unremoved.add(handle);
                LOG.warn("Could not remove {}: {}. 'shakedown clean' tries again.", handle, e.getMessage());
            } catch (InterruptedException e) {
                interrupted = true;
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }
}
