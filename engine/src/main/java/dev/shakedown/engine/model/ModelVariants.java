package dev.shakedown.engine.model;

import dev.shakedown.engine.model.wire.ModelParameters;
import dev.shakedown.engine.model.wire.WireFormat;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a model's parameters that are written after its name, as in {@code small+terse+temperature=0}. Each is a name
 * from the configuration's {@code variants}, or one parameter with its value.
 */
public final class ModelVariants {
    /** In a list of variants, the model as it is configured. */
    private static final String UNCHANGED = "default";

    private static final String JOIN = "+";
    private static final int MOST_COMBINATIONS = 100;

    /** The others take more than one word. */
    private static final List<String> INLINE =
            List.of("temperature", "top_p", "max_tokens", "seed", "reasoning_effort");

    private final Map<String, InputNode> named;

    private ModelVariants(Map<String, InputNode> named) {
        this.named = named;
    }

    /** @param section may be absent */
    public static ModelVariants read(InputNode section) {
        section.entries().forEach((name, params) -> {
            if (!name.matches("[\\p{L}\\p{N}_.-]+") || name.equals(UNCHANGED)) {
                params.problem("a variant's name is made of letters, digits, '_', '.' and '-', and is not '" + UNCHANGED
                        + "'");
            }
            ModelParameters.read(params.required(), WireFormat.CHAT);
        });
        return new ModelVariants(section.entries());
    }

    /** The name without the variants at its end. A provider's own id may hold a plus sign too. */
    String baseOf(String name) {
        int join = name.lastIndexOf(JOIN);
        String last = name.substring(join + 1);
        return join > 0 && (named.containsKey(last) || last.contains("=")) ? baseOf(name.substring(0, join)) : name;
    }

    /**
     * A model's entry with the parameters that the name's variants give. The later variant wins.
     *
     * @throws UserError if one of them is not valid
     */
    InputNode applyTo(InputNode entry, String name, InputProblems problems) {
        InputNode changed = entry;
        List<String> parts = List.of(name.substring(baseOf(name).length()).split(Pattern.quote(JOIN), -1));
        for (String variant : parts.subList(1, parts.size())) {
            changed = InputNode.of(name, Map.of("params", parameters(variant)), problems)
                    .over(changed);
        }
        return changed;
    }

    /**
     * What to write after a model's name for each combination.
     *
     * @param axes each a list such as {@code terse,default} or {@code temperature=0,1}
     * @throws UserError if a variant is unknown, or they are too many
     */
    public List<String> suffixes(List<String> axes) {
        List<String> suffixes = List.of("");
        Set<String> varied = new HashSet<>();
        for (String axis : axes) {
            List<String> variants = variantsOf(axis);
            for (String parameter : variants.stream()
                    .flatMap(variant -> parameters(variant).keySet().stream())
                    .distinct()
                    .toList()) {
                if (!varied.add(parameter) && !parameter.equals("extra_body")) {
                    throw new UserError("'" + parameter
                            + "' is varied twice; give its variants in one list, with commas and no spaces");
                }
            }
            if ((long) suffixes.size() * variants.size() > MOST_COMBINATIONS) {
                throw new UserError("a model can have at most " + MOST_COMBINATIONS + " variants in one sweep");
            }
            suffixes = suffixes.stream()
                    .flatMap(start -> variants.stream()
                            .map(variant -> variant.equals(UNCHANGED) ? start : start + JOIN + variant))
                    .toList();
        }
        return suffixes;
    }

    private static List<String> variantsOf(String axis) {
        List<String> variants = new ArrayList<>();
        String parameter = "";
        for (String item : axis.strip().split(" *, *", -1)) {
            int equals = item.indexOf('=');
            parameter = equals < 0 ? parameter : item.substring(0, equals + 1);
            String value = item.substring(equals + 1);
            variants.add(value.equals(UNCHANGED) ? value : parameter + value);
        }
        return variants.stream().distinct().toList();
    }

    private Map<String, @Nullable Object> parameters(String variant) {
        InputNode configured = named.get(variant);
        if (configured != null || variant.equals(UNCHANGED)) {
            return configured == null ? Map.of() : configured.values();
        }
        String[] halves = variant.split("=", 2);
        if (halves.length == 1) {
            throw new UserError(
                    "unknown variant '" + variant + "'" + Texts.suggest(variant, named.keySet())
                            + "\nName one of 'variants' in the configuration, or a parameter with its values, as in temperature=0,1.");
        }
        if (!INLINE.contains(halves[0])) {
            throw new UserError("cannot vary '" + halves[0] + "' by its value" + Texts.suggest(halves[0], INLINE)
                    + "\nA system_prompt or an extra_body needs a name under 'variants' in the configuration.");
        }
        if (!halves[1].matches("[\\w.-]+")) {
            throw new UserError("'" + halves[0] + "' needs a number or a word as its value, not '" + halves[1] + "'");
        }
        return Map.of(halves[0], halves[1]);
    }
}
