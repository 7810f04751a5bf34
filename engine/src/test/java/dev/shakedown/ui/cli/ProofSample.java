package dev.shakedown.ui.cli;

import dev.shakedown.util.HostCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses what CI proves of a suite that takes too long to prove whole: the tasks that changed, and a sample that rotates
 * with the commit. One commit always gets the same choice, so a failure can be repeated.
 */
public final class ProofSample {
    private static final String SUITES = "config/suites/";

    private final Path checkout;
    private final long seed;
    /** Paths in which the checkout differs from main. Nothing has proven these yet. */
    private final List<String> pending;
    /** Paths in the last commit, which on main is all that is known of what is new. */
    private final List<String> recent;

    /** Without git or its history nothing counts as changed, and the sample remains. */
    public ProofSample(Path checkout) {
        this.checkout = checkout;
        seed = git("rev-parse", "HEAD").stream()
                .mapToLong(commit -> Long.parseLong(commit.substring(0, 7), 16))
                .sum();
        String base = Stream.of("main", "origin/main")
                .flatMap(main -> git("merge-base", main, "HEAD").stream())
                .findFirst()
                .orElse("HEAD");
        pending = Stream.of(
                        git("diff", "--name-only", "--relative", base, "--"),
                        git("ls-files", "--others", "--exclude-standard"))
                .flatMap(List::stream)
                .toList();
        recent = git("diff", "--name-only", "--relative", "HEAD~", "HEAD", "--");
    }

    /** For {@code --seed}, where tasks are drawn. */
    public long seed() {
        return seed;
    }

    /** Ids for {@code --tasks}: those that changed, and {@code size} others. */
    public List<String> tasks(String suite, int size) throws IOException {
        Map<String, String> folders = new TreeMap<>();
        for (String file : files(suite)) {
            if (file.endsWith("/task.yaml")) {
                String id = file.substring(0, file.lastIndexOf('/'));
                folders.put(id, id + "/");
            }
        }
        return choose(suite, folders, size);
    }

    /** Names for {@code --faults}: those that changed, and {@code size} others. */
    public List<String> faults(String suite, int size) throws IOException {
        Pattern fault = Pattern.compile("estates/([^/]+)/faults/([^/]+)\\.yaml");
        Map<String, String> files = new TreeMap<>();
        files(suite).stream()
                .map(fault::matcher)
                .filter(Matcher::matches)
                .forEach(found -> files.put(found.group(1) + "/" + found.group(2), found.group()));
        return choose(suite, files, size);
    }

    /**
     * The last commit may have added the whole suite, so it gives at most {@code size} tasks.
     *
     * @param places for each name, how the paths of its files start within the suite
     */
    private List<String> choose(String suite, Map<String, String> places, int size) {
        List<String> names = new ArrayList<>(places.keySet());
        Collections.shuffle(names, new Random(seed));
        BiPredicate<List<String>, String> touches = (paths, name) ->
                paths.stream().anyMatch(path -> path.startsWith(SUITES + suite + "/" + places.get(name)));
        Set<String> chosen = new TreeSet<>();
        names.stream().filter(name -> touches.test(pending, name)).forEach(chosen::add);
        names.stream().filter(name -> touches.test(recent, name)).limit(size).forEach(chosen::add);
        names.removeAll(chosen);
        names.stream().limit(size).forEach(chosen::add);
        System.out.println("Proving " + chosen.size() + " of " + places.size() + " in " + suite + ": " + chosen);
        return List.copyOf(chosen);
    }

    private List<String> files(String suite) throws IOException {
        Path folder = checkout.resolve(SUITES + suite);
        try (Stream<Path> all = Files.walk(folder)) {
            return all.map(file -> folder.relativize(file).toString())
                    .filter(file -> !file.matches("(.*/)?[_.].*"))
                    .toList();
        }
    }

    private List<String> git(String... arguments) {
        List<String> line = new ArrayList<>(List.of("git", "-c", "core.quotePath=false"));
        line.addAll(List.of(arguments));
        try {
            HostCommand.Result result =
                    new HostCommand(line, checkout, System.getenv()).exchange("", Duration.ofMinutes(2));
            return result.exitCode() == 0 ? result.text().lines().toList() : List.of();
        } catch (IOException e) {
            return List.of();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
