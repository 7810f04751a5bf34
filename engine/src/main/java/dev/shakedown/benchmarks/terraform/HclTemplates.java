package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclExpression.NotEvaluable;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
import dev.shakedown.benchmarks.terraform.HclLexer.Kind;
import dev.shakedown.benchmarks.terraform.HclLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the inside of a string or a heredoc as a {@link HclExpression}. */
final class HclTemplates {
    private HclTemplates() {}

    /** @param quoted whether a backslash starts an escape */
    static HclExpression parse(String text, boolean quoted, HclExpression.WorkLimit workLimit) {
        List<HclExpression> parts = new ArrayList<>();
        for (int index = 0; index < text.length(); ) {
            if (text.startsWith("%{", index)) {
                throw new NotEvaluable();
            } else if (text.startsWith("${", index)) {
                String rest = text.substring(index + 2);
                workLimit.spend(rest.length() / 100);
                int end = closingBrace(rest);
                parts.add(HclExpressionParser.parse(rest.substring(0, end), workLimit));
                index += end + 3;
            } else {
                StringBuilder literal = new StringBuilder();
                index = readLiteral(text, index, quoted, literal);
                String read = literal.toString();
                parts.add(names -> read);
            }
        }
        return parts.size() == 1 ? parts.getFirst() : names -> join(parts, names);
    }

    /** @return where the literal ends */
    private static int readLiteral(String text, int start, boolean quoted, StringBuilder literal) {
        int index = start;
        while (index < text.length() && !text.startsWith("${", index) && !text.startsWith("%{", index)) {
            if (text.startsWith("$${", index) || text.startsWith("%%{", index)) {
                literal.append(text, index + 1, index + 3);
                index += 3;
            } else if (quoted && text.charAt(index) == '\\' && index + 1 < text.length()) {
                int escape = "nrt\"\\".indexOf(text.charAt(index + 1));
                if (escape < 0) {
                    throw new NotEvaluable();
                }
                literal.append("\n\r\t\"\\".charAt(escape));
                index += 2;
            } else {
                literal.append(text.charAt(index++));
            }
        }
        return index;
    }

    private static int closingBrace(String text) {
        HclLexer lexer = new HclLexer(text);
        int open = 0;
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            open += token.kind() == Kind.OPEN ? 1 : token.kind() == Kind.CLOSE ? -1 : 0;
            if (open < 0) {
                return token.start();
            }
        }
        throw new NotEvaluable();
    }

    private static Object join(List<HclExpression> parts, HclExpression.Names names) {
        List<Object> values = parts.stream().map(part -> part.value(names)).toList();
        String text = values.stream()
                .map(value -> HclValues.text(value, names.workLimit()))
                .collect(Collectors.joining());
        return values.stream().anyMatch(Unknown.class::isInstance) ? new Unknown(text) : text;
    }
}
