package dev.shakedown.results.statistics;

import com.fasterxml.jackson.annotation.JsonFormat;

/** Both ends belong to it. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record ConfidenceInterval(double low, double high) {}
