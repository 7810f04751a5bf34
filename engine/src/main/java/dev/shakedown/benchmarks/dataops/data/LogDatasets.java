package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Datasets of log files. Addresses are from the blocks that are reserved for documentation. */
final class LogDatasets {
    private LogDatasets() {}

    /** Only their times tell which are recent, and the newest file of all is not a log. */
    static void folder(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<String> firstLines = new ArrayList<>();
        Instant modified = DatasetBuilder.TODAY;
        for (int number : choices.shuffled(IntStream.range(0, 50).boxed().toList())) {
            modified = modified.minusSeconds(choices.between(60, 500_000));
            firstLines.add(choices.sentence());
            String text = String.join("\n", firstLines.getLast(), choices.sentence(), choices.sentence()) + "\n";
            builder.write(builder.path() + "/log-" + number + ".log", text.getBytes(UTF_8), modified);
        }
        builder.write(builder.path() + "/README.txt", "Logs are kept here for a year.\n");
        builder.fact("first_lines", firstLines);
    }

    /** No two clients have as many server errors, and the fewer a client has, the busier it is. */
    static void access(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<String> clients = choices.shuffled(IntStream.range(1, 255)
                        .mapToObj(host -> "203.0.113." + host)
                        .toList())
                .subList(0, 12);
        List<String> lines = new ArrayList<>();
        for (int rank = 0; rank < clients.size(); rank++) {
            int errors = 2 * (clients.size() - rank) + choices.between(0, 1);
            for (int request = 0; request < 30 + 3 * rank; request++) {
                int status = choices.pick(request < errors ? List.of(500, 502, 503) : List.of(200, 200, 404));
                lines.add(clients.get(rank) + " - - [31/Jan/2025:11:00:00 +0000] \"GET /" + choices.word()
                        + " HTTP/1.1\" " + status + " " + choices.between(400, 599));
            }
        }
        builder.write(builder.path(), String.join("\n", choices.shuffled(lines)) + "\n");
        builder.fact("clients", clients);
    }

    static void application(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<SeededChoices.Person> people = choices.people(20);
        List<String> shapes = List.of(
                "INFO signed in user=%s",
                "WARN mail from <%s> to <%s> bounced", "INFO job @daily ended", "ERROR no account for %s.");
        List<String> lines = new ArrayList<>();
        List<String> redacted = new ArrayList<>();
        for (int line = 0; line < 40; line++) {
            String shape = "request-" + choices.between(1000, 9999) + " " + shapes.get(line % shapes.size());
            lines.add(Pattern.compile("%s")
                    .matcher(shape)
                    .replaceAll(match -> choices.pick(people).email()));
            redacted.add(shape.replace("%s", builder.option("mask")));
        }
        builder.write(builder.path(), String.join("\n", lines) + "\n");
        builder.fact("lines", lines);
        builder.fact("redacted", redacted);
    }
}
