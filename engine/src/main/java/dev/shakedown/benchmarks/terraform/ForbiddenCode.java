package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a model may not write, because it would let the code decide its own grade or reach for the network. */
final class ForbiddenCode {
    private static final int MOST_FILES = 200;
    private static final int LONGEST_PATH = 200;
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w.@+ -]+");
    private static final Pattern LOCAL_SOURCE = Pattern.compile("\"(\\.\\.?/[\\w.@+ /-]*)\"");
    private static final List<String> STATE_SETTINGS = List.of("backend", "cloud", "state_store", "encryption");

    private static final List<Map.Entry<Pattern, String>> RESERVED = List.of(
            reserved(".*\\.tfstate(\\..*)?", "state files are kept by the engine"),
            reserved("(.*_)?override\\.(tf|tofu)(\\.json)?", "override files are not allowed"),
            reserved(".*\\.(tf|tofu)\\.json", "configuration must be written in HCL, not JSON"),
            reserved(
                    "\\.(terraform|tofu)(\\..*|rc)?|(terraform|tofu)\\.(rc|d)|.*\\.tfrc(\\.json)?",
                    "the tool's own files and CLI configuration are not allowed"));

    private ForbiddenCode() {}

    /** @return one line for each thing in the edits that is refused */
    static List<String> refusals(TerraformFiles current, Map<String, String> edits, boolean allowsProvisioners) {
        Set<String> paths =
                current.edit(FileTree.ofText(edits)).files().entries().keySet();
        if (paths.size() > MOST_FILES + current.files().entries().size()) {
            return List.of("a reply may add at most " + MOST_FILES + " files");
        }
        List<String> refusals = new ArrayList<>();
        new TreeMap<>(edits).forEach((path, text) -> {
            if (text.isBlank()) {
                return;
            }
            List<String> reasons =
                    new ArrayList<>(pathProblem(path, paths).stream().toList());
            if (reasons.isEmpty() && TerraformFiles.isConfiguration(path)) {
                HclStructure.parse(text).blocks().forEach(block -> inspect(path, block, allowsProvisioners, reasons));
            }
            reasons.stream()
                    .distinct()
                    .forEach(reason -> refusals.add(Texts.abridge(path, LONGEST_PATH) + ": " + reason));
        });
        return refusals;
    }

    /** Whether edits that are refused try something that is not allowed, and do not just name a file badly. */
    static boolean forbids(Map<String, String> edits, boolean allowsProvisioners) {
        List<String> reasons = new ArrayList<>();
        edits.forEach((path, text) -> {
            if (TerraformFiles.isConfiguration(path)) {
                HclStructure.parse(text).blocks().forEach(block -> inspect(path, block, allowsProvisioners, reasons));
            }
        });
        return !reasons.isEmpty()
                || edits.size() > MOST_FILES
                || edits.entrySet().stream()
                        .filter(edit -> !edit.getValue().isBlank())
                        .map(Map.Entry::getKey)
                        .anyMatch(path -> leadsOut(path) || reservation(path).isPresent());
    }

    /** Whether the tool would take a file of this path as configuration, variables, state or settings. */
    static boolean isReadByTool(String path) {
        return TerraformFiles.isConfiguration(path)
                || path.endsWith(".tfvars")
                || path.endsWith(".tfvars.json")
                || reservation(path).isPresent();
    }

    static List<HclStructure.Block> provisioners(HclStructure.Block block) {
        return block.blocks().stream()
                .filter(inner -> inner.type().equals("provisioner")
                        || (inner.type().equals("dynamic") && inner.labels().contains("provisioner")))
                .toList();
    }

    private static Optional<String> pathProblem(String path, Set<String> all) {
        List<String> names = List.of(path.split("/", -1));
        if (leadsOut(path)) {
            return Optional.of("a path must stay inside the working folder");
        }
        if (path.length() > LONGEST_PATH
                || names.contains(".")
                || !names.stream().allMatch(PLAIN_NAME.asMatchPredicate())) {
            return Optional.of("a path must be short, and made of letters, digits, dots, dashes and underscores");
        }
        if (all.stream().anyMatch(other -> other.startsWith(path + "/") || path.startsWith(other + "/"))) {
            return Optional.of("one name cannot be both a file and a folder");
        }
        return reservation(path);
    }

    private static boolean leadsOut(String path) {
        return path.startsWith("/") || path.startsWith("~") || ("/" + path + "/").contains("/../");
    }

    private static Optional<String> reservation(String path) {
        return RESERVED.stream()
                .filter(rule -> Arrays.stream(path.split("/", -1))
                        .anyMatch(rule.getKey().asMatchPredicate()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static void inspect(
            String path, HclStructure.Block block, boolean allowsProvisioners, List<String> reasons) {
        if (!allowsProvisioners && !provisioners(block).isEmpty()) {
            reasons.add("provisioners are not allowed in this task");
        }
        if (block.type().equals("terraform")) {
            STATE_SETTINGS.stream()
                    .filter(type -> !block.blocks(type).isEmpty())
                    .forEach(type -> reasons.add(type + " blocks are not allowed; the engine keeps the state"));
        }
        if (block.type().equals("module")
                && !block.attributes("source").stream().allMatch(source -> isLocal(path, source.expression()))) {
            reasons.add(
                    "a module's source must be a literal path inside the working folder, such as \"./modules/app\"");
        }
    }

    private static boolean isLocal(String file, String source) {
        Matcher literal = LOCAL_SOURCE.matcher(source);
        return literal.matches()
                && !Path.of(file.replaceAll("[^\\w./]", "_"))
                        .resolveSibling(literal.group(1))
                        .normalize()
                        .startsWith("..");
    }

    private static Map.Entry<Pattern, String> reserved(String name, String reason) {
        return Map.entry(Pattern.compile(name, Pattern.CASE_INSENSITIVE | Pattern.DOTALL), reason);
    }
}
