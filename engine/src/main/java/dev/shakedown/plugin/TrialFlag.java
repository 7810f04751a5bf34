package dev.shakedown.plugin;

/**
 * An option of {@code run}, {@code resume}, {@code extend} and {@code worker}. It is refused where workers run the trials.
 *
 * @param name as it is typed, with its dashes
 * @param served whether {@code shakedown serve} takes it too
 */
public record TrialFlag(String name, String description, boolean served) {}
