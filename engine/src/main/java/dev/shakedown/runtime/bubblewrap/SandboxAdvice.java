package dev.shakedown.runtime.bubblewrap;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.JarResources;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Says how to get a working sandbox on this machine. */
final class SandboxAdvice {
    private SandboxAdvice() {}

    static String missing() {
        return System.getProperty("os.name").equals("Linux")
                ? "bubblewrap (bwrap) is not installed. Run scripts/setup, or install the package bubblewrap."
                : "bubblewrap needs Linux. Run Shakedown in a Linux virtual machine or container.";
    }

    static String forGuests() {
        return "A shell that lasts needs bubblewrap 0.4 or later that is not setuid, and nsenter and setpriv from util-linux.";
    }

    /** @param system the root of the file system */
    static String forFailure(Path system, Path program, boolean root) {
        if (Files.exists(system.resolve(".dockerenv")) || Files.exists(system.resolve("run/.containerenv"))) {
            return "In a container, run as a user other than root and allow user namespaces. Podman does by default; "
                    + "Docker needs --security-opt seccomp=unconfined --security-opt apparmor=unconfined.";
        }
        if (root) {
            return "As root, the sandbox needs CAP_SYS_ADMIN and setpriv (from util-linux). Or run as an ordinary user.";
        }
        if (setting(system, "kernel/apparmor_restrict_unprivileged_userns").equals("1")) {
            return Placeholders.fill(JarResources.text(SandboxAdvice.class, "apparmor.txt"), Map.of("bwrap", program));
        }
        if (setting(system, "kernel/unprivileged_userns_clone").equals("0")) {
            return "User namespaces are turned off. Run: sudo sysctl kernel.unprivileged_userns_clone=1";
        }
        if (setting(system, "user/max_user_namespaces").equals("0")) {
            return "User namespaces are turned off. Run: sudo sysctl user.max_user_namespaces=15000";
        }
        return "The sandbox needs bubblewrap, util-linux, and a kernel that lets this user make user namespaces.";
    }

    private static String setting(Path system, String name) {
        try (BufferedReader reader =
                Files.newBufferedReader(system.resolve("proc/sys").resolve(name))) {
            return requireNonNullElse(reader.readLine(), "");
        } catch (IOException e) {
            return "";
        }
    }
}
