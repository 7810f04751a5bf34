package dev.shakedown.util;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sums of money, in which null stands for an unknown amount. */
public final class MoneyAmounts {
    private MoneyAmounts() {}

    /** Unknown if any part is, so that a part never passes for the whole. */
    public static <T> @Nullable BigDecimal total(List<T> parts, Function<T, @Nullable BigDecimal> amount) {
        List<BigDecimal> known =
                parts.stream().map(amount).filter(Objects::nonNull).toList();
        return known.size() < parts.size() ? null : known.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
