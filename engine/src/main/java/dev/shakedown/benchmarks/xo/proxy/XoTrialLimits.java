package dev.shakedown.benchmarks.xo.proxy;

/**
 * How much of the server one trial may take. Sizes are in bytes.
 *
 * @param memory over its VMs that are not halted, each at its maximum
 * @param disk over all its disks
 * @param networks whether it may make networks
 */
public record XoTrialLimits(long memory, long disk, boolean networks) {}
