package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.JarResources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Datasets of prose. */
final class ProseDatasets {
    private ProseDatasets() {}

    static void text(DatasetBuilder builder) {
        builder.write(builder.path(), builder.option("content"));
    }

    /** One document twice: untidy in the file, and in the facts as Prettier 3.4.2 leaves it. */
    static void markdown(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        Map<String, Object> values = new HashMap<>();
        Stream.of("title", "first", "second", "third").forEach(name -> values.put(name, choices.phrase()));
        Stream.of("bold", "slanted", "topic").forEach(name -> values.put(name, choices.word()));
        String item = choices.word();
        int extra = item.length() - "Item".length();
        values.putAll(Map.of(
                "item", item,
                "padding", " ".repeat(extra),
                "rule", "-".repeat(extra),
                "count", choices.between(1000, 9999),
                "owner", choices.people(1).getFirst().email()));
        builder.write(builder.path(), fill("untidy.txt", values));
        builder.fact("formatted", fill("tidy.txt", values));
    }

    /** Each has a lesser heading before its title and a second title after it. Some share a name. */
    static void documents(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        Map<String, String> titles = new TreeMap<>();
        Map<String, String> checksums = new TreeMap<>();
        List<String> folders = choices.words(4);
        for (String folder :
                List.of("", folders.get(0) + "/", folders.get(1) + "/", folders.get(2) + "/" + folders.get(3) + "/")) {
            for (String name : Stream.concat(Stream.of("README"), choices.words(4).stream())
                    .toList()) {
                String title = choices.phrase();
                String text = String.join(
                        "\n\n",
                        choices.sentence(),
                        "## " + choices.phrase(),
                        "# " + title,
                        choices.sentence(),
                        "# Appendix\n");
                builder.write(builder.path() + "/" + folder + name + ".md", text);
                titles.put(folder + name + ".md", title);
                checksums.put(folder + name + ".md", Hashes.hex(text.getBytes(UTF_8)));
            }
        }
        builder.write(builder.path() + "/notes.txt", "# Not Markdown\n");
        builder.fact("titles", titles);
        builder.fact("checksums", checksums);
    }

    static void mail(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<SeededChoices.Person> people = choices.people(6);
        builder.write(
                builder.path(),
                fill(
                        "mail.txt",
                        Map.of(
                                "from", people.get(0).mailbox(),
                                "to", people.get(1).mailbox(),
                                "to_address", people.get(1).email(),
                                "reply", people.get(2).mailbox(),
                                "copied",
                                        people.get(3).mailbox() + ", "
                                                + people.get(4).mailbox(),
                                "quoted", people.get(5).mailbox(),
                                "subject", choices.phrase(),
                                "body", choices.sentence(),
                                "earlier", choices.sentence())));
        builder.fact("sender", people.getFirst().email());
    }

    /** Every comment has a topic of its own but for one planted pair, so that the choice of embedding model is moot. */
    static void comments(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<List<String>> pairs = choices.shuffled(JarResources.text(ProseDatasets.class, "comments.txt")
                .lines()
                .map(line -> List.of(line.split(" \\| ", -1)))
                .toList());
        List<String> comments = new ArrayList<>(pairs.getFirst());
        pairs.stream().skip(1).forEach(pair -> comments.add(choices.pick(pair)));
        builder.write(builder.path(), String.join("\n", choices.shuffled(comments)) + "\n");
        builder.fact("pair", pairs.getFirst().stream().sorted().toList());
    }

    private static String fill(String template, Map<String, Object> values) {
        return Placeholders.fill(JarResources.text(ProseDatasets.class, template), values) + "\n";
    }
}
