package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclLexer.Kind;
import dev.shakedown.benchmarks.terraform.HclLexer.Token;
import java.util.ArrayList;
import java.util.List;

/** Finds the blocks and attributes of an HCL file. It reads on past mistakes, which are for the tool to report. */
final class HclStructure {
    /** @param start where its type starts in the file; {@code end} is just past its closing brace */
    record Block(String type, List<String> labels, List<Block> blocks, List<Attribute> attributes, int start, int end) {
        /** The source of an attribute's value, or "" if there is no such attribute. */
        String expression(String attribute) {
            return attributes(attribute).stream()
                    .map(Attribute::expression)
                    .findFirst()
                    .orElse("");
        }

        List<Block> blocks(String wanted) {
            return blocks.stream().filter(block -> block.type().equals(wanted)).toList();
        }

        List<Attribute> attributes(String wanted) {
            return attributes.stream()
                    .filter(attribute -> attribute.name().equals(wanted))
                    .toList();
        }
    }

    /** @param start where its name starts in the file; {@code end} is where its expression ends */
    record Attribute(String name, String expression, int start, int end) {}

    private final String text;
    private final HclLexer lexer;
    private Token token;

    private HclStructure(String text) {
        this.text = text;
        this.lexer = new HclLexer(text);
        this.token = lexer.next();
    }

    /** The file as one block without a type. */
    static Block parse(String text) {
        return new HclStructure(text).body("", List.of(), 0, 0);
    }

    private Block body(String type, List<String> labels, int start, int depth) {
        HclLexer.checkDepth(depth);
        Block block = new Block(type, labels, new ArrayList<>(), new ArrayList<>(), start, text.length());
        while (token.kind() != Kind.END) {
            Token first = take();
            if (first.kind() == Kind.CLOSE && depth > 0) {
                return new Block(type, labels, block.blocks(), block.attributes(), start, first.end());
            }
            if (first.kind() == Kind.WORD) {
                item(first, block, depth);
            }
        }
        return block;
    }

    private void item(Token name, Block parent, int depth) {
        if (source(token).equals("=")) {
            take();
            parent.attributes().add(attribute(name));
            return;
        }
        List<String> labels = new ArrayList<>();
        while (token.kind() == Kind.WORD || token.kind() == Kind.STRING) {
            labels.add(source(take()).replace("\"", ""));
        }
        if (source(token).equals("{")) {
            take();
            parent.blocks().add(body(source(name), labels, name.start(), depth + 1));
        }
    }

    private Attribute attribute(Token name) {
        int start = token.start();
        int end = start;
        int open = 0;
        while (token.kind() != Kind.END && (open > 0 || (token.kind() != Kind.NEWLINE && token.kind() != Kind.CLOSE))) {
            open += token.kind() == Kind.OPEN ? 1 : token.kind() == Kind.CLOSE ? -1 : 0;
            end = take().end();
        }
        return new Attribute(source(name), text.substring(start, end), name.start(), end);
    }

    private Token take() {
        Token taken = token;
        token = lexer.next();
        return taken;
    }

    private String source(Token of) {
        return text.substring(of.start(), of.end());
    }
}
