package dev.shakedown.results.statistics;

/** Both ends belong to it. */
public record ConfidenceInterval(double low, double high) {}
