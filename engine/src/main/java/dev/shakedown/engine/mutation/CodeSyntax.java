package dev.shakedown.engine.mutation;

import java.util.Locale;
import java.util.Optional;

/**
 * The little that must be known of a language to spoil its code and leave its comments alone.
 *
 * @param comment what starts a comment; "" where there are none
 * @param bareWords whether a value may stand without quotes
 * @param commands whether these are commands that are run once, so that one which only looks makes no difference
 */
record CodeSyntax(String comment, boolean bareWords, boolean commands) {
    static final CodeSyntax COMMANDS = new CodeSyntax("#", true, true);

    /** Empty for a file of prose. */
    static Optional<CodeSyntax> ofFile(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        return ofLanguage(name.substring(name.lastIndexOf('.') + 1));
    }

    /** @param language a file's extension, or the word after a fence */
    static Optional<CodeSyntax> ofLanguage(String language) {
        return Optional.ofNullable(
                switch (language) {
                    case "md", "markdown", "rst", "adoc", "readme", "license" -> null;
                    case "tf", "tofu", "tfvars", "hcl", "py", "python", "rb", "toml" ->
                        new CodeSyntax("#", false, false);
                    case "js", "mjs", "cjs", "ts", "javascript", "java", "go", "c", "h", "cpp", "rs", "cs" ->
                        new CodeSyntax("//", false, false);
                    case "sql", "lua" -> new CodeSyntax("--", false, false);
                    case "json", "html", "xml" -> new CodeSyntax("", false, false);
                    case "csv", "tsv" -> new CodeSyntax("", true, false);
                    default -> new CodeSyntax("#", true, false);
                });
    }

    /** The line without its comment. */
    String code(String line) {
        char quote = 0;
        for (int index = 0; index < line.length() && !comment.isEmpty(); index++) {
            char character = line.charAt(index);
            if (quote != 0) {
                quote = character == quote && line.charAt(index - 1) != '\\' ? 0 : quote;
            } else if (character == '"' || character == '\'') {
                quote = character;
            } else if ((index == 0 || Character.isWhitespace(line.charAt(index - 1)))
                    && (line.startsWith(comment, index)
                            || (!bareWords
                                    && line.startsWith("// ", index)
                                    && line.substring(0, index).isBlank()))) {
                return line.substring(0, index);
            }
        }
        return line;
    }
}
