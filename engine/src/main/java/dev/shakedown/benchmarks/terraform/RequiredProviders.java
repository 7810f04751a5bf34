package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FileTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the providers that code needs, as {@code init} would. */
final class RequiredProviders {
    private static final String ANY = ">= 0.0.0";

    private RequiredProviders() {}

    static List<TerraformProvider> of(FileTree files) {
        List<HclStructure.Block> blocks = files.entries().entrySet().stream()
                .filter(file -> file.getKey().endsWith(".tf"))
                .flatMap(file -> HclStructure.parse(file.getValue().text()).blocks().stream())
                .toList();
        Map<String, TerraformProvider> found = new TreeMap<>();
        blocks.stream()
                .flatMap(block -> block.blocks("required_providers").stream())
                .flatMap(block -> block.attributes().stream())
                .map(RequiredProviders::declared)
                .forEach(provider -> found.merge(provider.name(), provider, RequiredProviders::both));
        blocks.stream()
                .filter(block -> Set.of("provider", "resource", "data").contains(block.type()))
                .flatMap(block -> block.labels().stream().limit(1))
                .map(label -> label.split("_", -1)[0])
                .forEach(name -> found.putIfAbsent(name, new TerraformProvider(name, "hashicorp/" + name, ANY)));
        // Its own provider is built in.
        found.remove("terraform");
        return found.values().stream()
                .filter(provider -> TerraformProvider.NAME
                                .matcher(provider.name())
                                .matches()
                        && TerraformProvider.SOURCE.matcher(provider.source()).matches()
                        && TerraformProvider.VERSION.matcher(provider.version()).matches())
                .toList();
    }

    private static TerraformProvider declared(HclStructure.Attribute entry) {
        return new TerraformProvider(
                entry.name(),
                first("source\\s*[=:]\\s*\"([^\"]*)\"", entry).orElse("hashicorp/" + entry.name()),
                first("(?:^|version\\s*[=:]\\s*)\"([^\"]*)\"", entry).orElse(ANY));
    }

    private static Optional<String> first(String pattern, HclStructure.Attribute entry) {
        return Pattern.compile(pattern)
                .matcher(entry.expression())
                .results()
                .map(match -> match.group(1))
                .findFirst();
    }

    private static TerraformProvider both(TerraformProvider one, TerraformProvider other) {
        return new TerraformProvider(one.name(), one.source(), one.version() + ", " + other.version());
    }
}
