package dev.shakedown.benchmarks.terraform;

import dev.shakedown.engine.reply.FencedBlock;
import dev.shakedown.engine.reply.MarkdownReply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The files that a reply writes.
 *
 * @param files text by path; a blank text deletes the file
 * @param openEnded whether the reply stops inside its code
 */
record ReplyFiles(Map<String, String> files, boolean openEnded) {
    private static final String DEFAULT_FILE = "main.tf";
    private static final Set<String> HCL = Set.of("", "hcl", "hcl2", "terraform", "tf", "tofu", "opentofu");
    private static final Set<String> TERMINAL =
            Set.of("bash", "sh", "shell", "zsh", "console", "shell-session", "output", "diff", "powershell");
    private static final Pattern BLOCK_START = Pattern.compile(
            "^[ \\t]*+(?:(?:terraform|locals|moved|import|removed)|(?:resource|data|ephemeral|variable|output|module|provider|check)(?:[ \\t]++\"?[\\w-]++\"?){1,2})[ \\t]*+\\{",
            Pattern.MULTILINE);

    static ReplyFiles extract(String reply) {
        List<FencedBlock> blocks =
                MarkdownReply.of(reply, line -> CodeBlockNames.ofLabel(line).isPresent()).blocks().stream()
                        .flatMap(block -> splitByLabels(block).stream())
                        .toList();
        ReplyFiles edits = of(blocks);
        return edits.files().isEmpty() && blocks.stream().noneMatch(block -> isCode(block.body()))
                ? of(unfenced(reply.lines().toList()))
                : edits;
    }

    private static ReplyFiles of(List<FencedBlock> blocks) {
        Map<String, FileBlocks> named = new LinkedHashMap<>();
        FileBlocks unnamed = new FileBlocks();
        // A reply that names its files as it was asked to means only those: its other blocks are asides.
        boolean explicitlyNamed =
                blocks.stream().anyMatch(block -> declaredName(block).isPresent());
        for (FencedBlock block : blocks) {
            if (explicitlyNamed
                    && declaredName(block)
                            .or(() -> CodeBlockNames.ofLabel(block.above()))
                            .or(() -> nameInComment(block))
                            .isEmpty()) {
                continue;
            }
            Optional<String> name = name(block);
            if (name.isEmpty()
                    && (!TERMINAL.contains(block.language())
                            || nameInComment(block)
                                    .filter(path -> !TerraformFiles.isConfiguration(path))
                                    .isPresent())) {
                splitByComments(block.body()).forEach((path, text) -> {
                    if (!path.isEmpty()) {
                        add(named, path, text, false);
                    } else if (isCode(text)
                            && (HCL.contains(block.language())
                                    || BLOCK_START.matcher(text.strip()).lookingAt())) {
                        unnamed.merge(text, false);
                    }
                });
            } else if (name.isPresent() && (block.closed() || !block.body().isBlank())) {
                add(named, name.get(), block.body(), declaredName(block).isPresent());
            }
        }
        // Unnamed code that repeats part of a named file is an illustration.
        Set<String> declared = new HashSet<>();
        named.forEach((path, parts) -> declared.addAll(
                TerraformFiles.isConfiguration(path) ? FileBlocks.declarations(parts.text()) : Set.of()));
        unnamed.texts().stream()
                .filter(text -> Collections.disjoint(declared, FileBlocks.declarations(text)))
                .forEach(text -> named.computeIfAbsent(DEFAULT_FILE, unused -> new FileBlocks())
                        .append(text));

        Map<String, String> files = new LinkedHashMap<>();
        named.forEach((path, parts) -> files.put(path, parts.text()));
        return new ReplyFiles(files, !blocks.isEmpty() && !blocks.getLast().closed());
    }

    /** A block may start with the label that belongs above it, and then hold more files, each under its own. */
    private static List<FencedBlock> splitByLabels(FencedBlock block) {
        List<String> lines = block.body().lines().dropWhile(String::isBlank).toList();
        Optional<String> inside = lines.stream().findFirst().flatMap(CodeBlockNames::ofLineInCode);
        Optional<String> outside = declaredName(block).or(() -> CodeBlockNames.ofLabel(block.above()));
        boolean labelled = inside.isPresent()
                && lines.stream().skip(1).anyMatch(line -> !line.isBlank())
                && (outside.equals(inside)
                        || (outside.map(TerraformFiles::isConfiguration).orElse(true)
                                && (isCode(block.body())
                                        || CodeBlockNames.ofDeclaration(lines.getFirst())
                                                .isPresent())));
        if (!labelled) {
            return List.of(block);
        }
        List<FencedBlock> files = new ArrayList<>();
        int start = 0;
        for (int index = 1; index <= lines.size(); index++) {
            if (index == lines.size()
                    || CodeBlockNames.ofLineInCode(lines.get(index)).isPresent()) {
                String body = String.join("\n", lines.subList(start + 1, index)).stripTrailing() + "\n";
                boolean closed = index < lines.size() || block.closed();
                if (start == 0
                        && outside.filter(path -> path.endsWith(inside.orElseThrow()))
                                .isPresent()) {
                    files.add(new FencedBlock(block.lead(), block.info(), body, closed));
                } else if (!body.isBlank()) {
                    files.add(new FencedBlock(List.of(lines.get(start)), "", body, closed));
                }
                start = index;
            }
        }
        return files;
    }

    private static Optional<String> declaredName(FencedBlock block) {
        return CodeBlockNames.ofInfo(block.info()).or(() -> CodeBlockNames.ofDeclaration(block.above()));
    }

    private static Optional<String> name(FencedBlock block) {
        String above = block.above();
        Optional<String> declared = declaredName(block);
        if (declared.isPresent()) {
            return declared;
        }
        Optional<String> around = CodeBlockNames.ofLabel(above)
                .filter(path -> !TerraformFiles.isConfiguration(path) || !TERMINAL.contains(block.language()))
                .or(() ->
                        CodeBlockNames.ofMention(above).or(() -> heading(block)).filter(path -> fits(path, block)));
        // A comment names the file, unless the prose gives the folder too.
        Optional<String> inside = nameInComment(block);
        return around.filter(path -> inside.isEmpty() || path.endsWith("/" + inside.get()));
    }

    private static Optional<String> nameInComment(FencedBlock block) {
        return block.body().strip().lines().findFirst().flatMap(CodeBlockNames::ofComment);
    }

    /** The name in the nearest heading, which a line or two of prose may part from its block. */
    private static Optional<String> heading(FencedBlock block) {
        return block.lead().reversed().stream()
                .limit(3)
                .filter(line ->
                        line.startsWith("#") || CodeBlockNames.ofLabel(line).isPresent())
                .findFirst()
                .flatMap(CodeBlockNames::ofMention);
    }

    /** A name that is only mentioned is believed if the block looks like that kind of file. */
    private static boolean fits(String path, FencedBlock block) {
        return !TERMINAL.contains(block.language())
                && !block.body().isBlank()
                && TerraformFiles.isConfiguration(path) == isCode(block.body());
    }

    /** One block may hold several files, each under a comment with its name. What comes before any has the name "". */
    private static Map<String, String> splitByComments(String body) {
        Map<String, StringBuilder> parts = new LinkedHashMap<>();
        String current = "";
        for (String line : body.lines().toList()) {
            Optional<String> name =
                    CodeBlockNames.ofComment(line).filter(unused -> parts.isEmpty() || !line.startsWith(" "));
            current = name.orElse(current);
            parts.computeIfAbsent(current, unused -> new StringBuilder()).append(name.isPresent() ? "" : line + "\n");
        }
        Map<String, String> texts = new LinkedHashMap<>();
        parts.forEach((path, text) -> texts.put(path, text.toString()));
        return texts;
    }

    private static void add(Map<String, FileBlocks> named, String path, String text, boolean explicitlyNamed) {
        if (TerraformFiles.isConfiguration(path) && !text.isBlank()) {
            named.computeIfAbsent(path, unused -> new FileBlocks()).merge(text, explicitlyNamed);
        } else {
            named.put(path, FileBlocks.of(text));
        }
    }

    private static boolean isCode(String text) {
        return BLOCK_START.matcher(text).find();
    }

    /** Code with no fences: under each file name, from the first block to the last closing brace. */
    private static List<FencedBlock> unfenced(List<String> lines) {
        List<FencedBlock> blocks = new ArrayList<>();
        int start = 0;
        for (int index = 1; index <= lines.size(); index++) {
            if (index == lines.size() || namesFile(lines.get(index))) {
                List<String> section = lines.subList(start, index);
                int first = IntStream.range(0, section.size())
                        .filter(line -> isCode(section.get(line)))
                        .findFirst()
                        .orElse(-1);
                int last = IntStream.range(0, section.size())
                        .filter(line -> section.get(line).stripTrailing().endsWith("}"))
                        .max()
                        .orElse(-1);
                if (first >= 0) {
                    String body =
                            String.join("\n", section.subList(first, last < first ? section.size() : last + 1)) + "\n";
                    blocks.add(new FencedBlock(
                            namesFile(section.getFirst()) ? section.subList(0, 1) : List.of(), "", body, false));
                }
                start = index;
            }
        }
        return blocks;
    }

    private static boolean namesFile(String line) {
        return CodeBlockNames.ofLabel(line)
                .filter(TerraformFiles::isConfiguration)
                .isPresent();
    }
}
