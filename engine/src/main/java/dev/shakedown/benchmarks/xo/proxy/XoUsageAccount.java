package dev.shakedown.benchmarks.xo.proxy;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds a trial to its allowance. It keeps its own accounts, because the server's objects lag behind its replies. Room
 * is taken before a call goes out, so that parallel calls cannot pass the limit together.
 */
final class XoUsageAccount {
    /** Halted VMs take no memory, so their number needs a limit of its own. */
    private static final int MOST_OBJECTS = 64;

    private final XoTrialLimits limits;
    private final Map<String, Long> sizes = new HashMap<>();
    private final Map<String, Long> disks = new HashMap<>();
    private final Set<String> resident = new HashSet<>();
    private int objects;

    XoUsageAccount(XoTrialLimits limits) {
        this.limits = limits;
    }

    /** The most memory that the parameters could give a VM, or 0 if they set none. */
    static long memory(RpcParameters params) {
        return Stream.of("memoryMin", "memoryMax", "memoryStaticMax")
                .filter(params::has)
                .mapToLong(key -> params.number(key, 1))
                .max()
                .orElse(0);
    }

    /** @return what undoes it */
    synchronized Runnable addObject() {
        if (objects >= MOST_OBJECTS) {
            throw RpcError.forbidden(
                    "create", "a trial may have " + MOST_OBJECTS + " VMs, networks and cloud configurations");
        }
        objects++;
        return this::removeObject;
    }

    synchronized void removeObject() {
        objects--;
    }

    /** Fails as a full host does. */
    synchronized Runnable start(String vm) {
        requireRoom(vm, sizes.getOrDefault(vm, 0L));
        return resident.add(vm) ? () -> stop(vm) : () -> {};
    }

    synchronized void stop(String vm) {
        resident.remove(vm);
    }

    /** Takes the room for a new size. What a smaller size frees comes back with {@link #setSize}. */
    synchronized Runnable grow(String vm, long size) {
        long before = sizes.getOrDefault(vm, 0L);
        if (resident.contains(vm)) {
            requireRoom(vm, size);
        }
        sizes.put(vm, Math.max(before, size));
        return () -> setSize(vm, before);
    }

    synchronized void setSize(String vm, long size) {
        sizes.put(vm, size);
    }

    /** Charges disk space to a VM. It comes back when the VM is deleted. */
    synchronized Runnable addDisk(String vm, long size) {
        if (size
                > limits.disk()
                        - disks.values().stream().mapToLong(Long::longValue).sum()) {
            throw RpcError.unmapped("SR_BACKEND_FAILURE_44(, There is insufficient space, )");
        }
        disks.merge(vm, size, Long::sum);
        return () -> removeDisk(vm, size);
    }

    synchronized void removeDisk(String vm, long size) {
        disks.computeIfPresent(vm, (unused, total) -> Math.max(0, total - size));
    }

    /** Moves the accounts of a VM that was being made to its id. */
    synchronized void rename(String draft, String vm) {
        sizes.put(vm, requireNonNullElse(sizes.remove(draft), 0L));
        disks.put(vm, requireNonNullElse(disks.remove(draft), 0L));
        if (resident.remove(draft)) {
            resident.add(vm);
        }
    }

    synchronized void forget(String vm) {
        sizes.remove(vm);
        disks.remove(vm);
        resident.remove(vm);
        objects--;
    }

    private void requireRoom(String vm, long size) {
        long others = resident.stream()
                .filter(other -> !other.equals(vm))
                .mapToLong(other -> sizes.getOrDefault(other, 0L))
                .sum();
        if (size > limits.memory() - others) {
            throw RpcError.noHosts();
        }
    }
}
