package dev.shakedown.benchmarks.dataops.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;

/** Seeded choices, filler text, and people who are plainly not real. */
record SeededChoices(RandomGenerator random) {
    private static final List<String> WORDS = words("""
            anchor basket beacon bridge budget cable canvas cargo circuit compass copper engine fabric filter forest
            gravel harbor invoice kernel ladder lantern ledger marble meadow metric needle orbit packet pebble quarry
            ribbon saddle signal socket summit tablet thread timber tunnel valley vector wagon""");
    private static final List<String> FIRST_NAMES =
            words("Alfa Bravo Delta Echo Foxtrot Golf Hotel Kilo Lima Sierra Tango Zulu");
    private static final List<String> LAST_NAMES =
            words("Dummy Example Fixture Mock Placeholder Sample Specimen Stub Synthetic Testcase");

    record Person(String first, String last, String email) {
        String mailbox() {
            return "\"" + first + " " + last + "\" <" + email + ">";
        }
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    String word() {
        return pick(WORDS);
    }

    /** No two are the same. */
    List<String> words(int count) {
        return shuffled(WORDS).subList(0, count);
    }

    String phrase() {
        String text = String.join(" ", words(between(3, 6)));
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    String sentence() {
        return phrase() + ".";
    }

    /** No two have the same name or address. */
    List<Person> people(int count) {
        List<Person> people = new ArrayList<>();
        for (String first : FIRST_NAMES) {
            for (String last : LAST_NAMES) {
                people.add(new Person(first, last, word() + "." + (100 + people.size()) + "@example.com"));
            }
        }
        return shuffled(people).subList(0, count);
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }
}
