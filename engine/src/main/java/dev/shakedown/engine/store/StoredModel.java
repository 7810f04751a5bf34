package dev.shakedown.engine.store;

import dev.shakedown.spi.Contestant;
import java.util.Map;

/** A contestant as its sweep remembers it. */
public record StoredModel(String name, boolean scripted, Map<String, Object> settings) {
    /** Whether two names are of one model, as {@code small} and its variant {@code small+terse} are. */
    public static boolean isSameModel(String name, String other) {
        return name.split("\\+", 2)[0].equals(other.split("\\+", 2)[0]);
    }

    public static StoredModel of(Contestant contestant) {
        return new StoredModel(contestant.name(), contestant.scripted(), contestant.settings());
    }
}
