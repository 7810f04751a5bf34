package dev.shakedown.results.statistics;

import java.util.List;

/**
 * How a later sweep's tasks differ from an earlier one's.
 *
 * @param common how many both have
 * @param edited the ids of those among them whose prompt, files, environment or checks differ
 * @param added how many only the later one has
 * @param removed how many only the earlier one has
 */
public record TaskChanges(int common, List<String> edited, int added, int removed) {}
