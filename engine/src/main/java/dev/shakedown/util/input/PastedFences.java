package dev.shakedown.util.input;

/** The Markdown fence that comes along when a file is copied from a chat or a web page. */
public final class PastedFences {
    public static final String ADVICE = "remove the ``` lines around it";
    public static final String PROBLEM = "is in a Markdown fence; " + ADVICE;

    private PastedFences() {}

    /** Ask only where the format has no use for such a line, since a quoted value may hold one. */
    public static boolean startsWithOne(String text) {
        return text.stripLeading().startsWith("```");
    }
}
