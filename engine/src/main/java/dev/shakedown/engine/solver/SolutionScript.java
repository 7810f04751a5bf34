package dev.shakedown.engine.solver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Turns a {@code solve.sh} into the replies of a model that runs it with the shell tool, so that it is graded, stored
 * and replayed as any model's work is.
 */
public final class SolutionScript {
    public static final String NAME = "solve.sh";

    private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(76, new byte[] {'\n'});

    private SolutionScript() {}

    /**
     * One call that unpacks the files into a temporary folder, and runs the script in the current one.
     *
     * @param files the script and what lies beside it; their placeholders are filled with the reply's
     * @param variables the names that the script gets as {@code $VAR_name}
     */
    public static List<Message> replies(FileTree files, Collection<String> variables) {
        String arguments = Json.write(Map.of("command", command(files, variables)));
        return List.of(
                new Message(
                        Message.Speaker.ASSISTANT, List.of(new MessagePart.ToolCall("call_1_1", "shell", arguments))),
                Message.assistant("Done."));
    }

    /** The command of the call in {@link #replies}. */
    public static String command(FileTree files, Collection<String> variables) {
        StringBuilder command = new StringBuilder("(\nsolution=$(mktemp -d) || exit\n");
        files.entries().forEach((path, file) -> command.append(unpack(path, file)));
        variables.stream()
                .sorted()
                .forEach(name -> command.append("export VAR_" + name + "=" + quoted("{{" + name + "}}") + "\n"));
        String script = "\"$solution\"/" + NAME;
        command.append(
                files.get(NAME).orElseThrow().text().startsWith("#!")
                        ? "chmod +x " + script + " && " + script
                        : "\"$(command -v bash || echo sh)\" " + script);
        return command + "\n)";
    }

    private static String unpack(String path, FileTree.Entry file) {
        String target = "\"$solution\"/" + Texts.shellWord(path);
        String text = file.text();
        String write;
        if (text.indexOf('\0') >= 0 || !Arrays.equals(text.getBytes(UTF_8), file.content())) {
            write = "base64 -d >" + target + " " + hereDocument(BASE64.encodeToString(file.content()) + "\n");
        } else if (text.endsWith("\n")) {
            write = "cat >" + target + " " + hereDocument(text);
        } else {
            write = "printf %s " + quoted(text) + " >" + target + "\n";
        }
        int slash = path.lastIndexOf('/');
        return (slash < 0 ? "" : "mkdir -p \"$solution\"/" + Texts.shellWord(path.substring(0, slash)) + "\n")
                + write
                + ((file.mode() & 0100) == 0 ? "" : "chmod +x " + target + "\n");
    }

    /** A shell word that stays whole whatever is later filled into its placeholders, as one in quotes would not. */
    private static String quoted(String text) {
        return "\"$(cat " + hereDocument(text + "\n") + ")\"";
    }

    private static String hereDocument(String lines) {
        String end = "END_" + Hashes.hex(lines).substring(0, 12);
        return "<<'" + end + "'\n" + lines + end + "\n";
    }
}
