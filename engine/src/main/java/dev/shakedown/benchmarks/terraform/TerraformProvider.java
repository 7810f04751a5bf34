package dev.shakedown.benchmarks.terraform;

import dev.shakedown.util.Json;
import java.util.regex.Pattern;

/** @param version a version or a constraint, as in {@code required_providers} */
public record TerraformProvider(String name, String source, String version) {
    static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]*");
    static final Pattern SOURCE = Pattern.compile("([A-Za-z0-9][A-Za-z0-9.:-]*/)?[A-Za-z0-9-]+/[A-Za-z0-9-]+");
    static final Pattern VERSION = Pattern.compile("[0-9A-Za-z.,<>=!~ +-]+");

    /** Its entry in {@code required_providers}. */
    String requirement() {
        return name + " = { source = " + Json.write(source) + ", version = " + Json.write(version) + " }";
    }
}
