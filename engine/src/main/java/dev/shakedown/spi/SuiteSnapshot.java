package dev.shakedown.spi;

/**
 * Everything needed to load a suite, as it was at one moment. A sweep stores it, and resumes from it.
 *
 * @param origin the absolute path that it was taken from
 * @param entry what to run within the files: a question file, a task's folder, or "" for all
 */
public record SuiteSnapshot(String name, String origin, String entry, FileTree files) {}
