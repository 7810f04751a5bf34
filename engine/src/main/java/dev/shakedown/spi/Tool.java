package dev.shakedown.spi;

import java.util.Map;

/** @param parameters a JSON Schema of the arguments */
public record Tool(String name, String description, Map<String, Object> parameters) {}
