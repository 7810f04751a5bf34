package dev.shakedown.engine.mutation;

import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the ways to spoil one text. It passes over what cannot matter, and avoids edits that only break the syntax:
 * either would cost a trial and show nothing.
 */
final class CodeMutator {
    /** Not a digit of a name, a stream's number, the class [0-9], or the code of a failure, for which any would do. */
    private static final Pattern PLACEHOLDER_OR_NUMBER = Pattern.compile(
            Placeholders.PATTERN + "|(?<![\\w$&{\\\\]|exit (?=[1-9])|0-(?=9)|\\[(?=0-9))\\d{1,18}(?![\\d>])");

    private static final Pattern QUOTED_NAME =
            Pattern.compile("([\"'])[^\\s\"']*[A-Za-z][^\\s\"']*?(?<=\\w)(?=\\1(?!\\s*:))");
    private static final Pattern LAST_WORD = Pattern.compile("(?<=[\\s=:])[\\w./@:-]*[A-Za-z][\\w-]*(?=[\\s;,\\]]*$)");
    private static final Pattern FLAG = Pattern.compile("\\b(?:true|false)\\b");
    private static final Pattern PROSE = Pattern.compile(
            "(?i)\\s*(?:-\\s+)?\"?(?:description|error_message|summary|documentation|maintainer)\"?\\s*[=:].*|\\s*\"\"\".*\"\"\"\\s*");
    private static final Pattern SCAFFOLDING = Pattern.compile(
            "\\s*(?:\\W*|fi|done|esac|else|then|do|end|set [-+][a-z]+(?: pipefail)?|sleep [\\d.]+|type *= *(?:string|number|bool))\\s*");
    private static final Pattern CLOSER = Pattern.compile("\\s*(?:[)\\]}]|(?:fi|done|esac|end)\\b).*");
    private static final Pattern BRANCH = Pattern.compile("\\s*(?:}\\s*)?(?:else|elif|except|finally|catch)\\b.*");
    private static final Pattern HERE_DOCUMENT = Pattern.compile("(?<!<)<<[-~]?\\s*['\"]?([A-Za-z_]\\w*)");
    private static final Pattern LOOKING = Pattern.compile(
            "\\s*(?:sudo )?(?:(?:ls|cat|head|tail|grep|echo|printf|pwd|ps|df|du|stat|wc|uniq|cut|ss|id|"
                    + "diff|jq|journalctl|true|nginx -t|systemctl (?:status|is-\\w+|cat|show|list-\\w+)|git (?:status|log|diff|show))(?:\\s.*)?|sort(?: -[a-np-z]+)*\\s*)");
    private static final Pattern HARMLESS_REDIRECT = Pattern.compile("\\d?>\\s*(?:&\\d|/dev/null)");

    private final List<String> lines;
    private final CodeSyntax syntax;
    private final Map<String, Object> variables;
    private final List<LineEdit> edits = new ArrayList<>();

    private CodeMutator(String text, CodeSyntax syntax, Map<String, Object> variables) {
        this.lines = List.of(text.split("\n", -1));
        this.syntax = syntax;
        this.variables = variables;
    }

    static List<LineEdit> editsOf(String text, CodeSyntax syntax, Map<String, Object> variables) {
        CodeMutator mutator = new CodeMutator(text, syntax, variables);
        mutator.spoilLines();
        return mutator.edits;
    }

    /** Only numbers and variables, as in an answer whose words may vary. */
    static List<LineEdit> valueEditsOf(String text, Map<String, Object> variables) {
        CodeMutator mutator = new CodeMutator(text, new CodeSyntax("", false, false), variables);
        for (int index = 0; index < mutator.lines.size(); index++) {
            mutator.spoilValues(index, mutator.lines.get(index));
        }
        return mutator.edits;
    }

    private void spoilLines() {
        String documentEnd = null;
        boolean inComment = false;
        for (int index = 0; index < lines.size(); index++) {
            String code = syntax.code(lines.get(index));
            String bare = code.strip();
            if (inComment || (!syntax.bareWords() && bare.startsWith("/*"))) {
                inComment = !lines.get(index).contains("*/");
            } else if (bare.equals(documentEnd)) {
                documentEnd = null;
            } else {
                Matcher document = HERE_DOCUMENT.matcher(code);
                boolean opens = documentEnd == null && document.find();
                boolean idle = syntax.commands() && documentEnd == null && !opens && onlyLooks(index, code);
                if (!idle
                        && !SCAFFOLDING.matcher(code).matches()
                        && !PROSE.matcher(code).matches()) {
                    spoil(index, code, opens ? endOfDocument(index, document.group(1)) : endOfBlock(index));
                }
                documentEnd = opens ? document.group(1) : documentEnd;
            }
        }
    }

    private void spoil(int index, String code, int end) {
        String line = lines.get(index);
        if (end > index + 1) {
            if (!BRANCH.matcher(code).matches() && isBalanced(index, end)) {
                add(MutationKind.DROP_BLOCK, index, end, List.of());
            }
        } else if (isBalanced(index, end) && !CLOSER.matcher(code).matches()) {
            add(MutationKind.DROP_LINE, index, end, List.of());
            if (!syntax.comment().isEmpty()) {
                int indent = indent(line);
                add(
                        MutationKind.COMMENT,
                        index,
                        end,
                        List.of(line.substring(0, indent) + syntax.comment() + " " + line.substring(indent)));
            }
        }
        spoilValues(index, code);
        if (end == index + 1) {
            spoilName(index, code);
        }
    }

    private void spoilValues(int index, String code) {
        for (MatchResult found : PLACEHOLDER_OR_NUMBER.matcher(code).results().toList()) {
            Object value = found.group(1) == null ? Long.valueOf(found.group()) : variables.get(found.group(1));
            if (value instanceof Long number) {
                String digits = found.group(1) == null ? "%0" + found.group().length() + "d" : "%d";
                replace(
                        MutationKind.NUMBER,
                        index,
                        found.start(),
                        found.end(),
                        String.format(Locale.ROOT, digits, number + 1));
            } else if (value != null) {
                replace(MutationKind.NAME, index, found.end(), found.end(), "x");
            }
        }
    }

    /** A name gets longer, which a check that only looks for its start does not notice. */
    private void spoilName(int index, String code) {
        Matcher flag = FLAG.matcher(code);
        if (flag.find() && !syntax.commands()) {
            replace(
                    MutationKind.NAME,
                    index,
                    flag.start(),
                    flag.end(),
                    String.valueOf(flag.group().equals("false")));
            return;
        }
        QUOTED_NAME
                .matcher(code)
                .results()
                .reduce((first, second) -> second)
                .or(() -> LAST_WORD.matcher(code).results().findFirst().filter(word -> syntax.bareWords()))
                .ifPresent(name -> replace(MutationKind.NAME, index, name.end(), name.end(), "x"));
    }

    /** Whether a command only prints, and no other command depends on it. */
    private boolean onlyLooks(int index, String code) {
        String command = HARMLESS_REDIRECT.matcher(code).replaceAll("");
        return indent(code) == 0
                && (index == 0 || !lines.get(index - 1).stripTrailing().endsWith("\\"))
                && !command.contains(">")
                && !command.contains("$(")
                && Stream.of(command.replaceAll("'[^']*'|\"[^\"]*\"", "text").split("[|;&]+", -1))
                        .allMatch(part -> LOOKING.matcher(part).matches());
    }

    private int endOfDocument(int start, String marker) {
        return IntStream.range(start + 1, lines.size())
                        .filter(index -> lines.get(index).strip().equals(marker))
                        .findFirst()
                        .orElse(start)
                + 1;
    }

    /** A block is a line, those below it that are indented further, its other branches, and what closes it. */
    private int endOfBlock(int start) {
        int depth = indent(lines.get(start));
        int end = start + 1;
        for (int index = end; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.isBlank()) {
                continue;
            }
            boolean level = indent(line) == depth && end > start + 1;
            if (indent(line) > depth || (level && BRANCH.matcher(line).matches())) {
                end = index + 1;
            } else {
                return level && CLOSER.matcher(line).matches() ? index + 1 : end;
            }
        }
        return end;
    }

    private boolean isBalanced(int from, int to) {
        return lines.subList(from, to).stream()
                        .flatMapToInt(line -> syntax.code(line).chars())
                        .map(character -> "([{".indexOf(character) >= 0 ? 1 : ")]}".indexOf(character) >= 0 ? -1 : 0)
                        .sum()
                == 0;
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }

    private void replace(MutationKind kind, int index, int start, int end, String text) {
        String line = lines.get(index);
        add(kind, index, index + 1, List.of(line.substring(0, start) + text + line.substring(end)));
    }

    private void add(MutationKind kind, int from, int to, List<String> replacement) {
        edits.add(new LineEdit(kind, lines, from, to, replacement));
    }
}
