package dev.shakedown.engine.model;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An extra request header.
 *
 * @param text the value, or what goes before the variable's value
 */
record RequestHeader(String name, String text, @Nullable String variable) {
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern VALUE = Pattern.compile("[\\t -~]*");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern SENSITIVE = Pattern.compile("(?i)auth|key|token|secret|cookie|passw|signature");
    private static final Set<String> RESERVED = Set.of("host", "content-length", "transfer-encoding", "connection");

    static RequestHeader read(String name, InputNode node) {
        checkName(name, node);
        RequestHeader header = node.isMapping()
                ? new RequestHeader(
                        name,
                        node.allow("env", "prefix").get("prefix").text().orElse(""),
                        readVariable(node.get("env").required()))
                : new RequestHeader(name, node.required().text().orElse("").strip(), null);
        if (!VALUE.matcher(header.text).matches()) {
            node.problem("the header '" + name + "' must be one line of ASCII");
        }
        return header;
    }

    static void checkName(String name, InputNode place) {
        if (!NAME.matcher(name).matches() || RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
            place.problem("'" + name + "' is not a header that can be set");
        }
    }

    /** The message leaves the value out, because the usual mistake is to write the key itself. */
    static @Nullable String readVariable(InputNode node) {
        String name = node.text().orElse(null);
        if (name != null && !VARIABLE.matcher(name).matches()) {
            node.problem("this must be the name of an environment variable, such as LAB_KEY, and not the key itself");
            return null;
        }
        return name;
    }

    boolean isSecret() {
        return variable != null || SENSITIVE.matcher(name).find();
    }

    /** The value to send. What is secret in it is made known to {@code secrets}. */
    String resolve(String provider, HostMachine host, Secrets secrets) {
        if (variable == null) {
            if (isSecret()) {
                secrets.add(text.substring(text.indexOf(' ') + 1));
            }
            return text;
        }
        String value = host.variable(variable).map(String::strip).orElse("");
        if (value.isEmpty()) {
            throw new UserError(variable + " is not set, and the provider '" + provider
                    + "' needs it; export it or put it in .env");
        }
        secrets.add(value.replaceFirst("^(?i)(bearer|basic) ", ""));
        if (!VALUE.matcher(value).matches()) {
            throw new UserError(variable + " holds a line break or a character outside ASCII; copy the key again");
        }
        return (text + value).strip();
    }
}
