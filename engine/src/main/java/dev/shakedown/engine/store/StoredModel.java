package dev.shakedown.engine.store;

import dev.shakedown.spi.Contestant;
import java.util.Map;

/** A contestant as its sweep remembers it. */
public record StoredModel(String name, boolean scripted, Map<String, Object> settings) {
    public static StoredModel of(Contestant contestant) {
        return new StoredModel(contestant.name(), contestant.scripted(), contestant.settings());
    }
}
