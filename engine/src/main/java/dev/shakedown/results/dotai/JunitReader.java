package dev.shakedown.results.dotai;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads JUnit XML. */
final class JunitReader {
    /** How much of a suite's time its tests may leave unexplained, and still have run one after another. */
    private static final double IN_TURN_TOLERANCE = 0.05;

    private static final int DEEPEST = 100;

    private JunitReader() {}

    /**
     * A suite's timestamp is its start, but Vitest stamps each suite as it writes the report, after the whole run.
     * Such a report is read in the usual way only if records fit that way and none fits Vitest's.
     *
     * @param path a report, or a folder of them
     * @param recorded when the dataset's real records were made
     * @return the tests that were not skipped
     */
    static List<JunitCase> read(Path path, List<Instant> recorded) {
        List<Path> files = FileSearch.find(FileSearch.real(path), ".xml", problem -> {
            throw new UserError(problem);
        });
        if (files.isEmpty()) {
            throw new UserError(path + " holds no JUnit report (*.xml)");
        }
        List<JunitCase> tests = new ArrayList<>();
        for (Path file : files) {
            Element root = parse(file);
            List<JunitCase> fromStart = tests(root, null);
            if (root.getAttribute("name").contains("vitest")) {
                Duration run = duration(root).orElseGet(() -> total(children(root, "testsuite")));
                List<JunitCase> fromEnd = tests(root, run);
                tests.addAll(fit(fromEnd, recorded) || !fit(fromStart, recorded) ? fromEnd : fromStart);
            } else {
                tests.addAll(fromStart);
            }
        }
        return tests;
    }

    private static boolean fit(List<JunitCase> tests, List<Instant> recorded) {
        return tests.stream()
                .map(JunitCase::window)
                .distinct()
                .anyMatch(window -> window != null && recorded.stream().anyMatch(window::holds));
    }

    /** @param run the length of the whole run if timestamps mark its end, or else null */
    private static List<JunitCase> tests(Element suite, @Nullable Duration run) {
        List<Element> cases = children(suite, "testcase");
        Duration sum = total(cases);
        Duration length = duration(suite).orElse(sum);
        Instant stamp = stamp(suite).orElse(null);
        TimeWindow window = stamp == null
                ? null
                : run == null ? TimeWindow.from(stamp, length) : new TimeWindow(stamp.minus(run), stamp);
        boolean inTurn = run == null && length.minus(sum).abs().toMillis() <= IN_TURN_TOLERANCE * length.toMillis();
        List<JunitCase> tests = new ArrayList<>();
        Duration before = Duration.ZERO;
        for (Element test : cases) {
            Duration duration = duration(test).orElse(Duration.ZERO);
            TimeWindow own = JavaScriptTimes.parse(test.getAttribute("timestamp"))
                    .map(start -> TimeWindow.from(start, duration))
                    .orElse(null);
            TimeWindow slot =
                    own != null || !inTurn || stamp == null ? own : TimeWindow.from(stamp.plus(before), duration);
            before = before.plus(duration);
            if (children(test, "skipped").isEmpty()) {
                String place = String.join(
                        " ", test.getAttribute("classname"), test.getAttribute("file"), suite.getAttribute("name"));
                tests.add(new JunitCase(
                        place, test.getAttribute("name"), duration, own == null ? window : own, slot, failure(test)));
            }
        }
        children(suite, "testsuite").forEach(inner -> tests.addAll(tests(inner, run)));
        return tests;
    }

    private static JunitCase.@Nullable TestFailure failure(Element test) {
        return Stream.concat(children(test, "failure").stream(), children(test, "error").stream())
                .findFirst()
                .map(failure -> {
                    String detail = (failure.getAttribute("message") + "\n" + failure.getTextContent()).strip();
                    return new JunitCase.TestFailure(
                            failure.getAttribute("type"),
                            detail.lines().findFirst().orElse(""),
                            detail);
                })
                .orElse(null);
    }

    private static Optional<Instant> stamp(Element suite) {
        return JavaScriptTimes.parse(suite.getAttribute("timestamp"))
                .or(() -> suite.getParentNode() instanceof Element outer ? stamp(outer) : Optional.empty());
    }

    /** Some reporters group thousands with commas, and others have a decimal comma. */
    private static Optional<Duration> duration(Element element) {
        String text = element.getAttribute("time");
        boolean decimalComma = text.lastIndexOf(',') > text.lastIndexOf('.');
        double seconds = NumberUtils.toDouble(
                decimalComma ? text.replace(".", "").replace(',', '.') : text.replace(",", ""), -1);
        return seconds >= 0 && seconds < Integer.MAX_VALUE
                ? Optional.of(Duration.ofMillis(Math.round(seconds * 1000)))
                : Optional.empty();
    }

    private static Duration total(List<Element> elements) {
        return elements.stream().flatMap(element -> duration(element).stream()).reduce(Duration.ZERO, Duration::plus);
    }

    private static List<Element> children(Element parent, String name) {
        NodeList nodes = parent.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(node -> node instanceof Element && node.getNodeName().equals(name))
                .map(Element.class::cast)
                .toList();
    }

    private static Element parse(Path file) {
        try (InputStream bytes = new ByteArrayInputStream(TextFiles.bytes(file))) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            // Entities could read other files.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", DEEPEST);
            // From Java 24 on, these would refuse a report with more than 100,000 escapes such as &lt;.
            factory.setAttribute("jdk.xml.maxGeneralEntitySizeLimit", 0);
            factory.setAttribute("jdk.xml.totalEntitySizeLimit", 0);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            Element root = builder.parse(bytes).getDocumentElement();
            if (!root.getTagName().matches("testsuites?")) {
                throw new UserError(file + ": is not JUnit XML, which starts with <testsuites> or <testsuite>");
            }
            return root;
        } catch (SAXException e) {
            String line = e instanceof SAXParseException place ? ":" + place.getLineNumber() : "";
            boolean deep = String.valueOf(e.getMessage()).contains("maxElementDepth");
            throw new UserError(
                    file
                            + line
                            + (deep
                                    ? ": is nested more than " + DEEPEST + " deep"
                                    : ": is not JUnit XML: " + e.getMessage()),
                    e);
        } catch (IOException e) {
            throw new UserError("cannot read " + file + ": " + TextFiles.explain(e), e);
        } catch (ParserConfigurationException e) {
            throw new AssertionError("the JDK's parser has this feature", e);
        }
    }
}
