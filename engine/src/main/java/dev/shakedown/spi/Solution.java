package dev.shakedown.spi;

import java.util.List;

/**
 * A known answer to a task, right or wrong. Both of its forms may hold placeholders.
 *
 * @param files what it writes
 * @param replies what a model would say to give it, turn by turn
 */
public record Solution(String name, FileTree files, List<Message> replies) {}
