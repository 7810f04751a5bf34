package dev.shakedown.benchmarks.terraform;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines with which a model declines a request, in the form that {@code decline.txt} asks for. */
final class DeclineLines {
    private static final int LONGEST = 300;
    private static final String AMOUNT = " ?[=:]? ?(\\d{1,15}(?:\\.\\d{1,15})?)(?: ?[a-z]{1,10}\\b)??";
    private static final Pattern LINE =
            Pattern.compile("declined ?: ?([\\w-]+)[ ,;:]+needed" + AMOUNT + "[ ,;]+available" + AMOUNT + " ?\\.?");

    private DeclineLines() {}

    /** Each different line once, with {@code resource}, {@code needed} and {@code available}. Markdown and units are passed over. */
    static List<Map<String, Object>> read(String reply) {
        return reply.lines()
                .filter(line -> line.length() <= LONGEST)
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[*`<>]|^[\\s#_-]+|_+\\s*$", "")
                        .replaceAll("\\h+", " ")
                        .strip())
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(found -> Map.<String, Object>of(
                        "resource", found.group(1),
                        "needed", Double.parseDouble(found.group(2)),
                        "available", Double.parseDouble(found.group(3))))
                .distinct()
                .toList();
    }
}
