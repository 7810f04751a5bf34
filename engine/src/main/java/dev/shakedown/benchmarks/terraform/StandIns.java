package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Values for the root module's variables that have no default. A text is one that nobody would write, so wherever it
 * turns up in a plan, it can be shown as <code>${var.NAME}</code>.
 */
final class StandIns {
    private static final Pattern LOOKS_STOOD_IN = Pattern.compile("\\$\\{(?=var\\.)|^\\$\\{(?=[^}]*}$)");

    private static final String SECRET_START = "Zq7-";

    private final Map<String, String> texts = new TreeMap<>();
    private final Map<String, String> others = new TreeMap<>();

    StandIns(FileTree files, String root) {
        for (HclStructure.Block variable : ModuleBlocks.of(files, root)) {
            if (variable.type().equals("variable")
                    && variable.expression("default").isEmpty()) {
                add(variable);
            }
        }
    }

    /** A text is as long as "production", and fits any name. A secret fits the usual rules for passwords. */
    private void add(HclStructure.Block variable) {
        String name = String.join(".", variable.labels());
        String hash = Hashes.hex("stand-in", name);
        boolean secret = variable.expression("sensitive").equals("true")
                || variable.expression("ephemeral").equals("true");
        switch (variable.expression("type").replaceFirst("(?s)\\W.*", "")) {
            case "number" -> others.put(name, "1");
            case "bool" -> others.put(name, "false");
            case "list", "set" -> others.put(name, "[]");
            case "map", "object" -> others.put(name, "{}");
            default -> texts.put(name, secret ? SECRET_START + hash.substring(0, 28) : "z" + hash.substring(0, 9));
        }
    }

    /** A second value for each secret. What is worked out from a secret then differs, and so shows. */
    Map<String, String> otherSecrets() {
        Map<String, String> secrets = new HashMap<>();
        texts.forEach((name, value) -> {
            if (value.startsWith(SECRET_START)) {
                secrets.put(name, "Yp6_" + Hashes.hex("other stand-in", name).substring(0, 30));
            }
        });
        return secrets;
    }

    /** Whether a variable got its stand-in, and so no value from a default or a file. */
    boolean stoodIn(String name, JsonNode value) {
        return (value.isString() ? value.stringValue() : value.toString())
                .equals(texts.getOrDefault(name, others.get(name)));
    }

    Set<String> textNames() {
        return texts.keySet();
    }

    /** As variables of the environment, which the repository's own {@code .tfvars} files override. */
    Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>();
        texts.forEach((name, value) -> environment.put("TF_VAR_" + name, value));
        others.forEach((name, value) -> environment.put("TF_VAR_" + name, value));
        return environment;
    }

    /** Replaces each <code>${var.NAME}</code> by its stand-in. */
    String fill(String text) {
        String filled = text;
        for (Map.Entry<String, String> variable : texts.entrySet()) {
            filled = filled.replace("${var." + variable.getKey() + "}", variable.getValue());
        }
        return filled;
    }

    /** Within JSON, replaces stand-ins by the texts that their variables are given. */
    String replace(String json, Map<String, @Nullable Object> inputs) {
        String replaced = json;
        for (Map.Entry<String, String> variable : texts.entrySet()) {
            if (inputs.get(variable.getKey()) instanceof String given) {
                String quoted = Json.write(given);
                replaced = replaced.replace(variable.getValue(), quoted.substring(1, quoted.length() - 1));
            }
        }
        return replaced;
    }

    /** The reverse of {@link #fill}. */
    String name(String text) {
        String named = text;
        for (Map.Entry<String, String> variable : texts.entrySet()) {
            named = named.replace(variable.getValue(), "${var." + variable.getKey() + "}");
        }
        return named;
    }

    /** Keeps a constant from passing for a variable or a reference, by the escape that HCL has for it. */
    static String escape(String constant) {
        return LOOKS_STOOD_IN.matcher(constant).replaceAll("\\$\\${");
    }
}
