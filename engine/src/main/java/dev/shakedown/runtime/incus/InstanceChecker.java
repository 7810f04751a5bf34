package dev.shakedown.runtime.incus;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * A second container, which the model cannot reach, started in the user and network namespaces of one of its instances.
 * Each check gets mounts that show the instance's files with this container's programs; {@code check-mounts.pl} makes them.
 *
 * <p>Root in an instance can enter every process that it sees. So the checker shares the instance's processes, which
 * lets checks signal them, only if it holds no secret.
 */
public final class InstanceChecker implements Checker {
    private static final Logger LOG = LoggerFactory.getLogger(InstanceChecker.class);
    private static final String MOUNTS = JarResources.text(Checker.class, "mount-functions.pl")
            + JarResources.text(InstanceChecker.class, "check-mounts.pl");
    private static final String FOLDER = "/.checker";
    private static final String READY = "checker: ready\n";
    private static final int CHANGED_BY_MODEL = 97;
    private static final int CANNOT_RUN_HERE = 127;

    /** For the checker's own files, since set-up may have filled the instance's disk. */
    private static final IncusLimits OWN_ROOM = new IncusLimits(0, 0, 0, 512 << 20);

    /** AppArmor gives each container a profile of its own, which otherwise ends at that container's processes. */
    private static final String APPARMOR = "ptrace,\nsignal,\nunix,\nmount,";

    private final InstanceGuest checked;
    private final InstanceGuest own;
    private final CheckerFiles files;

    /** Programs in /usr/local that are newer than this were made by the task, and may be the model's to repair. */
    private final long createdSecond;

    private long joinedProcess;
    private boolean filesWritten;

    private InstanceChecker(InstanceGuest checked, CheckerFiles files, long createdSecond) {
        this.checked = checked;
        this.files = files;
        this.createdSecond = createdSecond;
        own = new InstanceGuest(
                checked.lease(),
                checked.lease().project().checkers().instance(checked.instance().name()),
                "/");
    }

    /** With the programs that the instance has now. */
    static InstanceChecker copyOf(InstanceGuest checked, CheckerFiles files) throws InterruptedException {
        IncusInstance instance = checked.instance();
        return create(
                checked,
                files,
                Map.of(
                        "type",
                        "copy",
                        "source",
                        instance.name(),
                        "project",
                        instance.api().project(),
                        "instance_only",
                        true,
                        "allow_inconsistent",
                        true));
    }

    /** With the programs of the instance's image, for an instance that the model has made. */
    public static InstanceChecker fromImage(InstanceGuest checked, CheckerFiles files) throws InterruptedException {
        String image = checked.orModelsFault("cannot run a command", () -> describe(checked))
                .at("/config/volatile.base_image")
                .asString("");
        return create(checked, files, Map.of("type", "image", "fingerprint", image));
    }

    private static InstanceChecker create(InstanceGuest checked, CheckerFiles files, Map<String, Object> source)
            throws InterruptedException {
        return orEnvironmentsFault(checked, () -> {
            JsonNode original = describe(checked);
            ProjectLease lease = checked.lease();
            IncusProject project = lease.project().checkers();
            project.createForCheckers();
            Map<String, Object> devices = new HashMap<>();
            // A copy gets each device of its original that is not named.
            original.path("devices").propertyNames().forEach(name -> devices.put(name, Map.of("type", "none")));
            devices.put(
                    "root",
                    IncusLimits.of(original)
                            .plus(OWN_ROOM)
                            .rootDisk(lease.server().storage().pool()));
            String member = original.path("location").asString("none");
            project.api()
                    .post(
                            member.isEmpty() || member.equals("none")
                                    ? "/instances"
                                    : "/instances?target=" + IncusApi.escape(member),
                            Map.of(
                                    "name", checked.instance().name(),
                                    "source", source,
                                    "profiles", List.of(),
                                    "devices", devices,
                                    "config",
                                            Map.of(lease.server().guestApiKey(), "false", "boot.autostart", "false")));
            return new InstanceChecker(
                    checked,
                    files,
                    OffsetDateTime.parse(original.path("created_at").asString()).toEpochSecond());
        });
    }

    @Override
    public MachineSession.Output check(String script, byte[] input, Duration limit) throws InterruptedException {
        join();
        Map<String, String> variables =
                new HashMap<>(files.variables(files.secret() ? FOLDER : "/dev" + FOLDER + FOLDER));
        variables.put("COMMAND_TEXT", script);
        List<String> command = List.of(
                "perl", "-e", MOUNTS, files.secret() ? "secret" : "open", checked.workFolder(), "" + createdSecond);
        MachineSession.Output output;
        try {
            output = own.run(command, CommandContext.DEFAULT.with(variables), input, limit);
        } catch (TrialFault fault) {
            MachineSession.Output partial = fault.output();
            throw partial == null ? fault : new TrialFault(fault.failure(), withoutReadyLine(partial));
        }
        if (output.stderr().contains(READY)) {
            return withoutReadyLine(output);
        }
        String name = checked.instance().name();
        String reason = output.stderr().strip();
        if (output.exitCode() == CHANGED_BY_MODEL || output.exitCode() > 128) {
            throw new TrialFault(FailureCause.WRONG_RESULT, (name + " cannot be checked. " + reason).strip());
        }
        if (output.exitCode() == CANNOT_RUN_HERE && !files.secret()) {
            LOG.warn("checks of {} run on programs that the model may have replaced: {}", name, reason);
            return checked.runScript(script, CommandContext.DEFAULT, input, limit);
        }
        throw new TrialFault(FailureCause.SETUP_FAILED, "the checker of " + name + " does not work: " + reason);
    }

    @Override
    public GuestProcess spawnService(List<String> arguments, Consumer<byte[]> output) throws InterruptedException {
        join();
        return own.spawn(arguments, CommandContext.DEFAULT.with(files.variables(FOLDER)), output, output);
    }

    /** Whether the instance is running, and has been started since the checker last joined it. */
    public synchronized boolean mustJoinAgain() throws InterruptedException {
        long process = checked.instance().api().find(checked.instance().path()).isEmpty()
                ? 0
                : checked.instance().process();
        return process != 0 && process != joinedProcess;
    }

    /** An instance gets new namespaces with each start. Joining those ends the checker's services. */
    private synchronized void join() throws InterruptedException {
        long process = runningProcess();
        if (process == joinedProcess) {
            return;
        }
        orEnvironmentsFault(checked, () -> {
            IncusInstance instance = own.instance();
            if (joinedProcess != 0) {
                instance.kill();
            }
            // With the same limits, since programs such as free and nproc report their own container's.
            Map<String, String> config =
                    new HashMap<>(IncusLimits.of(describe(checked)).config());
            config.put("raw.lxc", rawSettings(process));
            config.put("raw.apparmor", APPARMOR);
            instance.configure(config, Optional.empty());
            try {
                instance.start();
            } catch (IncusRefusal refusal) {
                requireSameProcess(process);
                throw refusal;
            }
            requireSameProcess(process);
            if (!filesWritten) {
                instance.files().write(FOLDER, files.tree());
                for (String folder : files.folders()) {
                    instance.files().makeFolder(FOLDER + "/" + folder);
                }
            }
            return true;
        });
        filesWritten = true;
        joinedProcess = process;
    }

    /** Otherwise the number may have gone to another process of the host, in whose namespaces nothing may run. */
    private void requireSameProcess(long process) throws InterruptedException {
        if (checked.instance().process() != process) {
            own.instance().kill();
            throw new TrialFault(
                    FailureCause.WRONG_RESULT, checked.instance().name() + " stopped while it was being checked");
        }
    }

    private long runningProcess() throws InterruptedException {
        return checked.orModelsFault("cannot run a command", () -> {
            long process = checked.instance().process();
            if (process == 0) {
                throw new IncusRefusal(0, "it is not running");
            }
            return process;
        });
    }

    private String rawSettings(long process) {
        StringJoiner lines = new StringJoiner("\n");
        lines.add("lxc.init.cmd = /bin/sleep " + Integer.MAX_VALUE);
        lines.add("lxc.mount.entry = /proc/" + process + " .checked none bind,create=dir 0 0");
        for (String namespace :
                files.secret() ? List.of("user", "net", "uts") : List.of("user", "net", "uts", "ipc", "pid")) {
            lines.add("lxc.namespace.share." + namespace + " = " + process);
        }
        return lines.toString();
    }

    private static JsonNode describe(InstanceGuest guest) throws InterruptedException {
        return guest.instance().api().get(guest.instance().path());
    }

    private static MachineSession.Output withoutReadyLine(MachineSession.Output output) {
        return new MachineSession.Output(
                output.exitCode(), output.stdout(), output.stderr().replaceFirst(READY, ""));
    }

    private static <T> T orEnvironmentsFault(InstanceGuest checked, ProjectLease.Work<T> work)
            throws InterruptedException {
        return checked.lease()
                .attempt(
                        work,
                        reason -> new TrialFault(
                                FailureCause.SETUP_FAILED,
                                "the checker of " + checked.instance().name() + " could not be started: " + reason));
    }
}
