package dev.shakedown.runtime.oci;

import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import io.netty.util.NetUtil;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code containers} of the configuration.
 *
 * @param addresses private IPv4 addresses and ranges that a task with a network may reach
 * @param memoryMebibytes what all containers' caps may add up to; null to go by the machine
 * @param cpus the same
 * @param diskMebibytes what each container may write
 */
public record ContainerSettings(
        Set<Allowance> allowed,
        Set<String> hostVariables,
        List<String> addresses,
        @Nullable Integer memoryMebibytes,
        @Nullable Double cpus,
        int diskMebibytes) {
    public static final ContainerSettings DEFAULT =
            new ContainerSettings(Set.of(), Set.of(), List.of(), null, null, 20 << 10);

    /** What is refused unless the user allows it. */
    public enum Allowance {
        PRIVILEGES,
        MOUNTS,
        /** An engine that cannot hold containers to their caps. */
        UNCAPPED
    }

    public static ContainerSettings read(InputNode section) {
        section.allow("allow", "host_variables", "addresses", "memory", "cpus", "disk");
        for (InputNode address : section.get("addresses").list()) {
            address.text()
                    .filter(text -> !text.matches("[\\d.]+(/([12]?\\d|3[0-2]))?")
                            || !NetUtil.isValidIpV4Address(text.split("/", 2)[0]))
                    .ifPresent(text -> address.problem("'" + Texts.abridge(text, 60)
                            + "' must be an IPv4 address, or a range such as 10.1.0.0/16"));
        }
        return new ContainerSettings(
                section.get("allow").list().stream()
                        .flatMap(item -> item.choice("allowance", Texts.byLabel(Allowance.class)).stream())
                        .collect(Collectors.toUnmodifiableSet()),
                Set.copyOf(section.get("host_variables").texts()),
                section.get("addresses").texts(),
                ContainerSizes.mebibytes(section.get("memory")).orElse(null),
                ContainerSizes.cpus(section.get("cpus")).orElse(null),
                ContainerSizes.mebibytes(section.get("disk")).orElse(DEFAULT.diskMebibytes()));
    }

    static String howToAllow(Allowance allowance) {
        return "To allow it, add " + Texts.label(allowance) + " to containers.allow in shakedown.yaml";
    }
}
