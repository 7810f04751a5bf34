package dev.shakedown.spi;

/** Something that a part of the engine saw of its own work, such as a wait for a pool. It goes to {@link Measurements}. */
public interface Measurement {}
