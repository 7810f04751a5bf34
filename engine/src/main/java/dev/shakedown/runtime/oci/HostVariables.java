package dev.shakedown.runtime.oci;

import dev.shakedown.util.HostMachine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in {@code $NAME}, {@code ${NAME}} and {@code ${NAME:-default}} with its kin, as Compose does. {@code $$} is a
 * dollar sign. A variable of the host that the user has not allowed counts as unset, and is refused where the text has
 * no default for it.
 */
public final class HostVariables {
    private static final Pattern REFERENCE = Pattern.compile(
            "\\$\\$|\\$([A-Za-z_]\\w*)|\\$\\{([A-Za-z_]\\w*)(?:(:?)([-?+])((?:[^{}]|\\{[^{}]*+})*+))?}");

    private final Map<String, String> values;

    private HostVariables(Map<String, String> values) {
        this.values = values;
    }

    static HostVariables allowed(HostMachine host, Set<String> names) {
        Map<String, String> values = new HashMap<>();
        names.forEach(name -> values.put(name, host.variable(name).orElse("")));
        return new HostVariables(values);
    }

    /** With none of the host's. */
    static HostVariables of(Map<String, String> values) {
        return new HostVariables(values);
    }

    /** These, over values that the task itself gives. */
    HostVariables over(Map<String, String> own) {
        Map<String, String> all = new HashMap<>(own);
        values.forEach((name, value) -> all.merge(name, value, (given, hosts) -> hosts.isEmpty() ? given : hosts));
        return new HostVariables(all);
    }

    public String expand(String text) {
        return expand(text, name -> {});
    }

    /** Why a task that holds this text must be skipped. */
    public Optional<String> refused(String text) {
        List<String> names = new ArrayList<>();
        expand(text, names::add);
        return names.stream()
                .findFirst()
                .map(name -> "refused: it asks for this machine's variable " + name
                        + ". To allow it, add the name to containers.host_variables in shakedown.yaml");
    }

    private String expand(String text, Consumer<String> refusals) {
        return REFERENCE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(value(found, refusals)));
    }

    private String value(MatchResult found, Consumer<String> refusals) {
        String name = found.group(1) != null ? found.group(1) : found.group(2);
        if (name == null) {
            return "$";
        }
        String value = values.getOrDefault(name, "");
        boolean set = values.containsKey(name) && !(":".equals(found.group(3)) && value.isEmpty());
        if ("-".equals(found.group(4))) {
            return set ? value : expand(found.group(5), refusals);
        }
        if ("+".equals(found.group(4))) {
            return set ? expand(found.group(5), refusals) : "";
        }
        if (!values.containsKey(name)) {
            refusals.accept(name);
        }
        return value;
    }
}
