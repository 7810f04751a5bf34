package dev.shakedown.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What checks may read.
 *
 * @param variables the trial's seeded values
 * @param session {@link Session#NONE} when a stored trial is graded again
 * @param trial the way to the judge; null when a stored trial is graded again
 */
public record Evidence(
        String answer,
        Map<String, Object> observation,
        Map<String, Object> variables,
        Session session,
        @Nullable Trial trial) {}
