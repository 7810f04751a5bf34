package dev.shakedown.engine.mutation;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.ValidationPlan.HarmlessMark;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.function.Supplier;

/**
 * A reference solution with one thing spoiled.
 *
 * @param file the file, or the call, that differs
 * @param line the first line that it spoils, or that it adds; "" if it is about the whole file
 * @param diff the lines that go and come, with some around them
 */
public record Mutant(MutationKind kind, String file, String line, List<String> diff, Supplier<List<Message>> replies) {
    boolean isMarkedBy(HarmlessMark mark) {
        return mark.kinds().contains(kind)
                && mark.file().test(file)
                && (mark.line() == null || squeezed(mark.line()).equals(squeezed(line)));
    }

    /** The entry of {@code harmless} that would cover it, all but the reason. */
    public String mark() {
        return "{file: " + Json.write(file) + (line.isEmpty() ? "" : ", line: " + Json.write(squeezed(line)))
                + ", kind: " + kind.label() + ", reason: ...}";
    }

    private static String squeezed(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }
}
