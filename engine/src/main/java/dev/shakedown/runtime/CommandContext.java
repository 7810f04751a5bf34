package dev.shakedown.runtime;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * As whom, where and with what a command runs in a {@link Guest}.
 *
 * @param user a name or a number; null for the guest's own choice
 * @param folder an absolute path; null for the guest's working folder
 * @param variables laid over the guest's own, which hold nothing of the host's
 */
public record CommandContext(
        @Nullable String user, @Nullable String folder, Map<String, String> variables) {
    public static final CommandContext DEFAULT = new CommandContext(null, null, Map.of());

    /** As root if the guest has users, and in a folder that cannot have been removed. */
    public static CommandContext administrator(Guest guest) {
        return new CommandContext(guest.hasUsers() ? "0" : null, "/", Map.of());
    }

    public CommandContext as(@Nullable String other) {
        return new CommandContext(other, folder, variables);
    }

    public CommandContext in(@Nullable String other) {
        return new CommandContext(user, other, variables);
    }

    public CommandContext with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new CommandContext(user, folder, Map.copyOf(all));
    }
}
