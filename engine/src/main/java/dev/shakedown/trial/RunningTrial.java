package dev.shakedown.trial;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Errand;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Message;
import dev.shakedown.core.Model;
import dev.shakedown.core.Part;
import dev.shakedown.core.Placeholders;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import dev.shakedown.core.Role;
import dev.shakedown.core.Strategy;
import dev.shakedown.core.Task;
import dev.shakedown.core.Trial;
import dev.shakedown.support.Hashes;
import dev.shakedown.support.Resources;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A trial as its solver and environment see it. It keeps the transcript. */
final class RunningTrial implements Trial {
    static final String NO_JUDGE = "the task needs a judge; name one with 'judge' in the configuration";

    private static final String HINTS = Resources.text(RunningTrial.class, "hints.txt");

    private final Assignment assignment;
    private final Task task;
    private final Rules rules;
    private final @Nullable Contestant judge;
    private final Books books;
    private final TrialEvent.Listener listener;
    private final Map<String, Object> variables = new LinkedHashMap<>();
    private final Map<Role, Model> models = new EnumMap<>(Role.class);
    private final List<Transcript.Entry> entries = new ArrayList<>();
    private final Map<String, String> attachments = new LinkedHashMap<>();
    private final Map<String, Part.Image> images = new LinkedHashMap<>();

    RunningTrial(
            Assignment assignment, Rules rules, @Nullable Contestant judge, Books books, TrialEvent.Listener listener) {
        this.assignment = assignment;
        this.task = assignment.contestant().meet(assignment.task());
        this.rules = rules;
        this.judge = judge;
        this.books = books;
        this.listener = listener;
        for (Task link = task; link != null; link = link.needs()) {
            link.variables()
                    .forEach((name, variable) -> variables.computeIfAbsent(
                            name, unused -> variable.draw(random("variable " + variable.source(name)))));
        }
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public int repeat() {
        return assignment.key().repeat();
    }

    @Override
    public long seniority() {
        return assignment.seniority();
    }

    /** Repeats take the wordings in turn, from a seeded start, so that a few repeats meet them all. */
    @Override
    public String wording() {
        List<String> wordings = task().wordings();
        if (wordings.size() == 1) {
            return wordings.getFirst();
        }
        int start = ByteBuffer.wrap(Hashes.of(Long.toString(rules.seed()), task().id(), "wording"))
                .getInt();
        return wordings.get(Math.floorMod((long) start + repeat(), wordings.size()));
    }

    @Override
    public String prompt() {
        String prompt = wording();
        if (rules.hints() && !task().hints().isEmpty()) {
            prompt = prompt.stripTrailing() + "\n\n" + HINTS + "\n- " + String.join("\n- ", task().hints());
        }
        return Placeholders.fill(prompt, variables);
    }

    @Override
    public Map<String, Object> variables() {
        return Collections.unmodifiableMap(variables);
    }

    /** {@link Random} is the one generator whose sequence every JDK must keep, which a resumed sweep relies on. */
    @Override
    public RandomGenerator random(String purpose) {
        byte[] hash = Hashes.of(Long.toString(rules.seed()), task().id(), Integer.toString(repeat()), purpose);
        return new Random(ByteBuffer.wrap(hash).getLong());
    }

    @Override
    public int maxIterations() {
        return rules.maxIterations();
    }

    @Override
    public Strategy strategy() {
        return assignment.contestant().strategy();
    }

    @Override
    public Model model(Role role) {
        Contestant contestant =
                role == Role.JUDGE ? judge : assignment.contestant().inRole(role);
        if (contestant == null) {
            throw new Fault(Cause.UNSUPPORTED, NO_JUDGE);
        }
        return models.computeIfAbsent(role, unused -> {
            Model model = books.model(contestant, this, role);
            return model.replyingThrough(new Recorded(role, model));
        });
    }

    @Override
    public Optional<Integer> judgeContextWindow() {
        return Optional.ofNullable(judge).flatMap(Contestant::contextWindow);
    }

    @Override
    public void attach(String name, String text) {
        attachments.put(name, text);
        listener.on(new TrialEvent.Attached(assignment.key(), name, text));
    }

    @Override
    public void attach(String name, Part.Image image) {
        images.put(name, image);
    }

    @Override
    public Lease lease(String kind, String handle) throws InterruptedException {
        return books.lease(kind, handle);
    }

    Transcript transcript() {
        return new Transcript(entries, attachments, images);
    }

    /** Adds to the transcript only what a request has beyond the conversation so far. */
    private final class Recorded implements Model {
        private final Role role;
        private final Model model;
        private final List<Message> conversation = new ArrayList<>();

        Recorded(Role role, Model model) {
            this.role = role;
            this.model = model;
        }

        @Override
        public Reply reply(Request request) throws InterruptedException {
            if (request.errand() != null) {
                return run(request.errand(), request);
            }
            List<Message> messages = request.messages();
            int known = 0;
            while (known < Math.min(conversation.size(), messages.size())
                    && conversation.get(known).equals(messages.get(known))) {
                known++;
            }
            conversation.subList(known, conversation.size()).clear();
            messages.subList(known, messages.size()).forEach(message -> add(message, null));
            Reply reply = model.reply(request);
            add(reply.message(), reply);
            return reply;
        }

        /** An errand leaves the conversation as it is. Vectors are kept in the journal alone. */
        private Reply run(Errand errand, Request request) throws InterruptedException {
            keep(new Transcript.Entry(role, errand.message(), null, true));
            Reply reply = model.reply(request);
            Message shown = errand instanceof Errand.Embed ? Message.assistant("[vectors]") : reply.message();
            keep(new Transcript.Entry(
                    role,
                    shown,
                    new Reply(shown, reply.finish(), reply.usage(), reply.cost(), reply.latency(), reply.servedBy()),
                    true));
            return reply;
        }

        private void add(Message message, @Nullable Reply reply) {
            conversation.add(message);
            keep(new Transcript.Entry(role, message, reply));
        }

        private void keep(Transcript.Entry entry) {
            entries.add(entry);
            listener.on(new TrialEvent.Spoke(assignment.key(), entry));
        }
    }
}
