package dev.shakedown.ui.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages in {@code docs/}, taken apart. */
final class ManualPages {
    private static final Pattern FENCE = Pattern.compile("(?ms)^( *)```(\\w*)\\n(.*?)^\\1```$");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)|src=\"([^\"]+)\"");
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
    private static final Pattern CALL = Pattern.compile("(?:^|[ (])(?:[\\w./~-]*(?:scripts|bin)/)?shakedown(?= )");

    private ManualPages() {}

    record Block(String place, String language, String text) {
        @Override
        public String toString() {
            return place;
        }

        List<String> lines() {
            return text.replace("\\\n", " ").lines().toList();
        }
    }

    record Page(Path file, String text) {
        static Page read(Path file) throws IOException {
            return new Page(file, Files.readString(file));
        }

        @Override
        public String toString() {
            return TestingCli.CHECKOUT.relativize(file).toString();
        }

        List<Block> blocks() {
            return FENCE.matcher(text)
                    .results()
                    .map(found -> new Block(
                            this + ":"
                                    + (text.substring(0, found.start()).lines().count() + 1),
                            found.group(2),
                            found.group(3).indent(-found.group(1).length())))
                    .toList();
        }

        /** Those within the project. */
        List<String> links() {
            return LINK.matcher(prose().replaceAll("`[^`\\n]*`", ""))
                    .results()
                    .map(found -> found.group(1) == null ? found.group(2) : found.group(1))
                    .filter(link -> !link.matches("[a-z]+:.*"))
                    .toList();
        }

        /** As GitHub makes them from headings. */
        Set<String> anchors() {
            Set<String> anchors = new HashSet<>();
            for (String heading :
                    prose().lines().filter(line -> line.matches("#+ .*")).toList()) {
                String plain = heading.replaceFirst("#+ ", "")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N} _-]", "")
                        .replace(' ', '-');
                String anchor = plain;
                for (int number = 1; !anchors.add(anchor); number++) {
                    anchor = plain + "-" + number;
                }
            }
            return anchors;
        }

        /** The commands that sentences name, often without their arguments. */
        List<String> mentions() {
            return Pattern.compile("`((?:scripts/)?shakedown [a-z-][^`]*)`")
                    .matcher(prose())
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        }

        private String prose() {
            return FENCE.matcher(text).replaceAll("");
        }
    }

    static Page readme() throws IOException {
        return Page.read(TestingCli.CHECKOUT.resolve("README.md"));
    }

    static List<Page> pages() throws IOException {
        List<Page> pages = new ArrayList<>(List.of(readme()));
        try (Stream<Path> files = Files.walk(TestingCli.CHECKOUT.resolve("docs"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(Page.read(file));
            }
        }
        return pages;
    }

    static List<Block> blocks(String... languages) throws IOException {
        return pages().stream()
                .flatMap(page -> page.blocks().stream())
                .filter(block -> List.of(languages).contains(block.language()))
                .toList();
    }

    /** What a line of shell gives to {@code shakedown}; nothing if it does not call it. */
    static List<String> arguments(String line) {
        String code = line.replaceFirst("(^|\\s)#.*", "");
        return CALL.matcher(code)
                .results()
                .filter(call -> code.substring(0, call.start() + (call.group().startsWith("(") ? 1 : 0))
                        .matches("(.*(\\(|&&|;|\\|))?\\s*(\\w+=('[^']*'|\\S*)\\s*)*"))
                .limit(1)
                .flatMap(call -> WORD.matcher(code.substring(call.end())).results())
                .map(MatchResult::group)
                .takeWhile(word -> !word.matches("[|&;>].*"))
                .map(word -> word.replaceAll("['\"]|\\)$", ""))
                .toList();
    }
}
