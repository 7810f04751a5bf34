package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNullElseGet;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.runtime.oci.ContainerService.Launch;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Further containers of the guest's image, in its network. The one for checks also shares its processes, and a helper
 * that runs no program of the image mounts the guest's files in it. Thread-safe.
 */
final class ContainerChecker implements Checker {
    private static final String MOUNTS = JarResources.text(Checker.class, "mount-functions.pl")
            + JarResources.text(ContainerChecker.class, "checker-mounts.pl");
    private static final String FOLDER = "/.checker";
    private static final ContainerCaps HELPER_CAPS = new ContainerCaps(1, 256, 64);
    private static final int CHANGED_BY_MODEL = 97;
    private static final int START_TRIES = 2;
    private static final String STARTED = "check started;";
    private static final Pattern HOLDING = Pattern.compile("holding (\\d+) (.*) end");

    /** The kernel closes a process to any that lacks one of its capabilities. This one gives no power over the host. */
    private static final String OWN_CAPABILITY = "LEASE";

    /** With any of these, a guest could open a check's process after all. */
    private static final Pattern OPENS_PROCESSES =
            Pattern.compile("(?i)(CAP_)?(ALL|LEASE|SYS_(ADMIN|PTRACE|MODULE|RAWIO)|DAC_READ_SEARCH)");

    private final Origin origin;
    private final CheckerFiles files;
    private final ReentrantLock starting = new ReentrantLock();
    private @Nullable String volume;
    private @Nullable ContainerGuest services;
    private @Nullable Checks checks;

    /** The guest, what it was made of, and the helper's image. */
    record Origin(
            ContainerGroup group,
            GroupResources resources,
            ContainerImage perl,
            ContainerService service,
            ContainerImage image,
            ContainerGuest guest,
            RunningContainer networkOwner) {}

    /** @param guestCommands how many programs had been started in the guest when its files were mounted */
    private record Checks(ContainerGuest container, String path, long guestCommands) {}

    ContainerChecker(Origin origin, CheckerFiles files) {
        Map<String, Object> settings = origin.service().hostSettings();
        boolean powerful = settings.containsKey("Privileged")
                || (settings.get("CapAdd") instanceof List<?> added
                        && added.stream().map(String::valueOf).anyMatch(OPENS_PROCESSES.asMatchPredicate()));
        if (settings.containsKey("PidMode") || (powerful && files.secret())) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "with the privileges of the service 'main', checks cannot be kept out of the contestant's reach; "
                            + "drop those, or do without hidden files and services and give the checks 'inside: true'");
        }
        this.origin = origin;
        this.files = files;
    }

    @Override
    public MachineSession.Output check(String script, byte[] input, Duration limit) throws InterruptedException {
        Checks current = orFault(this::checks);
        Map<String, String> variables = new HashMap<>(files.variables(FOLDER));
        variables.putAll(
                Map.of("GUEST", "/.guest", "OPENSSL_CONF", "/.openssl.cnf", "PATH", current.path(), "BASH_ENV", ""));
        // The shell reads its first line whole before it runs any of it, so the script must not share that with the
        // mark.
        variables.put("CHECK_TEXT", script);
        String marked = "printf '" + STARTED + "' >&2; eval \"unset CHECK_TEXT; $CHECK_TEXT\"";
        CommandContext context =
                CommandContext.DEFAULT.in(origin.guest().workFolder()).with(variables);
        MachineSession.Output output;
        try {
            output = current.container().runScript(marked, context, input, limit);
        } catch (TrialFault fault) {
            MachineSession.Output partial = fault.output();
            if (partial != null) {
                throw new TrialFault(fault.failure(), withoutMark(partial));
            }
            if (current.container().container().state().running()) {
                throw fault;
            }
            origin.guest().container().requireRunning();
            throw killedByGuest();
        }
        if (!output.stderr().contains(STARTED)) {
            throw new TrialFault(
                    FailureCause.WRONG_RESULT,
                    "the check could not start: the working folder is gone, or what runs in the container killed it");
        }
        return withoutMark(output);
    }

    private static MachineSession.Output withoutMark(MachineSession.Output output) {
        return new MachineSession.Output(
                output.exitCode(), output.stdout(), output.stderr().replaceFirst(STARTED, ""));
    }

    @Override
    public GuestProcess spawnService(List<String> arguments, Consumer<byte[]> output) throws InterruptedException {
        return orFault(this::services)
                .spawn(arguments, CommandContext.DEFAULT.with(files.variables(FOLDER)), output, output);
    }

    private ContainerGuest services() throws InterruptedException {
        if (services == null) {
            ContainerGuest started = start(Map.of());
            started.runScript(makeFolders(), CommandContext.DEFAULT, new byte[0], DockerApi.PATIENCE);
            services = started;
        }
        return services;
    }

    /** Entries of the top folder and of /etc are mounted one by one, so a command in the guest can outdate them. */
    private Checks checks() throws InterruptedException {
        long commands = origin.guest().programsStarted();
        if (checks != null && checks.guestCommands() == commands) {
            return checks;
        }
        for (int tries = 0; tries < START_TRIES; tries++) {
            try {
                checks = startChecks(commands);
                return checks;
            } catch (DockerRefusal refusal) {
                origin.guest().container().requireRunning();
            } catch (TrialFault fault) {
                if (fault.failure().cause() != FailureCause.ENVIRONMENT_LOST) {
                    throw fault;
                }
                origin.guest().container().requireRunning();
            }
        }
        // If one starts out of the guest's sight, the engine is sound.
        start(Map.of());
        throw killedByGuest();
    }

    private Checks startChecks(long guestCommands) throws InterruptedException {
        ContainerGuest container = start(
                Map.of("PidMode", "container:" + origin.guest().container().name(), "CapAdd", List.of(OWN_CAPABILITY)));
        ProgramOutput holder = ProgramOutput.until(
                " end",
                container.container(),
                List.of("/bin/sh", "-c", makeFolders() + "; echo \"holding $$ $PATH end\"; exec sleep 600"),
                DockerApi.PATIENCE);
        Matcher holding = HOLDING.matcher(holder.text());
        if (!holding.find()) {
            throw container.container().api().lost("the checks' container ran no shell: " + holder.text());
        }
        ProgramFolders programs =
                ProgramFolders.of(holding.group(2), origin.guest().workFolder());
        mountGuest(holding.group(1), programs.kept());
        return new Checks(container, programs.path(), guestCommands);
    }

    private ContainerGuest start(Map<String, Object> settings) throws InterruptedException {
        boolean first = volume == null;
        String shared = requireNonNullElseGet(volume, origin.resources()::volume);
        Map<String, Object> host = new HashMap<>(settings);
        host.put("NetworkMode", "container:" + origin.networkOwner().name());
        host.put("Binds", List.of(shared + ":" + FOLDER));
        // Raw packets would pass the filter of the guest's network.
        host.put("CapDrop", List.of("NET_RAW"));
        host.put("SecurityOpt", List.of("label=disable"));
        Launch launch = new Launch(
                ContainerService.WAIT,
                List.of(),
                "0:0",
                "/",
                origin.service().launch().variables(),
                false);
        RunningContainer container = origin.resources()
                .container(origin.image(), launch, origin.service().caps(), "", host);
        if (first) {
            new ContainerFiles(container).write(FOLDER, files.tree(), 0, 0);
            volume = shared;
        }
        origin.resources().start(container);
        return new ContainerGuest(origin.group(), container, "", "/");
    }

    private void mountGuest(String checkerProcess, List<String> programFolders) throws InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("perl", "-e", MOUNTS, System.getProperty("os.arch"), checkerProcess));
        command.addAll(programFolders);
        RunningContainer helper = origin.resources()
                .container(
                        origin.perl(),
                        new Launch(command, List.of(), null, null, Map.of(), false),
                        HELPER_CAPS,
                        "",
                        Map.of(
                                "NetworkMode",
                                "none",
                                "PidMode",
                                "container:" + origin.guest().container().name(),
                                "CapAdd",
                                List.of("SYS_ADMIN", "SYS_PTRACE", "SYS_CHROOT"),
                                "SecurityOpt",
                                List.of("label=disable", "apparmor=unconfined")));
        origin.resources().start(helper);
        int exitCode = helper.api()
                .post(helper.uri("/wait"), Map.of())
                .path("StatusCode")
                .asInt(-1);
        if (exitCode != 0) {
            throw new TrialFault(
                    exitCode == CHANGED_BY_MODEL || exitCode > 128
                            ? FailureCause.WRONG_RESULT
                            : FailureCause.SETUP_FAILED,
                    ("the container's files could not be shown to the checks. " + helper.log()).strip());
        }
    }

    private String makeFolders() {
        return "cd " + FOLDER + " && mkdir -p " + String.join(" ", files.folders()) + "; cd /";
    }

    /** The guest can kill the processes that it sees, and must not turn its failure into an error that way. */
    private static TrialFault killedByGuest() {
        return new TrialFault(FailureCause.WRONG_RESULT, "what runs in the container killed the check");
    }

    @FunctionalInterface
    private interface Start<T> {
        T run() throws InterruptedException;
    }

    private <T> T orFault(Start<T> start) throws InterruptedException {
        starting.lockInterruptibly();
        try {
            return start.run();
        } catch (DockerRefusal refusal) {
            throw origin.guest().container().blame(refusal);
        } finally {
            starting.unlock();
        }
    }
}
