package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Trial;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Optional;

/** Where the VMs of trials are made. */
interface XoTarget {
    boolean isSimulated();

    default String label() {
        return isSimulated() ? "simulated" : "real";
    }

    Vertx vertx();

    /** @throws UserError if it cannot be used */
    String examine() throws InterruptedException;

    default Optional<String> skipReason(XoOptions options) {
        return Optional.empty();
    }

    default List<ResourcePool.Claim> claims(XoOptions options) {
        return List.of();
    }

    Share open(Trial trial, XoOptions options) throws InterruptedException;

    /** One trial's part of the target. */
    interface Share extends AutoCloseable {
        XoRpcApi api();

        /** The bytes of memory that its VMs can have in all. */
        long memory();

        XoWebAccess webAccess() throws InterruptedException;

        /** The model is done, and what it left has been read. */
        default void finish() {}

        @Override
        void close();
    }
}
