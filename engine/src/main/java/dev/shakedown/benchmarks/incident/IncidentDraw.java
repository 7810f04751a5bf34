package dev.shakedown.benchmarks.incident;

import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.PathPatterns;
import dev.shakedown.util.Texts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws incidents. Each depends only on the library, the seed, its level and its number, so asking for more keeps the first. */
record IncidentDraw(IncidentLibrary library) {
    private static final int TRIES = 50;

    /** @throws UserError if the library cannot give what is asked */
    List<Incident> draw(TaskDraw draw) {
        List<Incident> incidents = new ArrayList<>();
        for (int level : draw.levels()) {
            for (int number = 1; number <= draw.count(); number++) {
                incidents.add(draw(level, number, draw.seed()));
            }
        }
        draw.faults().forEach(asked -> incidents.addAll(asked.contains("+") ? List.of(stacked(asked)) : alone(asked)));
        return incidents;
    }

    /** The estates take turns. One that has too few faults for the level passes its turn on. */
    private Incident draw(int level, int number, long seed) {
        IncidentLibrary.Level wanted = library.levels().get(level);
        if (wanted == null) {
            throw new UserError("there is no level " + level + "; the levels are "
                    + library.levels().keySet().stream().map(String::valueOf).collect(Collectors.joining(", ")));
        }
        List<Estate> estates = new ArrayList<>(library.estates().values());
        Collections.rotate(estates, -Math.floorMod(seed + number, estates.size()));
        RandomGenerator random = new SplittableRandom(
                ByteBuffer.wrap(Hashes.of("" + seed, "" + level, "" + number)).getLong());
        for (Estate estate : estates) {
            List<Fault> eligible = estate.faults().values().stream()
                    .filter(fault -> fault.level() <= level)
                    .toList();
            for (int tries = 0; tries < TRIES; tries++) {
                List<Fault> faults = pick(eligible, wanted.faults(), wanted.size(), List.of(), random);
                if (faults.size() == wanted.faults()) {
                    Collections.shuffle(faults, random);
                    List<Fault> noise = pick(estate.noise().values(), wanted.noise(), wanted.size(), faults, random);
                    String id = "level-" + level + "/" + number;
                    return new Incident(id, estate, level, wanted.size(), wanted.told(), faults, noise);
                }
            }
        }
        throw new UserError(
                "no estate has " + Texts.count(wanted.faults(), "fault") + " that go together at level " + level);
    }

    /** A fault's chance grows with the square of its level, so the higher levels hold more of the harder faults. */
    private static List<Fault> pick(
            Collection<Fault> offered, int count, int size, List<Fault> present, RandomGenerator random) {
        List<Fault> lots = offered.stream()
                .filter(fault -> fault.size() <= size && present.stream().allMatch(fault::goesWith))
                .flatMap(fault -> Collections.nCopies(fault.level() * fault.level(), fault).stream())
                .collect(Collectors.toCollection(ArrayList::new));
        List<Fault> picked = new ArrayList<>();
        while (picked.size() < count && !lots.isEmpty()) {
            Fault next = lots.get(random.nextInt(lots.size()));
            picked.add(next);
            lots.removeIf(fault -> fault.name().equals(next.name()) || !fault.goesWith(next));
        }
        return picked;
    }

    private List<Incident> alone(String pattern) {
        Predicate<String> matches = PathPatterns.matcher(pattern.equals("*") ? "**" : pattern);
        List<Incident> incidents = new ArrayList<>();
        for (Estate estate : library.estates().values()) {
            estate.faults().values().stream()
                    .filter(fault -> matches.test(estate.name() + "/" + fault.name()))
                    .forEach(fault -> incidents.add(of(estate, List.of(fault))));
        }
        if (incidents.isEmpty()) {
            throw unknown(pattern);
        }
        return incidents;
    }

    private Incident stacked(String asked) {
        for (Estate estate : library.estates().values()) {
            List<String> names = Stream.of(asked.split("\\+", -1))
                    .map(name -> name.replaceFirst("^" + Pattern.quote(estate.name() + "/"), ""))
                    .toList();
            if (estate.faults().keySet().containsAll(names)) {
                Incident incident =
                        of(estate, names.stream().map(estate.faults()::get).toList());
                incident.problem().ifPresent(problem -> {
                    throw new UserError(problem);
                });
                return incident;
            }
        }
        throw new UserError("no estate has all of the faults " + asked);
    }

    /** With no noise, on the smallest estate that will do, and at the first level that could draw it. */
    private Incident of(Estate estate, List<Fault> faults) {
        int hardest = faults.stream().mapToInt(Fault::level).max().orElseThrow();
        int level = library.levels().entrySet().stream()
                .filter(each -> each.getKey() >= hardest && each.getValue().faults() >= faults.size())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(library.levels().lastKey());
        return new Incident(
                estate.name() + "/" + faults.stream().map(Fault::name).collect(Collectors.joining("+")),
                estate,
                level,
                faults.stream().mapToInt(Fault::size).max().orElseThrow(),
                faults.size(),
                faults,
                List.of());
    }

    private UserError unknown(String pattern) {
        List<String> names = library.estates().values().stream()
                .flatMap(estate -> estate.faults().keySet().stream()
                        .map(name -> pattern.contains("/") ? estate.name() + "/" + name : name))
                .toList();
        return new UserError("there is no fault '" + pattern + "'" + Texts.suggest(pattern, names));
    }
}
