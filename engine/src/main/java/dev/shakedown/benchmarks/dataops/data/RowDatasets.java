package dev.shakedown.benchmarks.dataops.data;

import static java.util.Objects.requireNonNull;

import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Datasets of rows. */
final class RowDatasets {
    private static final List<DateTimeFormatter> DATE_FORMATS = Stream.of(
                    "uuuu-MM-dd", "dd-MMM-uuuu", "MMM dd, uuuu", "uuuu/MM/dd HH:mm:ss")
            .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US))
            .toList();
    private static final List<String> REGIONS = List.of("north", "south", "east", "west");

    private RowDatasets() {}

    static void dates(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        Map<String, Long> weekdays = new TreeMap<>();
        StringJoiner lines = new StringJoiner("\n", "", "\n");
        for (int line = 0; line < 1000; line++) {
            LocalDateTime time = LocalDate.of(2000, 1, 1)
                    .plusDays(choices.between(0, 9131))
                    .atStartOfDay()
                    .plusSeconds(choices.between(0, 86_399));
            lines.add(choices.pick(DATE_FORMATS).format(time));
            weekdays.merge(time.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US), 1L, Long::sum);
        }
        builder.write(builder.path(), lines.toString());
        builder.fact("weekdays", weekdays);
    }

    static void contacts(DatasetBuilder builder) {
        List<Map<String, String>> contacts = builder.choices().people(100).stream()
                .<Map<String, String>>map(person -> new TreeMap<>(
                        Map.of("first_name", person.first(), "last_name", person.last(), "email", person.email())))
                .toList();
        builder.write(builder.path(), Json.write(contacts));
        builder.fact(
                "sorted",
                contacts.stream()
                        .sorted(by(builder.option("first")).thenComparing(by(builder.option("second"))))
                        .toList());
    }

    static void tickets(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        Map<String, BigDecimal> sales = new TreeMap<>();
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < 1000; row++) {
            String type = choices.pick(List.of("Gold", "Silver", "Bronze"));
            long units = choices.between(1, 10);
            BigDecimal price = BigDecimal.valueOf(choices.between(5_000, 15_000), 2);
            rows.add(List.of(type, units, price.doubleValue()));
            sales.merge(type, price.multiply(BigDecimal.valueOf(units)), BigDecimal::add);
        }
        builder.write(
                builder.path(),
                SqliteFile.of("tickets", "type TEXT, units INTEGER, price REAL", rows),
                DatasetBuilder.TODAY);
        builder.fact("sales", sales);
    }

    /**
     * Of each four invoices, one is unpaid, one paid in part, one paid in two parts and one paid at once. One in all is
     * short by a single cent.
     */
    static void invoices(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<String> invoices = new ArrayList<>();
        List<String> payments = new ArrayList<>();
        Map<String, Long> totals = new TreeMap<>();
        Map<String, Long> owed = new TreeMap<>();
        for (int index = 0; index < 80; index++) {
            String id = "INV-" + (1000 + 10 * index + choices.between(0, 9));
            String region = choices.pick(REGIONS);
            long cents = choices.between(1_000, 90_000);
            long part = index == 1 ? cents - 1 : choices.between(100, 900);
            List<Long> paid = List.of(List.<Long>of(), List.of(part), List.of(part, cents - part), List.of(cents))
                    .get(index % 4);
            invoices.add(id + "," + region + "," + cents);
            paid.forEach(amount -> payments.add(id + "," + amount));
            totals.merge(region, cents, Long::sum);
            long rest = cents - paid.stream().mapToLong(Long::longValue).sum();
            if (rest > 0) {
                owed.put(id, rest);
            }
        }
        builder.write(builder.path(), csv("invoice,region,cents", choices.shuffled(invoices)));
        builder.write(builder.option("payments"), csv("invoice,cents", choices.shuffled(payments)));
        builder.fact("totals", totals);
        builder.fact("owed", owed);
    }

    /** JSON Lines if the path says so, and otherwise CSV. Some names need quoting. */
    static void stock(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<Map<String, String>> rows = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (int index : choices.shuffled(IntStream.range(0, 48).boxed().toList())) {
            String sku = "SKU-" + (100 + 10 * index + choices.between(0, 9));
            String name = choices.word() + List.of("", ", large", " 12\" wide").get(index % 3);
            String region = REGIONS.get(index % 4);
            String status = index % 8 < 4 ? "active" : "inactive";
            rows.add(new TreeMap<>(Map.of("sku", sku, "name", name, "region", region, "status", status)));
            lines.add(String.join(",", sku, '"' + name.replace("\"", "\"\"") + '"', region, status));
        }
        builder.write(
                builder.path(),
                builder.path().endsWith(".jsonl")
                        ? rows.stream().map(row -> Json.write(row) + "\n").collect(Collectors.joining())
                        : csv("sku,name,region,status", lines));
        builder.fact("rows", rows);
    }

    private static Comparator<Map<String, String>> by(String field) {
        if (!List.of("first_name", "last_name", "email").contains(field)) {
            throw DatasetBuilder.broken("contacts have first_name, last_name and email, and no '" + field + "'");
        }
        return Comparator.comparing(contact -> requireNonNull(contact.get(field)));
    }

    private static String csv(String header, List<String> lines) {
        return header + "\n" + String.join("\n", lines) + "\n";
    }
}
