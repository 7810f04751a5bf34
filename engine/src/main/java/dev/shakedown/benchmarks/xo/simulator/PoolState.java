package dev.shakedown.benchmarks.xo.simulator;

/** How well the simulated Xen Orchestra reaches its pool. Cloud configurations are its own, and work in every state. */
public enum PoolState {
    CONNECTED,
    /** The objects are still listed, and a change fails with code 18. */
    HOST_OFFLINE,
    /** The objects are still listed, and a change fails with code 9. */
    UNREACHABLE,
    /** No object is listed or known, though all still exist. */
    DROPPED_OUT
}
