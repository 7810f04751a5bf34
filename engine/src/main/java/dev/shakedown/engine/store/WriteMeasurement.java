package dev.shakedown.engine.store;

import dev.shakedown.spi.Measurement;
import java.time.Duration;

/** One transaction of a sweep's writer. */
public record WriteMeasurement(int rows, Duration time, boolean committed) implements Measurement {}
