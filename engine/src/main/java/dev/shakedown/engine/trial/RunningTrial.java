package dev.shakedown.engine.trial;

import static java.util.Objects.requireNonNullElseGet;

import dev.shakedown.spi.Agent;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ServedTools;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.ToolCallLog;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.JarResources;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.locks.ReentrantLock;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A trial as its solver and environment see it. It keeps the transcript. */
final class RunningTrial implements Trial {
    static final String NO_JUDGE = "the task needs a judge; name one with 'judge' in the configuration";

    private static final String HINTS = JarResources.text(RunningTrial.class, "hints.txt");

    private final TrialAssignment assignment;
    private final Task task;
    private final TrialRules rules;
    private final @Nullable Contestant judge;
    private final TrialJournal journal;
    private final TrialEvent.Listener listener;
    private final Map<String, Object> variables = new LinkedHashMap<>();
    private final Map<ModelRole, Model> models = new EnumMap<>(ModelRole.class);
    private final List<Transcript.Entry> entries = new ArrayList<>();

    /** Held while the transcript grows, since an agent's calls overlap. */
    private final ReentrantLock recording = new ReentrantLock();

    private @Nullable Agent agent;
    private @Nullable ServedTools servedTools;
    private @Nullable ToolCallLog toolCalls;

    private final Map<String, String> attachments = new LinkedHashMap<>();
    private final Map<String, MessagePart.Image> images = new LinkedHashMap<>();

    RunningTrial(
            TrialAssignment assignment,
            TrialRules rules,
            @Nullable Contestant judge,
            TrialJournal journal,
            TrialEvent.Listener listener) {
        this.assignment = assignment;
        this.task = assignment.contestant().adapt(assignment.task());
        this.rules = rules;
        this.judge = judge;
        this.journal = journal;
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
        return rules.turnsFor(task());
    }

    @Override
    public boolean hasLastingShell() {
        return rules.lastingShell();
    }

    @Override
    public SolvingStrategy strategy() {
        return assignment.contestant().strategy();
    }

    @Override
    public Optional<Agent> agent() {
        if (agent == null) {
            agent = assignment.contestant().agent(this).orElse(null);
        }
        return Optional.ofNullable(agent);
    }

    @Override
    public ServedTools servedTools(Session session) throws InterruptedException {
        if (servedTools == null) {
            servedTools = ServedTools.connect(this, session);
        }
        return servedTools;
    }

    @Override
    public ToolCallLog toolCalls() {
        toolCalls = requireNonNullElseGet(toolCalls, ToolCallLog::new);
        return toolCalls;
    }

    /** With the calls to tools, if the solver logs them. */
    Map<String, Object> withToolCalls(Map<String, Object> observation) {
        if (toolCalls == null) {
            return observation;
        }
        Map<String, Object> all = new LinkedHashMap<>(observation);
        all.put(ToolCallLog.NAME, toolCalls.calls());
        return all;
    }

    void stopToolServers() {
        if (servedTools != null) {
            servedTools.close();
        }
    }

    @Override
    public Model model(ModelRole role) {
        Contestant contestant =
                role == ModelRole.JUDGE ? judge : assignment.contestant().inRole(role);
        if (contestant == null) {
            throw new TrialFault(FailureCause.UNSUPPORTED, NO_JUDGE);
        }
        return models.computeIfAbsent(role, unused -> {
            Model model = journal.model(contestant, this, role);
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
    public void attach(String name, MessagePart.Image image) {
        images.put(name, image);
    }

    @Override
    public Lease lease(String kind, String handle) throws InterruptedException {
        return journal.lease(kind, handle);
    }

    Transcript transcript() {
        return new Transcript(entries, attachments, images);
    }

    /** Adds to the transcript only what a request has beyond the conversation so far. */
    private final class Recorded implements Model {
        private final ModelRole role;
        private final Model model;
        private final List<Message> conversation = new ArrayList<>();

        Recorded(ModelRole role, Model model) {
            this.role = role;
            this.model = model;
        }

        @Override
        public ModelReply reply(ModelRequest request) throws InterruptedException {
            if (request.auxiliary() != null) {
                return run(request.auxiliary(), request);
            }
            if (request.relayed() != null) {
                request.messages().forEach(message -> keep(new Transcript.Entry(role, message, null)));
                ModelReply reply = model.reply(request);
                keep(new Transcript.Entry(role, reply.message(), reply));
                return reply;
            }
            List<Message> messages = request.messages();
            int known = 0;
            while (known < Math.min(conversation.size(), messages.size())
                    && conversation.get(known).equals(messages.get(known))) {
                known++;
            }
            conversation.subList(known, conversation.size()).clear();
            messages.subList(known, messages.size()).forEach(message -> add(message, null));
            ModelReply reply = model.reply(request);
            add(reply.message(), reply);
            return reply;
        }

        /** An auxiliary request leaves the conversation as it is. Vectors are kept in the journal alone. */
        private ModelReply run(AuxiliaryRequest auxiliary, ModelRequest request) throws InterruptedException {
            keep(new Transcript.Entry(role, auxiliary.message(), null, true));
            ModelReply reply = model.reply(request);
            Message shown =
                    auxiliary instanceof AuxiliaryRequest.Embed ? Message.assistant("[vectors]") : reply.message();
            keep(new Transcript.Entry(
                    role,
                    shown,
                    new ModelReply(
                            shown, reply.finish(), reply.usage(), reply.cost(), reply.latency(), reply.servedBy()),
                    true));
            return reply;
        }

        private void add(Message message, @Nullable ModelReply reply) {
            conversation.add(message);
            keep(new Transcript.Entry(role, message, reply));
        }

        private void keep(Transcript.Entry entry) {
            recording.lock();
            try {
                entries.add(entry);
                listener.on(new TrialEvent.MessageAdded(assignment.key(), entry));
            } finally {
                recording.unlock();
            }
        }
    }
}
