package dev.shakedown.runtime.session;

import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A program that a task keeps running out of the contestant's reach. Its scripts may hold placeholders.
 *
 * @param ready a script that succeeds once the contestant may begin; may be empty
 */
public record TaskService(String name, String script, String ready) {
    private static final int MOST = 20;

    /** @param ownKeys further keys of a service, which the environment reads itself */
    public static List<TaskService> readAll(InputNode services, String... ownKeys) {
        List<TaskService> all = new ArrayList<>();
        services.entries().forEach((name, node) -> {
            InputNode script = node;
            String ready = "";
            if (node.isMapping()) {
                node.allow(Stream.concat(Stream.of("run", "ready"), Stream.of(ownKeys))
                        .toArray(String[]::new));
                script = node.get("run");
                ready = node.get("ready").text().orElse("");
            }
            Optional<String> text = script.required().text();
            if (text.filter(String::isBlank).isPresent()) {
                script.problem("the service '" + name + "' has nothing to run");
            }
            all.add(new TaskService(name, text.orElse(""), ready));
        });
        if (all.size() > MOST) {
            services.problem("a task can have at most " + MOST + " services");
        }
        return List.copyOf(all);
    }
}
