package dev.shakedown.benchmarks.xo.golden;

import dev.shakedown.engine.reply.MarkdownReply;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a reply asks its reader. */
final class ClarifyingQuestions {
    private static final Pattern BETWEEN_SENTENCES = Pattern.compile("(?<=[.!?])\\s++");
    private static final Pattern BULLET = Pattern.compile("^[\\s*_>#-]++");

    private ClarifyingQuestions() {}

    /** The sentences outside fenced code that end in a question mark. */
    static Stream<String> in(String reply) {
        return MarkdownReply.of(reply)
                .prose()
                .map(line -> line.replace("**", ""))
                .flatMap(BETWEEN_SENTENCES::splitAsStream)
                .map(sentence -> BULLET.matcher(sentence).replaceFirst("").strip())
                .filter(sentence -> sentence.length() > 1 && sentence.endsWith("?"));
    }
}
