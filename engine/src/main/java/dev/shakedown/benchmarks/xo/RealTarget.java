package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.proxy.BaseResources;
import dev.shakedown.benchmarks.xo.proxy.OwnershipMark;
import dev.shakedown.benchmarks.xo.proxy.PoolObjects;
import dev.shakedown.benchmarks.xo.proxy.XoCleanup;
import dev.shakedown.benchmarks.xo.proxy.XoProxy;
import dev.shakedown.benchmarks.xo.proxy.XoTrialLimits;
import dev.shakedown.benchmarks.xo.rpc.RpcClient;
import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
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

/** One real server, shared by all trials through the XO proxy. */
final class RealTarget implements XoTarget {
    static final String KIND = "xo";

    private static final Logger LOG = LoggerFactory.getLogger(RealTarget.class);
    private static final long MIB = 1 << 20;
    private static final int SECONDS_FOR_MEMORY = 30;
    static final Duration POOL_WAIT = Duration.ofMinutes(2);
    private static final Pattern HANDLE = Pattern.compile("(?<tag>\\S+) at (?<url>\\S+)(?: in pool (?<pool>\\S+))?");

    private final XoServerSettings server;
    private final boolean keepsObjects;
    private final Duration poolWait;
    /** The handles of ended trials whose objects could not be removed. They hold memory that later trials need. */
    private final Set<String> unremoved = ConcurrentHashMap.newKeySet();

    private final Supplier<Vertx> vertx;
    /** A VLAN's number can be in use only once on an interface. */
    private final ResourcePool vlans = new ResourcePool("xo-vlans", 1);

    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable BaseResources base;
    private @Nullable ResourcePool memory;

    /**
     * @param keepsObjects whether finished trials leave their objects on the server
     * @param poolWait how long a trial's start and its cleanup each wait for a pool that has dropped out
     */
    RealTarget(XoServerSettings server, Supplier<Vertx> vertx, boolean keepsObjects, Duration poolWait) {
        this.keepsObjects = keepsObjects;
        this.poolWait = poolWait;
        this.server = server;
        this.vertx = vertx;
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
            return "real, at " + server.url() + ", with " + usableMemory(connection) / RpcJson.GIB
                    + " GiB of memory for trials";
        } catch (TrialFault | RpcError e) {
            throw new UserError("Xen Orchestra cannot be used: " + e.getMessage(), e);
        }
    }

    @Override
    public Optional<String> skipReason(XoOptions options) {
        if (options.needsNetworks() && !server.allowsVlans()) {
            return Optional.of("it makes networks, and xo.server.allow_vlans is off");
        }
        return options.uses().stream()
                .filter(resource -> !Set.of("vm", "network", "cloud_config").contains(resource))
                .findFirst()
                .map(resource -> "the XO proxy does not allow " + resource + " on a real server");
    }

    @Override
    public List<ResourcePool.Claim> claims(XoOptions options) {
        ResourcePool.Claim claim = new ResourcePool.Claim(memory(), options.quota() / MIB);
        return options.needsNetworks() ? List.of(new ResourcePool.Claim(vlans, 1), claim) : List.of(claim);
    }

    @Override
    public Share open(Trial trial, XoOptions options) throws InterruptedException {
        RpcClient connection = server.connect(vertx());
        try {
            String pool = baseResources(connection).pool();
            new PoolObjects(connection, pool).await(poolWait);
            retryRemovals();
            long free = awaitMemory(connection, options.quota());
            if (free < options.quota()) {
                throw new TrialFault(
                        FailureCause.SETUP_FAILED,
                        "the pool has " + free / MIB + " MiB free and the trial needs " + options.quota() / MIB
                                + "; other VMs, or those left by --keep, took the rest");
            }
            OwnershipMark mark = OwnershipMark.random();
            XoProxy proxy = new XoProxy(
                    connection,
                    baseResources(connection),
                    mark,
                    new XoTrialLimits(options.quota(), server.disk(), options.needsNetworks()));
            String handle = mark.tag() + " at " + server.url() + " in pool " + pool;
            return new ServerShare(trial, connection, proxy, handle, options.quota(), trial.lease(KIND, handle));
        } catch (RuntimeException | InterruptedException e) {
            connection.close();
            throw e;
        }
    }

    /** @throws IOException if anything may be left, as when the pool is not listed */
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
            PoolObjects pool = new PoolObjects(
                    connection, named == null ? BaseResources.findPool(connection, server.baseResourceNames()) : named);
            pool.await(wait);
            XoCleanup.run(pool, new OwnershipMark(parts.group("tag")));
        } catch (TrialFault | RpcError | UserError | IllegalArgumentException e) {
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
    private long awaitMemory(XoRpcApi connection, long wanted) throws InterruptedException {
        long free = baseResources(connection).freeMemory(connection);
        for (int second = 0; free < wanted && !keepsObjects && second < SECONDS_FOR_MEMORY; second++) {
            Thread.sleep(Duration.ofSeconds(1));
            free = baseResources(connection).freeMemory(connection);
        }
        return free;
    }

    /** Measured for the first trial, by when the leftovers of killed sweeps are gone. */
    private ResourcePool memory() {
        lock.lock();
        try {
            if (memory == null) {
                try (RpcClient connection = server.connect(vertx())) {
                    memory = new ResourcePool("xo-memory-mib", usableMemory(connection) / MIB);
                }
            }
            return memory;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TrialFault(FailureCause.SETUP_FAILED, "interrupted");
        } finally {
            lock.unlock();
        }
    }

    private long usableMemory(XoRpcApi connection) throws InterruptedException {
        return Math.max(0, baseResources(connection).freeMemory(connection) - server.reserve());
    }

    private BaseResources baseResources(XoRpcApi connection) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            if (base == null) {
                base = BaseResources.find(connection, server.baseResourceNames());
            }
            return base;
        } finally {
            lock.unlock();
        }
    }

    private final class ServerShare implements Share {
        private final Trial trial;
        private final RpcClient connection;
        private final XoProxy proxy;
        private final String handle;
        private final long quota;
        private final Trial.Lease lease;
        private boolean finished;

        ServerShare(Trial trial, RpcClient connection, XoProxy proxy, String handle, long quota, Trial.Lease lease) {
            this.trial = trial;
            this.connection = connection;
            this.proxy = proxy;
            this.handle = handle;
            this.quota = quota;
            this.lease = lease;
        }

        @Override
        public XoRpcApi api() {
            return proxy;
        }

        @Override
        public long memory() {
            return quota;
        }

        @Override
        public XoWebAccess webAccess() throws InterruptedException {
            return server.webAccess(connection);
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
            proxy.end();
            connection.close();
            try {
                if (keepsObjects && finished && !interrupted) {
                    trial.lease(XoBenchmark.KEPT, handle);
                    trial.attach("kept.txt", "Kept until 'shakedown clean': all that is marked " + handle + "\n");
                } else {
                    // On a new connection, since the trial's own may be the reason why it ends.
                    reap(handle, interrupted ? Duration.ZERO : poolWait);
                }
                if (!proxy.hasUnansweredCreations()) {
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
