package dev.shakedown.engine.suite;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.input.InputNode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hashes what a task means, so that comments, the order of keys and file times do not count. */
public final class TaskFingerprinter {
    private static final int EXECUTABLE = 0100;

    private TaskFingerprinter() {}

    public static String of(@Nullable Object value) {
        return switch (value) {
            case null -> Hashes.hex("null");
            case InputNode node -> of(node.value());
            case FileTree files -> of(files.entries());
            case FileTree.Entry file -> Hashes.hex(Hashes.hex(file.content()), "" + (file.mode() & EXECUTABLE));
            case Task needed -> of(Arrays.asList(needed.problemHash(), needed.solution()));
            case Solution solution -> of(List.of(solution.files(), solution.replies()));
            case Message message -> of(message.parts());
            case MessagePart.Text text -> of(text.text());
            case MessagePart.ToolCall call -> of(List.of(call.name(), call.arguments()));
            case VariableGenerator generator -> of(List.of(generator.kind(), generator.arguments()));
            case List<?> list ->
                Hashes.hex("list", list.stream().map(TaskFingerprinter::of).collect(Collectors.joining()));
            case Map<?, ?> map ->
                Hashes.hex(
                        "map",
                        map.entrySet().stream()
                                .map(entry -> of(entry.getKey()) + of(entry.getValue()))
                                .sorted()
                                .collect(Collectors.joining()));
            default -> Hashes.hex(value instanceof String ? "text" : "scalar", value.toString());
        };
    }
}
