package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclExpression.Members;
import dev.shakedown.benchmarks.terraform.HclExpression.Names;
import dev.shakedown.benchmarks.terraform.HclExpression.NotEvaluable;
import dev.shakedown.benchmarks.terraform.HclExpression.Nothing;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
import dev.shakedown.benchmarks.terraform.HclExpression.WorkLimit;
import dev.shakedown.util.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One call of a module, which gives the names in its code their meanings. */
final class ModuleInstance {
    /**
     * A block, or one of those that its {@code count} or {@code for_each} makes.
     *
     * @param key {@link Nothing} for a block with neither
     */
    record Instance(HclStructure.Block block, String address, Object key, Names names) {
        /** What is beyond working out is given as its source. */
        Optional<Object> get(String attribute) {
            return block.attributes(attribute).stream().findFirst().map(found -> evaluate(found, names));
        }
    }

    private final Function<Path, ModuleCode> code;
    private final Path folder;
    private final String address;
    private final Function<String, Optional<Object>> inputs;
    private final Names names;

    /** @param code the top-level blocks of the files in a folder */
    ModuleInstance(
            Function<Path, ModuleCode> code,
            Path folder,
            String address,
            Function<String, Optional<Object>> inputs,
            WorkLimit workLimit) {
        this.code = code;
        this.folder = folder;
        this.address = address;
        this.inputs = inputs;
        this.names = new Names(this::lookUp, workLimit);
    }

    static Object evaluate(HclStructure.Attribute attribute, Names names) {
        try {
            return HclExpressionParser.parse(attribute.expression(), names.workLimit())
                    .value(names);
        } catch (NotEvaluable e) {
            return Unknown.of(attribute.expression());
        }
    }

    String address() {
        return address;
    }

    /** The instances of all blocks of a type, such as {@code resource}. */
    List<Instance> instances(String type) {
        return code.apply(folder).blocks(type).stream()
                .flatMap(block -> expand(block).stream())
                .toList();
    }

    /** Empty unless its source is a local folder. */
    Optional<ModuleInstance> called(Instance call) {
        return call.get("source")
                .map(String::valueOf)
                .filter(source -> source.matches("\\.\\.?/[^\\x00]*"))
                .map(source -> new ModuleInstance(
                        code, folder.resolve(source).normalize(), call.address(), call::get, names.workLimit()));
    }

    private Object lookUp(String name) {
        return switch (name) {
            case "var" -> new Members(name, this::variable);
            case "local" -> new Members(name, this::local);
            case "module" -> new Members(name, call -> group(block("module", call), this::outputs));
            case "data" ->
                new Members(
                        name,
                        type -> new Members(
                                type, source -> group(block("data", type, source), ModuleInstance::attributes)));
            case "path", "terraform", "self" -> Unknown.of(name);
            default ->
                new Members(name, resource -> group(block("resource", name, resource), ModuleInstance::attributes));
        };
    }

    private Object variable(String name) {
        return inputs.apply(name)
                .or(() -> single(block("variable", name)).get("default"))
                .orElseGet(() -> Unknown.of(qualified("var." + name)));
    }

    private Object local(String name) {
        return evaluate(code.apply(folder).local(name).orElseThrow(NotEvaluable::new), names);
    }

    private Object outputs(Instance call) {
        return called(call)
                .<Object>map(module -> new Members(
                        call.address(),
                        name -> module.single(module.block("output", name))
                                .get("value")
                                .orElseThrow(NotEvaluable::new)))
                .orElseGet(() -> Unknown.of(call.address()));
    }

    /** An attribute that the code sets has that value, and any other stands for itself. */
    private static Object attributes(Instance resource) {
        return new Members(
                resource.address(),
                name -> resource.get(name).orElseGet(() -> Unknown.of(resource.address() + "." + name)));
    }

    /** What a block's name stands for: one thing, a list under {@code count}, or a map under {@code for_each}. */
    private Object group(HclStructure.Block block, Function<Instance, Object> value) {
        List<Instance> instances = expand(block);
        if (instances.stream().anyMatch(instance -> instance.key() instanceof Unknown)) {
            return Unknown.of(addressOf(block));
        }
        if (!block.attributes("for_each").isEmpty()) {
            return instances.stream().collect(Collectors.toMap(Instance::key, value));
        }
        List<Object> values = instances.stream().map(value).toList();
        return block.attributes("count").isEmpty() ? values.getFirst() : values;
    }

    private List<Instance> expand(HclStructure.Block block) {
        Instance single = single(block);
        Optional<Object> count = single.get("count");
        Optional<Object> each = single.get("for_each");
        if (count.isEmpty() && each.isEmpty()) {
            return List.of(single);
        }
        List<Instance> instances = new ArrayList<>();
        repetitions(count.orElseGet(each::orElseThrow), names.workLimit()).forEach((key, value) -> {
            String index =
                    key instanceof Unknown ? "" : "[" + Json.write(HclValues.plain(key, names.workLimit())) + "]";
            Names inner = names.with("count", Map.of("index", key)).with("each", Map.of("key", key, "value", value));
            instances.add(new Instance(block, single.address() + index, key, inner));
        });
        return instances;
    }

    /** A number or a collection that is not known gives one repetition. */
    static Map<Object, Object> repetitions(Object over, WorkLimit workLimit) {
        if (over instanceof Double count) {
            workLimit.spend(100L * Math.max(0, count.intValue()));
            return HclValues.entries(Collections.nCopies(Math.max(0, count.intValue()), Nothing.NULL));
        }
        Map<Object, Object> entries = over instanceof Map || over instanceof Collection
                ? HclValues.entries(over)
                : Map.of(Unknown.of("each.key"), HclValues.unknown("each", List.of(over), workLimit));
        workLimit.spend(100L * entries.size());
        return entries;
    }

    private Instance single(HclStructure.Block block) {
        return new Instance(block, addressOf(block), Nothing.NULL, names);
    }

    private String addressOf(HclStructure.Block block) {
        return qualified(
                (block.type().equals("resource") ? "" : block.type() + ".") + String.join(".", block.labels()));
    }

    private String qualified(String name) {
        return address.isEmpty() ? name : address + "." + name;
    }

    private HclStructure.Block block(String type, String... labels) {
        return code.apply(folder).block(type, List.of(labels)).orElseThrow(NotEvaluable::new);
    }
}
