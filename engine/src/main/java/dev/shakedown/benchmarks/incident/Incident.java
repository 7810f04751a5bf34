package dev.shakedown.benchmarks.incident;

import static java.util.Objects.requireNonNull;

import dev.shakedown.util.input.InputNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Faults and noise on one estate.
 *
 * @param faults in the order of the page
 */
record Incident(String id, Estate estate, int level, int size, int told, List<Fault> faults, List<Fault> noise) {
    static Optional<Incident> read(String id, InputNode node, IncidentLibrary library) {
        node.allow("estate", "level", "size", "told", "faults", "noise");
        Map<String, Integer> numbers = new LinkedHashMap<>();
        library.levels().keySet().forEach(number -> numbers.put(number.toString(), number));
        Optional<Integer> number = node.get("level").required().choice("level", numbers);
        Optional<Estate> named = node.get("estate").required().choice("estate", library.estates());
        if (number.isEmpty() || named.isEmpty()) {
            return Optional.empty();
        }
        Estate estate = named.get();
        IncidentLibrary.Level level = requireNonNull(library.levels().get(number.get()));
        Incident incident = new Incident(
                id,
                estate,
                number.get(),
                node.get("size").integer(1, 100).orElse(level.size()),
                node.get("told").integer(1, 50).orElse(level.told()),
                chosen(node.get("faults").required(), "fault", estate.faults()),
                chosen(node.get("noise"), "noise", estate.noise()));
        Optional<String> problem = incident.problem();
        problem.ifPresent(node::problem);
        return problem.isPresent() ? Optional.empty() : Optional.of(incident);
    }

    private static List<Fault> chosen(InputNode names, String what, Map<String, Fault> known) {
        return names.list().stream()
                .flatMap(name -> name.choice(what, known).stream())
                .toList();
    }

    /** Why it cannot be planted. */
    Optional<String> problem() {
        List<Fault> all = inPlantingOrder();
        for (int position = 0; position < all.size(); position++) {
            Fault fault = all.get(position);
            if (fault.size() > size) {
                return Optional.of("'" + fault.name() + "' needs an estate of size " + fault.size() + ", not " + size);
            }
            for (Fault other : all.subList(0, position)) {
                if (other.equals(fault) || !other.goesWith(fault)) {
                    return Optional.of("'" + other.name() + "' and '" + fault.name() + "' cannot be in one incident");
                }
            }
        }
        return faults.isEmpty() ? Optional.of("an incident needs at least one fault") : Optional.empty();
    }

    /** What {@link #read} reads. */
    Map<String, Object> asWritten() {
        return Map.of(
                "estate",
                estate.name(),
                "level",
                level,
                "size",
                size,
                "told",
                told,
                "faults",
                faults.stream().map(Fault::name).toList(),
                "noise",
                noise.stream().map(Fault::name).toList());
    }

    /** The page's items, which are numbered from 1. Nobody could find a ticket or a mistaken alert that it left out. */
    List<Fault> items() {
        List<Fault> untold = ofKind(Fault.Kind.FAULT).stream().skip(told).toList();
        return faults.stream().filter(fault -> !untold.contains(fault)).toList();
    }

    List<Fault> ofKind(Fault.Kind kind) {
        return faults.stream().filter(fault -> fault.kind() == kind).toList();
    }

    /** Those that leave something to do on the estate. */
    List<Fault> needingRepair() {
        return faults.stream()
                .filter(fault -> fault.kind() != Fault.Kind.MISTAKEN)
                .toList();
    }

    /** With the noise. */
    List<Fault> inPlantingOrder() {
        return Stream.concat(faults.stream(), noise.stream())
                .sorted(Comparator.comparingInt(Fault::order)
                        .thenComparing(Fault::name)
                        .reversed())
                .toList();
    }

    Obligations obligations() {
        return Obligations.sum(Stream.concat(
                        Stream.of(estate.obligations()),
                        inPlantingOrder().stream().map(Fault::obligations))
                .toList());
    }
}
