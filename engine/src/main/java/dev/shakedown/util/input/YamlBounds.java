package dev.shakedown.util.input;

import dev.shakedown.util.Texts;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.LoadSettingsBuilder;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** The limits on a YAML file. As a parser it keeps to them while the file is read, before all of it is in memory. */
final class YamlBounds implements Parser {
    private static final int MOST_CHARACTERS = 3_000_000;
    private static final int DEEPEST = 64;
    private static final int MOST_VALUES = 200_000;
    private static final int MOST_ALIASES = 50;
    private static final int MOST_EXPANDED = 16_000_000;

    /** The reader copies all of an unfinished value each time that it fills its buffer. */
    private static final int MOST_FILLS = 16;

    private final Parser parser;
    private int depth;
    private int events;

    /** Its message follows the file's name. */
    static final class LimitExceeded extends RuntimeException {
        LimitExceeded(String message) {
            super(message, null, false, false);
        }
    }

    private YamlBounds(Parser parser) {
        this.parser = parser;
    }

    /** The documents of a text, each read when it is asked for. */
    static Composer compose(String text, LoadSettingsBuilder builder) {
        if (text.length() > MOST_CHARACTERS) {
            throw new LimitExceeded("is longer than " + Texts.count(MOST_CHARACTERS, "character"));
        }
        LoadSettings settings = builder.setMaxAliasesForCollections(MOST_ALIASES)
                .setBufferSize(Math.max(1_024, text.length() / MOST_FILLS))
                .build();
        return new Composer(settings, new YamlBounds(new ParserImpl(settings, new StreamReader(settings, text))));
    }

    /** For what has been met so far, with aliases expanded. */
    static void check(int depth, int values, long characters) {
        if (depth > DEEPEST) {
            throw new LimitExceeded("is nested more than " + DEEPEST + " deep");
        }
        if (values > MOST_VALUES) {
            throw new LimitExceeded(
                    "has more than " + Texts.count(MOST_VALUES, "key") + " and values, with its aliases expanded");
        }
        if (characters > MOST_EXPANDED) {
            throw new LimitExceeded(
                    "has more than " + Texts.count(MOST_EXPANDED, "character") + ", with its aliases expanded");
        }
    }

    @Override
    public Event next() {
        Event event = parser.next();
        events += event instanceof NodeEvent ? 1 : 0;
        check(event instanceof NodeEvent ? depth : 0, events, 0);
        depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
        return event;
    }

    @Override
    public boolean hasNext() {
        return parser.hasNext();
    }

    @Override
    public boolean checkEvent(Event.ID id) {
        return parser.checkEvent(id);
    }

    @Override
    public Event peekEvent() {
        return parser.peekEvent();
    }
}
