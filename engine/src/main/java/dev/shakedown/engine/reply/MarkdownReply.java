package dev.shakedown.engine.reply;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A reply's fenced blocks and the prose around them, as CommonMark reads it once its {@link RepairedLine faulty fences} are repaired. */
public final class MarkdownReply {
    private static final int DEEPEST_QUOTATION = 10;

    /** Lists and HTML are left as prose, since a fence within them is lost when its code is not indented to match. */
    private static final Parser PARSER = Parser.builder()
            .enabledBlockTypes(Set.of(FencedCodeBlock.class, BlockQuote.class))
            .maxOpenBlockParsers(DEEPEST_QUOTATION)
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .inlineParserFactory(context -> (text, node) -> {})
            .build();

    private static final Set<String> WRAPPERS = Set.of("markdown", "md", "text", "plaintext", "");

    private final List<RepairedLine> lines;
    private final Predicate<String> label;
    private final List<FencedBlock> blocks = new ArrayList<>();
    private final BitSet enclosed = new BitSet();
    private List<String> lead = new ArrayList<>();
    private int position;

    private MarkdownReply(String reply, Predicate<String> label) {
        this.lines = RepairedLine.of(reply);
        this.label = label;
        Deque<Node> waiting = new ArrayDeque<>();
        waiting.push(
                PARSER.parse(lines.stream().map(line -> line.parsed() + "\n").collect(Collectors.joining())));
        while (!waiting.isEmpty()) {
            Node node = waiting.pop();
            if (node instanceof FencedCodeBlock block) {
                read(block);
            }
            for (Node child = node.getLastChild(); child != null; child = child.getPrevious()) {
                waiting.push(child);
            }
        }
        readProse(lines.size());
    }

    public static MarkdownReply of(String reply) {
        return of(reply, line -> false);
    }

    /** @param label whether a line of prose names the block below it as a file */
    public static MarkdownReply of(String reply, Predicate<String> label) {
        return new MarkdownReply(reply, label);
    }

    /** In order. A block that only wraps others gives way to them, unless it is named as a file. */
    public List<FencedBlock> blocks() {
        return blocks.stream().flatMap(this::unwrap).toList();
    }

    /** The lines outside the blocks, without the blank ones. */
    public Stream<String> prose() {
        return Stream.concat(blocks.stream().flatMap(block -> block.lead().stream()), lead.stream());
    }

    /** Whether a line, counted from 0, lies between an opening fence and its own closing one. */
    boolean encloses(int line) {
        return enclosed.get(line);
    }

    private Stream<FencedBlock> unwrap(FencedBlock block) {
        boolean mayWrap = WRAPPERS.contains(block.language())
                && block.info().equalsIgnoreCase(block.language())
                && (block.body().contains("```") || block.body().contains("~~~"))
                && !label.test(block.above());
        List<FencedBlock> inner = mayWrap ? of(block.body(), label).blocks : List.of();
        return inner.isEmpty() ? Stream.of(block) : inner.stream();
    }

    private void read(FencedCodeBlock block) {
        int opening = block.getSourceSpans().getFirst().getLineIndex();
        String fence = requireNonNull(block.getFenceCharacter()).repeat(requireNonNull(block.getOpeningFenceLength()));
        readProse(opening);
        if (!lines.get(opening).before().isEmpty()) {
            lead.add(lines.get(opening).before());
        }
        String info = block.getInfo();
        List<String> body = new ArrayList<>();
        position++;
        for (String literal : block.getLiteral().lines().toList()) {
            RepairedLine line = lines.get(position);
            if (line.before().isEmpty() && reopens(line.parsed(), fence)) {
                endUnclosed(info, body, lines.get(opening).indent());
                opening = position;
                info = line.parsed().substring(fence.length());
                body = new ArrayList<>();
            } else {
                body.add(line.parsed().equals(line.written()) ? literal : line.written());
            }
            position++;
        }
        boolean closed = block.getClosingFenceLength() != null;
        if (closed) {
            enclosed.set(opening + 1, position);
            String lastCode = lines.get(position++).before();
            if (!lastCode.isEmpty()) {
                body.add(lastCode);
            }
        }
        add(info, body, lines.get(opening).indent(), closed);
    }

    /** A fence with a language starts the next block, though the model forgot to close this one. */
    private static boolean reopens(String line, String fence) {
        return line.length() > fence.length()
                && line.startsWith(fence)
                && Character.isLetter(line.charAt(fence.length()));
    }

    /** The block's last lines may be the name of the next. */
    private void endUnclosed(String info, List<String> body, int indent) {
        int end = body.size();
        while (end > 0 && (body.get(end - 1).isBlank() || label.test(body.get(end - 1)))) {
            end--;
        }
        add(info, body.subList(0, end), indent, true);
        addProse(body.subList(end, body.size()).stream());
    }

    private void add(String info, List<String> body, int indent, boolean closed) {
        StringBuilder text = new StringBuilder();
        for (String line : body) {
            int blank = line.length() - line.stripLeading().length();
            text.append(line, Math.min(indent, blank), line.length()).append('\n');
        }
        blocks.add(new FencedBlock(lead, info, text.toString(), closed));
        lead = new ArrayList<>();
    }

    private void readProse(int end) {
        addProse(IntStream.range(position, end)
                .mapToObj(index -> lines.get(index).written()));
        position = end;
    }

    private void addProse(Stream<String> prose) {
        prose.map(String::strip)
                .filter(line -> !line.isEmpty() && !line.equals(">"))
                .forEach(lead::add);
    }
}
