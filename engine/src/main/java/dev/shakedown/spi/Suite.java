package dev.shakedown.spi;

import java.util.List;

/** @param tasks may build each task when asked for it, so that a large question file stays small in memory */
public record Suite(String name, String description, List<Task> tasks) {}
