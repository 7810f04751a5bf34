package dev.shakedown.engine.person;

import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import java.util.List;
import java.util.Map;

/**
 * Plays a person in one trial, under the task's own solver. They use the session's tools while they "reply", so limits
 * on turns, tokens and working time do not bind them.
 */
public final class PersonContestant implements Contestant {
    /** The tool loop takes an empty answer only after a call. This one names no tool, so nothing runs. */
    private static final Message WORK_WAS_DONE =
            new Message(Message.Speaker.ASSISTANT, List.of(new MessagePart.ToolCall("worked", "", "")));

    private final Person person;
    private Session session = Session.NONE;

    public PersonContestant(Person person) {
        this.person = person;
    }

    @Override
    public String name() {
        return "person";
    }

    @Override
    public boolean scripted() {
        return false;
    }

    @Override
    public Map<String, Object> settings() {
        return Map.of();
    }

    @Override
    public Task adapt(Task task) {
        return task.with(task.environment(), (trial, opened) -> {
            session = opened;
            return task.solver().solve(trial, opened);
        });
    }

    @Override
    public Model play(Trial trial, CallMeter meter) {
        return request -> ModelReply.scripted(reply(request, trial));
    }

    private Message reply(ModelRequest request, Trial trial) throws InterruptedException {
        if (request.messages().contains(WORK_WAS_DONE)) {
            return Message.assistant("");
        }
        PersonTurn turn = new PersonTurn(request, session, trial);
        String answer = person.answer(turn);
        return answer.isBlank() && turn.worked() ? WORK_WAS_DONE : Message.assistant(answer);
    }
}
