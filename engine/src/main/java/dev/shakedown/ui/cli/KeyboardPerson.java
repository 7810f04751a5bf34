package dev.shakedown.ui.cli;

import dev.shakedown.engine.person.Person;
import dev.shakedown.engine.person.PersonTurn;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The person of a try, at a terminal.
 *
 * @param plain whether commands are taken line by line even where the guest could have a terminal
 */
record KeyboardPerson(Terminal terminal, Keyboard keyboard, boolean plain) implements Person {
    @Override
    public String answer(PersonTurn turn) throws InterruptedException {
        TryReply.question(ExitCode.OK, turn, "").print(terminal);
        if (turn.hasTools()) {
            Optional<TerminalSession> session = plain ? Optional.empty() : turn.shellOf(TerminalSession.class);
            Optional<TerminalRelay> relay =
                    session.isEmpty() ? Optional.empty() : TerminalRelay.to(session.get(), terminal);
            if (relay.isPresent()) {
                turn.markWorked();
                workInTerminal(relay.get());
            } else {
                workByLines(turn);
            }
        }
        return readAnswer(turn.hasTools());
    }

    private void workInTerminal(TerminalRelay relay) throws InterruptedException {
        terminal.say("\nThis is a shell in the task's environment. Type exit when you are done.");
        while (true) {
            try {
                relay.run(keyboard);
                return;
            } catch (TrialFault fault) {
                if (fault.output() == null) {
                    throw fault;
                }
                terminal.say("\nStopped: " + fault.failure().reason() + ". Here is a new shell.");
            }
        }
    }

    private void workByLines(PersonTurn turn) throws InterruptedException {
        terminal.say("""

                Each line is a command, which gets no input. :TOOL {"ARGUMENT": "VALUE"} calls another tool.
                Type exit when you are done. Ctrl-C abandons the try.""");
        for (String line = prompt(); !line.equals("exit"); line = prompt()) {
            if (!line.isEmpty()) {
                TryReply reply = line.matches(":\\w.*")
                        ? TryReply.ofCall(turn, line.substring(1))
                        : TryReply.ofCommand(turn, line);
                if (reply.print(terminal) != 0 && reply.message().isEmpty()) {
                    terminal.say("[exit code " + reply.exitCode() + "]");
                }
            }
        }
    }

    private String prompt() throws InterruptedException {
        PrintWriter screen = terminal.invocation().err();
        screen.print("$ ");
        screen.flush();
        return keyboard.line().orElse("exit").strip();
    }

    private String readAnswer(boolean optional) throws InterruptedException {
        terminal.say("\nType your answer and then Ctrl-D, or @FILE to hand in a file."
                + (optional ? " Enter alone gives none." : "") + " Ctrl-C abandons the try.");
        Optional<String> line = keyboard.line();
        while (line.isPresent() && line.get().startsWith("@")) {
            try {
                return TryCommand.readAnswer(
                        terminal, Path.of(line.get().substring(1).strip()));
            } catch (UserError e) {
                terminal.say(e.getMessage() + "\nGive the answer again.");
                line = keyboard.line();
            }
        }
        StringJoiner answer = new StringJoiner("\n");
        for (; line.isPresent(); line = keyboard.line()) {
            if (optional && answer.length() == 0 && line.get().isBlank()) {
                break;
            }
            answer.add(line.get());
        }
        return answer.toString();
    }
}
