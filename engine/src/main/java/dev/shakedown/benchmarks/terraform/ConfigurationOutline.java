package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclExpression.Names;
import dev.shakedown.benchmarks.terraform.HclExpression.NotEvaluable;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
import dev.shakedown.benchmarks.terraform.ModuleInstance.Instance;
import dev.shakedown.spi.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What valid code declares, over all of its local modules, with variables, locals and outputs followed to their values.
 * So a check reads the same whether a setting is written in place or passed down through three modules.
 */
public final class ConfigurationOutline {
    public static final Set<String> FIELDS = Set.of("resources", "modules", "variables", "outputs", "moved");

    private final FileTree files;
    private final HclExpression.WorkLimit workLimit = new HclExpression.WorkLimit();
    private final Map<Path, ModuleCode> code = new HashMap<>();
    private final List<Object> resources = new ArrayList<>();
    private final List<Object> modules = new ArrayList<>();
    private final List<Object> moved = new ArrayList<>();
    private final Map<String, Object> variables = new TreeMap<>();
    private final Map<String, Object> outputs = new TreeMap<>();

    private ConfigurationOutline(FileTree files) {
        this.files = files;
    }

    /** @param root the root module's folder within the files, or "" */
    public static Map<String, Object> of(FileTree files, String root) {
        ConfigurationOutline outline = new ConfigurationOutline(files);
        try {
            outline.addRoot(Path.of("/", root));
        } catch (NotEvaluable ignored) {
            // The code describes more than is worth reading, and checks get what there is so far.
        }
        return Map.of(
                "resources", outline.resources,
                "modules", outline.modules,
                "variables", outline.variables,
                "outputs", outline.outputs,
                "moved", outline.moved);
    }

    private void addRoot(Path folder) {
        Map<String, Object> given = new HashMap<>();
        Stream.concat(parsed(folder, "/terraform.tfvars"), parsed(folder, ".auto.tfvars"))
                .flatMap(file -> file.attributes().stream())
                .forEach(input ->
                        given.put(input.name(), ModuleInstance.evaluate(input, new Names(Unknown::of, workLimit))));
        ModuleInstance root =
                new ModuleInstance(this::blocks, folder, "", name -> Optional.ofNullable(given.get(name)), workLimit);
        root.instances("variable").forEach(variable -> declare(variables, variable, "default"));
        root.instances("output").forEach(output -> declare(outputs, output, "value"));
        add(root);
    }

    private void declare(Map<String, Object> all, Instance declared, String field) {
        all.put(
                String.join(".", declared.block().labels()),
                TerraformJson.object(
                        field,
                        plain(declared, field),
                        "sensitive",
                        Objects.equals(plain(declared, "sensitive"), true)));
    }

    private void add(ModuleInstance module) {
        for (String kind : List.of("resource", "data")) {
            for (Instance resource : module.instances(kind)) {
                resources.add(TerraformJson.object(
                        "address", resource.address(),
                        "module", module.address(),
                        "mode", kind.equals("data") ? "data" : "managed",
                        "type", resource.block().labels().getFirst(),
                        "name", resource.block().labels().getLast(),
                        "id", Unknown.of(resource.address() + ".id").text(),
                        "values", body(resource.block(), resource.names())));
            }
        }
        String prefix = module.address().isEmpty() ? "" : module.address() + ".";
        for (Instance move : module.instances("moved")) {
            moved.add(move.block().attributes().stream()
                    .collect(Collectors.toMap(HclStructure.Attribute::name, end -> prefix + end.expression())));
        }
        for (Instance call : module.instances("module")) {
            modules.add(TerraformJson.object(
                    "address",
                    call.address(),
                    "source",
                    plain(call, "source"),
                    "inputs",
                    body(call.block(), call.names())));
            module.called(call).ifPresent(called -> {
                workLimit.spend(1_000);
                add(called);
            });
        }
    }

    /** An attribute that is null is left out, as Terraform takes it. Nested blocks are lists. */
    private Map<String, Object> body(HclStructure.Block block, Names names) {
        Map<String, Object> values = new TreeMap<>();
        for (HclStructure.Attribute attribute : block.attributes()) {
            Optional.ofNullable(HclValues.plain(ModuleInstance.evaluate(attribute, names), workLimit))
                    .ifPresent(value -> values.put(attribute.name(), value));
        }
        Map<String, List<Object>> nested = new HashMap<>();
        for (HclStructure.Block inner : block.blocks()) {
            boolean dynamic = inner.type().equals("dynamic");
            String type = dynamic ? String.join(".", inner.labels()) : inner.type();
            (dynamic ? generated(inner, type, names) : List.of(body(inner, names)))
                    .forEach(made -> nested.computeIfAbsent(type, unused -> new ArrayList<>())
                            .add(made));
        }
        values.putAll(nested);
        return values;
    }

    private List<Map<String, Object>> generated(HclStructure.Block dynamic, String type, Names names) {
        String iterator = dynamic.attributes("iterator").stream()
                .map(HclStructure.Attribute::expression)
                .findFirst()
                .orElse(type);
        List<Map<String, Object>> bodies = new ArrayList<>();
        for (HclStructure.Attribute over : dynamic.attributes("for_each")) {
            ModuleInstance.repetitions(ModuleInstance.evaluate(over, names), workLimit)
                    .forEach((key, value) -> dynamic.blocks("content")
                            .forEach(content -> bodies.add(
                                    body(content, names.with(iterator, Map.of("key", key, "value", value))))));
        }
        return bodies;
    }

    private @Nullable Object plain(Instance instance, String attribute) {
        return HclValues.plain(instance.get(attribute).orElse(HclExpression.Nothing.NULL), workLimit);
    }

    private ModuleCode blocks(Path folder) {
        return code.computeIfAbsent(
                folder,
                unused -> new ModuleCode(parsed(folder, ".tf")
                        .flatMap(file -> file.blocks().stream())
                        .toList()));
    }

    /** Terraform passes over a file whose name starts with a dot. */
    private Stream<HclStructure.Block> parsed(Path folder, String ending) {
        FileTree below = folder.getNameCount() == 0
                ? files
                : files.under(folder.toString().substring(1));
        return below.entries().entrySet().stream()
                .filter(file -> file.getKey().matches("[^./][^/]*") && ("/" + file.getKey()).endsWith(ending))
                .map(file -> HclStructure.parse(file.getValue().text()));
    }
}
