package dev.shakedown.util;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Gives a task's scripts each of a trial's variables as {@code $VAR_name}. */
public final class ScriptVariables {
    private ScriptVariables() {}

    /** A new map, which the caller may add to. */
    public static Map<String, String> environment(Map<String, Object> variables) {
        Map<String, String> environment = new TreeMap<>();
        variables.forEach((name, value) -> environment.put("VAR_" + name, value.toString()));
        return environment;
    }

    /** Goes before a script, on its first line, so that the shell's line numbers stay right. */
    public static String exports(Map<String, Object> variables) {
        return environment(variables).entrySet().stream()
                .map(variable -> "export " + variable.getKey() + "=" + Texts.shellWord(variable.getValue()) + "; ")
                .collect(Collectors.joining());
    }
}
