package dev.shakedown.engine.trial;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;

/** A trial to run. */
public record TrialAssignment(TrialKey key, Task task, Contestant contestant, long seniority) {}
