package dev.shakedown.runtime.oci;

import java.util.List;

/**
 * A request, with its Compose file read.
 *
 * @param services each after those that it needs
 * @param problems mistakes in the task, each with its place
 * @param obstacles what the task asks for, and is refused or cannot be done
 */
record ContainerPlan(
        ContainerRequest request, List<ContainerService> services, List<String> problems, List<String> obstacles) {
    /** Whether any service gets more than its own loopback. */
    boolean isNetworked() {
        return request.network() || bridged().size() > 1;
    }

    List<ContainerService> bridged() {
        return services.stream()
                .filter(service -> service.networking().mode().equals(ContainerService.Networking.BRIDGE))
                .toList();
    }

    /** Whether a copy will not do for this folder of the task: it has no files, or services share it and write to it. */
    boolean needsVolume(String source) {
        List<ContainerService.Mount> mounts = services.stream()
                .flatMap(service -> service.mounts().stream())
                .filter(mount -> mount.kind() == ContainerService.Mount.Kind.TASK_FILES
                        && mount.source().equals(source))
                .toList();
        boolean shared = mounts.size() > 1 && !mounts.stream().allMatch(ContainerService.Mount::readOnly);
        return request.files().get(source).isEmpty()
                && (shared || ComposeValues.below(request.files(), source).isEmpty());
    }
}
