package dev.shakedown.util.input;

import dev.shakedown.util.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.LoadSettingsBuilder;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Parses YAML into {@link InputNode}s. Scalars stay text until a reader asks for a type, so {@code no} and {@code 1.10} are safe. */
public final class YamlReader {

    private final String file;
    private final InputProblems problems;
    private final YamlPitfalls pitfalls;
    private int values;
    private long characters;

    private YamlReader(String file, String text, InputProblems problems) {
        this.file = file;
        this.problems = problems;
        this.pitfalls = new YamlPitfalls(text);
    }

    /** @return empty, with a problem added, if the text is not YAML */
    public static Optional<InputNode> parse(String file, String text, InputProblems problems) {
        LoadSettingsBuilder settings =
                LoadSettings.builder().setSchema(new CoreSchema()).setAllowNonScalarKeys(true);
        try {
            Composer composer = YamlBounds.compose(text, settings);
            // A --- at the end opens a document that holds nothing.
            List<org.snakeyaml.engine.v2.nodes.Node> documents = StreamSupport.stream(
                            Spliterators.spliteratorUnknownSize(composer, Spliterator.ORDERED), false)
                    .filter(document -> !document.getTag().equals(Tag.NULL))
                    .limit(2)
                    .toList();
            if (documents.isEmpty()) {
                return Optional.of(new InputNode(new InputNode.Place(file, 0, "the file", problems), null));
            }
            int line = line(documents.getLast().getStartMark());
            if (documents.size() == 1) {
                return Optional.of(
                        new YamlReader(file, text, problems).convert(documents.getFirst(), "the file", line, 0));
            }
            problems.add(file, line, "a second document starts here, after ---; a file holds one");
        } catch (MarkedYamlEngineException e) {
            problems.add(
                    file,
                    line(e.getProblemMark()),
                    "is not valid YAML: " + YamlPitfalls.cause(text, e.getProblem(), e.getProblemMark()));
        } catch (ReaderException e) {
            long above = text.codePoints()
                    .takeWhile(character -> character != e.getCodePoint())
                    .filter(character -> character == '\n')
                    .count();
            problems.add(file, (int) above + 1, "is not valid YAML: it holds a control character, as colour codes do");
        } catch (YamlEngineException e) {
            problems.add(file, 0, "is not valid YAML: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            // The library lets these through unexplained.
            problems.add(
                    file, 0, "is not valid YAML: it has a broken escape after a backslash, or a broken tag after a !");
        } catch (YamlBounds.LimitExceeded e) {
            problems.add(file, 0, String.valueOf(e.getMessage()));
        }
        return Optional.empty();
    }

    private InputNode convert(org.snakeyaml.engine.v2.nodes.Node source, String name, int line, int depth) {
        characters += source instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
        YamlBounds.check(depth, ++values, characters);
        if (source instanceof ScalarNode scalar) {
            pitfalls.likelyMistake(scalar).ifPresent(mistake -> problems.add(file, line, name + " " + mistake));
        }
        InputNode.Content content = switch (source) {
            case ScalarNode scalar ->
                scalar.getTag().equals(Tag.NULL) ? null : new InputNode.Scalar(scalar.getValue(), scalar.isPlain());
            case SequenceNode sequence -> sequence(sequence, "an entry of " + name, depth);
            case MappingNode mapping -> mapping(mapping, depth);
            default -> null;
        };
        return new InputNode(new InputNode.Place(file, line, name, problems), content);
    }

    private InputNode.Sequence sequence(SequenceNode sequence, String entryName, int depth) {
        return new InputNode.Sequence(sequence.getValue().stream()
                .map(item -> convert(item, entryName, line(item.getStartMark()), depth + 1))
                .toList());
    }

    private InputNode.Mapping mapping(MappingNode mapping, int depth) {
        Map<String, InputNode> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            int line = line(entry.getKeyNode().getStartMark());
            values++;
            characters += entry.getKeyNode() instanceof ScalarNode key
                    ? key.getValue().length()
                    : 0;
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                problems.add(file, line, "a key must be text; put quotes around a value that starts with {{");
            } else if (key.isPlain() && key.getValue().contains("\u00A0")) {
                problems.add(file, line, YamlPitfalls.NO_BREAK);
            } else if (mapping.getFlowStyle() == FlowStyle.FLOW
                    && entry.getValueNode().getTag().equals(Tag.NULL)
                    && pitfalls.lacksColon(key)) {
                problems.add(
                        file,
                        line,
                        "'" + Texts.abridge(key.getValue(), 60)
                                + "' has no value. Within { } a comma ends a value: write"
                                + " numbers as 0.25 or 4000, and put quotes around a text");
            } else if (entries.put(
                            key.getValue(), convert(entry.getValueNode(), "'" + key.getValue() + "'", line, depth + 1))
                    != null) {
                problems.add(file, line, "'" + key.getValue() + "' is given twice");
            }
        }
        return new InputNode.Mapping(entries);
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(0);
    }
}
