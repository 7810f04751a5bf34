package dev.shakedown.runtime.oci;

import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads amounts of memory and of processor time, as Compose files write them. */
public final class ContainerSizes {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,13}(?:\\.\\d{1,6})?) ?(?:([kmgt])i?)?b?");
    private static final int LEAST_MEBIBYTES = 6;

    private ContainerSizes() {}

    /** Every unit is a power of 1,024, and a bare number counts bytes. */
    public static Optional<Integer> mebibytes(InputNode node) {
        return node.text().map(text -> {
            Matcher size = SIZE.matcher(text.strip());
            if (size.matches()) {
                int power = size.group(2) == null
                        ? 0
                        : 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
                double amount = Double.parseDouble(size.group(1)) * Math.pow(1024, power - 2);
                if (amount >= LEAST_MEBIBYTES && amount < Integer.MAX_VALUE) {
                    return (int) Math.ceil(amount);
                }
            }
            node.problem("'" + Texts.abridge(text, 60) + "' must be a size from 6MiB up, such as 512MiB or 2GiB");
            return null;
        });
    }

    public static Optional<Double> cpus(InputNode node) {
        return node.number().map(number -> {
            if (number.doubleValue() >= 0.01 && number.doubleValue() <= 4096) {
                return number.doubleValue();
            }
            node.problem("'cpus' must be from 0.01 to 4096");
            return null;
        });
    }
}
