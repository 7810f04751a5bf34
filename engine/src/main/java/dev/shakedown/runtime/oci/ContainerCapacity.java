package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.ResourcePool;
import dev.shakedown.util.HostMemory;
import java.util.List;

/** Admits trials for as long as their containers' caps fit into the machine. */
final class ContainerCapacity {
    /** A cap on processor time is a ceiling, and a trial mostly waits for its model. */
    private static final int CAPS_FOR_EACH_CORE = 4;

    private final ContainerEngine engine;
    private final ResourcePool memory;
    private final ResourcePool processors;

    ContainerCapacity(ContainerEngine engine, ContainerSettings settings) {
        this.engine = engine;
        long free = Math.min(engine.memoryMebibytes(), HostMemory.freeMebibytes()) * 9 / 10;
        memory = new ResourcePool(
                "container memory (MiB)", settings.memoryMebibytes() == null ? free : settings.memoryMebibytes());
        processors = new ResourcePool(
                "container CPU (%)",
                Math.round(100 * requireNonNullElse(settings.cpus(), (double) engine.cores() * CAPS_FOR_EACH_CORE)));
    }

    /** A trial that is larger than what is free runs alone. */
    List<ResourcePool.Claim> claims(List<ContainerCaps> caps) {
        double cpus = caps.stream()
                .mapToDouble(each -> Math.min(each.cpus(), engine.cores()))
                .sum();
        long mebibytes = caps.stream().mapToLong(ContainerCaps::memoryMebibytes).sum();
        return List.of(claim(memory, mebibytes), claim(processors, Math.round(100 * cpus)));
    }

    private static ResourcePool.Claim claim(ResourcePool pool, long units) {
        return new ResourcePool.Claim(pool, Math.min(units, pool.load().size()));
    }
}
