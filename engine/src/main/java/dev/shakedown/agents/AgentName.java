package dev.shakedown.agents;

import org.jspecify.annotations.Nullable;

/**
 * A contestant's name, as {@code AGENT} or {@code AGENT@MODEL}. A model's id may hold the sign too, so the first one counts.
 *
 * @param model null if the name gives none
 */
public record AgentName(String agent, @Nullable String model) {
    public static AgentName of(String name) {
        String[] halves = name.split("@", 2);
        return new AgentName(halves[0], halves.length == 2 ? halves[1] : null);
    }
}
