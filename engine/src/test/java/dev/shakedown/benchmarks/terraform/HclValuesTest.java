package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.FileTree;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import dev.shakedown.testing.Seeded;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

@QuickTier
class HclValuesTest {
    private record Sum(String source, long value) {}

    @Test
    void arithmeticFollowsItsPrecedence() {
        Seeded.check(random -> {
            Sum sum = sum(random, 2);
            assertThat(value(sum.source())).as(sum.source()).isEqualTo(sum.value());
        });
    }

    @Test
    void aQuotedTextComesBackAsItWas() {
        Seeded.check(random -> {
            String text =
                    Seeded.jumble(random, 12, "a", "é", "\"", "\\", "\n", "\t", "${", "%{", "}", "#", "/*", "<<A");
            String source = Json.write(text).replace("${", "$${").replace("%{", "%%{");
            assertThat(value("[\"${" + source + "}\"][0]")).as(source).isEqualTo(text);
        });
    }

    @Test
    void anyCallHasAValueOrIsLeftUnknown() {
        Seeded.check(random -> {
            String source = "try(" + call(random, 3) + ", 1)";
            assertThat(value("[" + source + "]")).as(source).isInstanceOf(List.class);
        });
    }

    @Test
    @Quickly
    void aReferenceCostsTheSameAmongManyBlocks() {
        String code = Seeded.numbered(20_000, number -> "resource \"a\" \"b" + number + "\" {\n x = a.b19999.id\n}\n");
        assertThat((List<?>) outline(code).get("resources")).hasSize(20_000);
    }

    @Test
    @Quickly
    void aLongExpressionIsPaidForEachTimeThatItIsRead() {
        String code = "resource \"a\" \"b\" {\n count = 30000\n x = (1" + " ".repeat(1_000_000) + ")\n}\n";
        assertThat((List<?>) outline(code).get("resources")).hasSizeBetween(1, 100);
    }

    /** Found by fuzzing. */
    @Test
    void keysOfTwoTypesDoNotStopTheOutline() {
        assertThat(value("[try(keys(merge({a = 1}, [1])), 0), 7][1]")).isEqualTo(7L);
    }

    private static Sum sum(RandomGenerator random, int depth) {
        if (depth == 0) {
            long number = random.nextInt(10);
            return new Sum(String.valueOf(number), number);
        }
        Sum a = sum(random, depth - 1);
        Sum b = sum(random, depth - 1);
        Sum c = sum(random, depth - 1);
        String form = "(" + a.source() + " %s " + b.source() + " %s " + c.source() + ")";
        return switch (random.nextInt(4)) {
            case 0 -> new Sum(form.formatted("+", "*"), a.value() + b.value() * c.value());
            case 1 -> new Sum(form.formatted("-", "-"), a.value() - b.value() - c.value());
            case 2 -> new Sum(form.formatted("*", "-"), a.value() * b.value() - c.value());
            default -> new Sum(form.formatted("<=", "? 1 :"), a.value() <= b.value() ? 1 : c.value());
        };
    }

    private static String call(RandomGenerator random, int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            return Seeded.pick(
                    random,
                    "1",
                    "-1.5",
                    "null",
                    "true",
                    "\"%s\"",
                    "\"10.0.0.0/8\"",
                    "[]",
                    "[1, \"a\"]",
                    "{a = 1}",
                    "var.none");
        }
        String name = Seeded.pick(
                random,
                "toset",
                "keys",
                "merge",
                "lookup",
                "element",
                "concat",
                "flatten",
                "join",
                "format",
                "cidrhost",
                "cidrsubnet",
                "contains",
                "one",
                "length");
        return name + "(" + Seeded.numbered(random.nextInt(4), unused -> call(random, depth - 1) + ", ") + ")";
    }

    private static Object value(String source) {
        Map<?, ?> outputs = (Map<?, ?>)
                outline("output \"o\" {\n value = " + source + "\n}\n").get("outputs");
        return ((Map<?, ?>) outputs.get("o")).get("value");
    }

    private static Map<String, Object> outline(String code) {
        return ConfigurationOutline.of(FileTree.ofText(Map.of("main.tf", code)), "");
    }
}
