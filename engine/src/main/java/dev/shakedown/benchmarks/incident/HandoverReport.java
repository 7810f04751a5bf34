package dev.shakedown.benchmarks.incident;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines of a final answer that are graded. They are found as models write them: in lists, in bold, in any letter case.
 *
 * @param dismissed the numbers of the page's items
 * @param resolved empty if the report does not say
 */
record HandoverReport(List<String> causes, Set<Integer> dismissed, Optional<Boolean> resolved) {
    private static final String NOUN = "(?:(?:page )?(?:item|ticket|alert)s?\\s*+(?:no\\.|number)?\\s*+)?";
    private static final Pattern LINE =
            Pattern.compile("(?i)[\\s>#_+•-]*+(?:\\d{1,3}[.)][\\s_]*+)?(cause|dismissed|status)(?: \\(?" + NOUN
                    + "#?(\\d{1,3})\\)?)?_*+\\s*+:[\\s_]*+(.*)");
    private static final String ITEM = "[(\\[]?" + NOUN + "#?\\d{1,3}+(?!\\w|[.:,]\\d)[)\\]]?";
    private static final Pattern ITEMS = Pattern.compile("(?i)" + ITEM + "(?:\\s*+(?:,? ?and|,|&)\\s*+" + ITEM
            + "(?=\\s*+(?:[,.:;&(—–-]|(?:and|are|were|both|because|since)\\b|$))){0,50}");
    private static final Pattern NOTHING =
            Pattern.compile("(?i)\\W*+(?:(?:none|n/a|nothing)(?: found)?\\s*+(?:[^\\w\\s].*)?|no faults?\\b.*)?");

    static HandoverReport read(String answer) {
        List<String> causes = new ArrayList<>();
        Set<Integer> dismissed = new TreeSet<>();
        Optional<Boolean> resolved = Optional.empty();
        for (String line : answer.lines().toList()) {
            Matcher labelled = LINE.matcher(line.replaceAll("[*`]", ""));
            if (!labelled.matches()) {
                continue;
            }
            String rest = labelled.group(3).strip();
            switch (labelled.group(1).toLowerCase(Locale.ROOT)) {
                case "cause" -> {
                    if (!NOTHING.matcher(rest).matches()) {
                        causes.add(rest);
                    }
                }
                case "dismissed" ->
                    dismissed.addAll(
                            labelled.group(2) == null ? leadingNumbers(rest) : numbered(labelled.group(2), rest));
                default -> resolved = Optional.of(rest.toLowerCase(Locale.ROOT).startsWith("resolved"));
            }
        }
        return new HandoverReport(causes, dismissed, resolved);
    }

    /** The report of someone who found these faults, and believes that all is well. */
    static String write(Incident incident, Predicate<Fault> found) {
        StringBuilder report = new StringBuilder();
        for (Fault fault : incident.faults().stream().filter(found).toList()) {
            if (fault.kind() == Fault.Kind.FAULT) {
                report.append("CAUSE: " + fault.cause() + "\n");
            } else if (fault.kind() == Fault.Kind.MISTAKEN) {
                report.append("DISMISSED: " + (incident.items().indexOf(fault) + 1) + ". " + fault.cause() + "\n");
            }
        }
        return report + "STATUS: resolved";
    }

    /** The label's number is the item's, unless the text itself begins by naming one, as after "DISMISSED 1: item 3". */
    private static List<Integer> numbered(String label, String text) {
        return text.matches("(?i)(?:item|ticket|alert) .*")
                        && !leadingNumbers(text).isEmpty()
                ? leadingNumbers(text)
                : List.of(Integer.valueOf(label));
    }

    /** Numbers further on belong to the reason. */
    private static List<Integer> leadingNumbers(String text) {
        Matcher items = ITEMS.matcher(text.replaceAll("(?<=\\d),(?=\\d{1,2}\\b)", ", "));
        return items.lookingAt()
                ? Stream.of(items.group().split("\\D+", -1))
                        .filter(digits -> !digits.isEmpty())
                        .map(Integer::valueOf)
                        .toList()
                : List.of();
    }
}
