package dev.shakedown.runtime.oci;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One container of a task.
 *
 * @param health null for the image's
 * @param needs the services that must come first, each with how far it must have come
 * @param hostSettings further fields of the API's {@code HostConfig}
 */
record ContainerService(
        String name,
        ImageSource image,
        ContainerCaps caps,
        Launch launch,
        @Nullable HealthCheck health,
        Map<String, Stage> needs,
        List<Mount> mounts,
        Networking networking,
        Map<String, Object> hostSettings) {
    static final String MAIN = "main";

    /** A first process that waits for ever, collects the orphans, and outlives {@code pkill sleep}. */
    static final List<String> WAIT =
            List.of("/bin/sh", "-c", "while :; do sleep 2147483647 & wait $!; [ $? != 127 ] || exit 127; done");

    enum Stage {
        STARTED,
        HEALTHY,
        COMPLETED_SUCCESSFULLY
    }

    /** Null stands for what the image says. */
    record Launch(
            @Nullable List<String> entrypoint,
            @Nullable List<String> command,
            @Nullable String user,
            @Nullable String folder,
            Map<String, String> variables,
            boolean terminal) {
        static final Launch WAITING = new Launch(WAIT, List.of(), null, null, Map.of(), false);
    }

    /** @param source a path within the task's files, the name of a volume, or a path of the host */
    record Mount(Kind kind, String source, String target, boolean readOnly) {
        enum Kind {
            TASK_FILES,
            VOLUME,
            HOST
        }
    }

    /**
     * @param mode bridge, none, host or service:NAME
     * @param names by which other services find it
     * @param internal whether none of its networks has a way out
     * @param hosts further lines for its {@code /etc/hosts}
     */
    record Networking(
            String mode,
            Set<String> networks,
            List<String> names,
            boolean internal,
            List<String> hosts,
            String hostname) {
        static final String BRIDGE = "bridge";

        Optional<String> sharedWith() {
            return mode.startsWith("service:") ? Optional.of(mode.substring("service:".length())) : Optional.empty();
        }
    }
}
