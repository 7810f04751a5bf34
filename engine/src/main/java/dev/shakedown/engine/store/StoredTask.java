package dev.shakedown.engine.store;

import java.util.List;

/** A task as its sweep remembers it. */
public record StoredTask(
        int position, String suite, String id, List<String> tags, String problemHash, String checksHash) {}
