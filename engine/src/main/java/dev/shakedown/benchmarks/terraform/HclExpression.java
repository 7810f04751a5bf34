package dev.shakedown.benchmarks.terraform;

import java.util.function.Function;
import java.util.function.Supplier;

/**
 * An HCL expression, as far as it can be worked out with no plan. Its value is a text, a {@code Double}, a boolean, a
 * list, a set, a map, {@link Nothing}, {@link Unknown} or {@link Members}.
 */
@FunctionalInterface
interface HclExpression {
    /** @throws Beyond if it is of a form that is not worked out, or has no value */
    Object value(Names names);

    /** What the names in an expression stand for. */
    record Names(Function<String, Object> lookUp, WorkLimit workLimit) {
        Names with(String name, Object value) {
            return new Names(wanted -> wanted.equals(name) ? value : lookUp.apply(wanted), workLimit);
        }
    }

    enum Nothing {
        NULL
    }

    /** @param text says where the value would come from, as in <code>${azurerm_subnet.apps.id}</code> */
    record Unknown(String text) {
        static Unknown of(String source) {
            return new Unknown("${" + source + "}");
        }

        Unknown followedBy(String step) {
            return new Unknown(text.endsWith("}") ? text.substring(0, text.length() - 1) + step + "}" : text + step);
        }
    }

    /** A resource, a module or a namespace such as {@code var}, whose members are worked out when they are read. */
    record Members(String address, Function<String, Object> member) {}

    /** The code uses more of the language than is read here, or needs more work than the {@link WorkLimit} allows. */
    final class NotEvaluable extends RuntimeException {
        NotEvaluable() {
            super(null, null, false, false);
        }
    }

    /** Bounds the work and the depth of one reading, since a few lines can describe an enormous value. */
    final class WorkLimit {
        private static final int DEEPEST = 100;

        private long left = 5_000_000;
        private int depth;

        void spend(long amount) {
            left -= amount;
            if (left < 0) {
                throw new NotEvaluable();
            }
        }

        <T> T descend(Supplier<T> step) {
            try {
                if (++depth > DEEPEST) {
                    throw new NotEvaluable();
                }
                spend(10);
                return step.get();
            } finally {
                depth--;
            }
        }
    }
}
