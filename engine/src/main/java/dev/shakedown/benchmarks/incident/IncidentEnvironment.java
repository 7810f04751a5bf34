package dev.shakedown.benchmarks.incident;

import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.session.GuestEnvironment;
import dev.shakedown.runtime.session.GuestOptions;
import dev.shakedown.runtime.session.GuestSession;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** An estate that has served traffic, and then had an incident's faults planted in it. */
record IncidentEnvironment(Incident incident, boolean withAgent) implements Environment {
    private static final int USUAL_TURNS = 150;
    private static final Duration COMMAND_TIMEOUT = Duration.ofMinutes(5);

    @Override
    public Session open(Trial trial) throws InterruptedException {
        GuestSession session = new HealthyEstate(incident.estate(), withAgent).open(trial);
        try {
            EstateScripts scripts = new EstateScripts(session, trial.variables());
            TrafficDriver traffic = TrafficDriver.start(session.checker(), trial);
            plant(scripts, traffic);
            trial.attach("incident.json", Json.writeSorted(incident.asWritten()));
            return new IncidentSession(
                    session,
                    trial,
                    traffic,
                    new IncidentExamination(incident, scripts, traffic, scripts.services(incident.estate())));
        } catch (RuntimeException | InterruptedException e) {
            session.close();
            throw e;
        }
    }

    /** Traffic runs between the phases, so that writes which were really acknowledged end up where a fault puts them. */
    private void plant(EstateScripts scripts, TrafficDriver traffic) throws InterruptedException {
        Optional<String> problem = traffic.stage(TrafficDriver.Stage.HISTORY);
        if (problem.isPresent()) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE, "the estate fails before any fault is planted: " + problem.get());
        }
        Map<String, String> preparations = phase("prepare", Fault::prepare);
        if (!preparations.isEmpty()) {
            scripts.setUp(preparations);
            traffic.stage(TrafficDriver.Stage.BACKGROUND);
        }
        scripts.setUp(phase("plant", Fault::plant));
        traffic.stage(TrafficDriver.Stage.OPENING);
        Map<String, String> last = phase("seen", Fault::seen);
        last.put("'conceal' of the estate", incident.estate().conceal());
        scripts.setUp(last);
    }

    private Map<String, String> phase(String key, Function<Fault, String> script) {
        Map<String, String> scripts = new LinkedHashMap<>();
        incident.inPlantingOrder().stream()
                .filter(fault -> !script.apply(fault).isEmpty())
                .forEach(fault -> scripts.put("'" + key + "' of " + fault.name(), script.apply(fault)));
        return scripts;
    }

    @Override
    public Environment forAgents() {
        return new IncidentEnvironment(incident, true);
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        return incident.estate().image().runtime(withAgent).prepare();
    }

    @Override
    public Optional<String> skipReason() {
        return incident.estate().image().skipReason();
    }

    @Override
    public List<ResourcePool.Claim> claims() {
        return incident.estate().image().runtime(withAgent).claims();
    }

    @Override
    public OptionalInt usualTurns() {
        return OptionalInt.of(USUAL_TURNS);
    }

    @Override
    public Set<Inventory.Kind> inventoried() {
        return Set.of(Inventory.Kind.FILE);
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    private record HealthyEstate(Estate estate, boolean withAgent) implements GuestEnvironment {
        @Override
        public GuestOptions options() {
            String setup = EstateScripts.functionsFor(estate.setup() + estate.ready()) + estate.setup() + "\n"
                    + estate.ready();
            return new GuestOptions(setup, COMMAND_TIMEOUT, List.of(), List.of());
        }

        @Override
        public String description() {
            return "It runs as root on the production host, which has no internet access.";
        }

        @Override
        public Guest start(Trial trial) throws InterruptedException {
            SortedMap<String, FileTree.Entry> placed = new TreeMap<>();
            Placeholders.fill(estate.files(), trial.variables())
                    .entries()
                    .forEach((path, file) -> placed.put(Placeholders.fill(path, trial.variables()), file));
            Guest guest = estate.image().runtime(withAgent).start(trial);
            try {
                guest.copyIn("/", new FileTree(placed));
                return guest;
            } catch (RuntimeException | InterruptedException e) {
                guest.close();
                throw e;
            }
        }
    }
}
