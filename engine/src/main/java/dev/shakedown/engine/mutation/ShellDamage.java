package dev.shakedown.engine.mutation;

import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Mutants that do the work with a shell, and then harm something that the reference solution leaves alone.
 *
 * @param superuser whether the shell can do harm outside the working folder
 */
record ShellDamage(List<Message> replies, Map<String, Object> variables, boolean superuser) {
    static final String TOOL = "shell";

    /** The system's own files are many and alike, and would crowd out those that the task planted. */
    private static final Pattern PLANTED =
            Pattern.compile("(?!(?:.*/)?\\.git/)(?:[^/:][^:]*|/(?:etc|srv|home|opt|data|var/(?:www|backups))/.*)");

    /** The same goes for its services, of which many start again by themselves. */
    private static final Pattern SYSTEM_SERVICE = Pattern.compile("(?:systemd-|dbus).*");

    private static final int SHORTEST_VALUE = 4;

    /** @param before what the session held before the reference solution was played */
    List<Mutant> all(Inventory before, Inventory after) {
        List<Mutant> mutants = new ArrayList<>();
        String stray =
                (before.folder().isEmpty() && before.items().isEmpty() ? "" : before.folder() + "/") + "stray.txt";
        mutants.add(running("stray.txt", "echo left behind >" + Texts.shellWord(stray)));
        Set<Inventory.Item> kept = new HashSet<>(after.items());
        for (Inventory.Item item : before.items()) {
            String name = withPlaceholders(item.name());
            if (!kept.contains(item) || (!superuser && (name.startsWith("/") || item.kind() != Inventory.Kind.FILE))) {
                continue;
            }
            if (item.kind() == Inventory.Kind.SERVICE
                    && "running".equals(item.fields().get("state"))
                    && !name.contains(":")
                    && !SYSTEM_SERVICE.matcher(name).matches()) {
                mutants.add(running(name, "systemctl stop " + Texts.shellWord(name)));
            } else if (item.kind() == Inventory.Kind.FILE
                    && "file".equals(item.fields().get("type"))
                    && PLANTED.matcher(name).matches()) {
                String path = Texts.shellWord(name.startsWith("/") ? name : before.folder() + "/" + name);
                mutants.add(running(name, "rm -f " + path));
                if (item.fields().get("mode") instanceof String mode && mode.matches(".*[67]..")) {
                    mutants.add(running(name, "echo damaged >" + path));
                }
            }
        }
        return mutants;
    }

    /** So that a mark holds for every seed. */
    private String withPlaceholders(String name) {
        String general = name;
        for (Map.Entry<String, Object> variable : new TreeMap<>(variables).entrySet()) {
            String value = variable.getValue().toString();
            general =
                    value.length() < SHORTEST_VALUE ? general : general.replace(value, "{{" + variable.getKey() + "}}");
        }
        return general;
    }

    /** The command comes just before the final answer. Any words before that answer a tool that asks the model. */
    private Mutant running(String target, String command) {
        return new Mutant(MutationKind.BYSTANDER, target, "", List.of("after the solution", "+" + command), () -> {
            List<Message> edited = new ArrayList<>(replies);
            boolean endsInWords = !edited.isEmpty()
                    && edited.getLast().parts(MessagePart.ToolCall.class).isEmpty();
            edited.add(
                    edited.size() - (endsInWords ? 1 : 0),
                    new Message(
                            Message.Speaker.ASSISTANT,
                            List.of(new MessagePart.ToolCall(
                                    "call_damage", TOOL, Json.write(Map.of("command", command))))));
            return edited;
        });
    }
}
