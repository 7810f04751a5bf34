package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.function.BiFunction;

/**
 * One way of writing a check.
 *
 * @param markers a check with any of these keys is of this kind
 * @param options the other keys that it takes
 * @param read gets the check's mapping, and reports its problems there
 */
public record CheckKind(List<String> markers, List<String> options, BiFunction<InputNode, CheckScope, Check> read) {}
