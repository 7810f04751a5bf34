package dev.shakedown.runtime.oci;

/** The most that one container may use. Threads count as processes. */
public record ContainerCaps(double cpus, int memoryMebibytes, int processes) {
    public static final ContainerCaps DEFAULT = new ContainerCaps(1, 1024, 1024);
}
