package dev.shakedown.engine.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The options of a multiple-choice question, and which of them a reply settles on.
 *
 * @param texts from A on; empty if they are not known
 */
public record LetteredOptions(List<String> texts) {
    public static final int MOST = 26;

    private static final Pattern LABEL = Pattern.compile("\\(([A-Za-z])\\)|([A-Za-z])[).]?");
    private static final Pattern LISTED = Pattern.compile("(?m)^[ *-]{0,6}\\(?([A-Za-z])[).:] +(.*)$");

    /** The article and the pronoun are letters only where no ordinary word follows. */
    private static final String CAPITAL =
            "(?<![\\w'°.^/-])(?:[B-HJ-Z]|[AI](?! (?!is\\b|or\\b|and\\b|because|since|seems)"
                    + "[a-z\\d]))(?![\\w'+#^]|[.-]\\w| ?=)";

    private static final String OPTION =
            "(?:(?i:option|choice|letter) \\(?[A-Z]\\b\\)?|(?<!\\w)[(\\[][A-Za-z][)\\]]|" + CAPITAL + "\\)?)";
    private static final Pattern MENTION = Pattern.compile(OPTION);

    /** Amid working, a bare capital is more often a variable or a unit than an option. */
    private static final Pattern CLEAR_MENTION =
            Pattern.compile("(?i:option|choice|letter) \\(?[A-Z]\\b|(?<!\\w)\\([A-Z]\\)" + "|(?<=^|[a-z,:] |[:—])"
                    + CAPITAL + "(?=[.,!)]| or | and | because| [-—(]|$)");

    private static final String SEVERAL =
            "(" + OPTION + "(?:(?:,? or |,? and |, | ?/ ?| & )" + OPTION + "(?! (?:is|are|was|would)\\b)){0,9})";
    private static final Pattern OPENING =
            Pattern.compile("[\\s$\"'{<#>:-]{0,8}(?:" + SEVERAL + "|([a-z])(?:\\)|\\W*\\z))");
    private static final Pattern LABELLED_OPENING = Pattern.compile(
            "[\\s$\"'#>]{0,8}(" + OPTION + "|[a-z](?=\\)|\\W*\\z))(?:(?<=[)\\]])|[.:,$\"\\n]| [-—(]| because|\\z)");
    private static final Pattern DECISION = Pattern.compile(
            "(?i:\\b(?:pick|choose|select|go with|going with|say|think|it is|it's|corresponds to|matches)):? " + SEVERAL
                    + "|(" + OPTION + ") (?i:is (?:the )?(?:correct|right|best|answer))");
    private static final Pattern TICKED = Pattern.compile("[✅✓✔]|(?i)(?:[-—:] |\\()correct[.)!]?$");
    private static final Pattern SENTENCES = Pattern.compile("\\n+|(?<=[.!?])(?<!\\b[A-Z]\\.) ");

    /** Those that a prompt lists itself, one on a line. */
    public static LetteredOptions listedIn(String prompt) {
        List<String> texts = new ArrayList<>();
        LISTED.matcher(prompt).results().forEach(line -> {
            int position = Character.toUpperCase(line.group(1).charAt(0)) - 'A';
            if (position == 0) {
                texts.clear();
            }
            if (position == texts.size()) {
                texts.add(line.group(2).strip());
            }
        });
        return new LetteredOptions(texts.size() > 1 ? List.copyOf(texts) : List.of());
    }

    /** The capital that {@code B}, {@code (b)} or {@code B)} stands for. */
    static Optional<String> label(String text) {
        return LABEL.matcher(text).matches() ? Optional.of(letterIn(text)) : Optional.empty();
    }

    /** The letter of the option that is named by its letter, or else by its text. */
    public Optional<String> named(String name) {
        return label(name)
                .filter(this::isOption)
                .or(() -> texts.contains(name) ? Optional.of(letter(texts.indexOf(name))) : withText(name));
    }

    /** As the model is shown them. */
    public String listing() {
        return IntStream.range(0, texts.size())
                .mapToObj(position -> letter(position) + ". " + texts.get(position))
                .collect(Collectors.joining("\n"));
    }

    /** A letter, or several with commas between them if the reply does not keep to one. */
    Optional<String> finalValue(FinalAnswer answer) {
        return answer.finalValue(
                marked -> atMark(ReplyMarkup.remove(marked)), reply -> inReply(ReplyMarkup.remove(reply)));
    }

    private Optional<String> atMark(String text) {
        Matcher opening = OPENING.matcher(text);
        Optional<String> leading = !opening.lookingAt()
                ? Optional.empty()
                : opening.group(1) == null ? label(opening.group(2)).filter(this::isOption) : letters(opening.group(1));
        Optional<String> spelt = label(bare(text)).isPresent() ? Optional.empty() : withText(text);
        return spelt.or(() -> leading).or(() -> mentioned(text)).or(() -> described(text));
    }

    private Optional<String> inReply(String reply) {
        // A reply that goes through the options has not chosen one by listing it.
        boolean listsOptions = LISTED.matcher(reply).results().limit(2).count() > 1;
        String lastLine = reply.substring(reply.lastIndexOf('\n') + 1);
        Matcher opening = LABELLED_OPENING.matcher(reply);
        boolean opens = opening.lookingAt()
                && !PlainDenial.covers(reply, opening.start(1), opening.end(1))
                && !opensWithList(reply);
        List<String> sentences = SENTENCES
                .splitAsStream(listsOptions ? LISTED.matcher(reply).replaceAll("") : reply)
                .toList()
                .reversed();
        return label(bare(lastLine))
                .filter(this::isOption)
                .or(() -> withText(reply))
                .or(() -> decided(reply))
                .or(() -> ticked(reply))
                .or(() -> opens ? Optional.of(letterIn(opening.group(1))).filter(this::isOption) : Optional.empty())
                .or(() -> sentences.stream()
                        .limit(2)
                        .flatMap(sentence -> mentioned(sentence).or(() -> described(sentence)).stream())
                        .findFirst());
    }

    /** A first line that a list of the options repeats further down is a choice, and no part of that list. */
    private static boolean opensWithList(String reply) {
        List<String> labels =
                LISTED.matcher(reply).results().map(line -> line.group(1)).toList();
        return labels.size() > 1
                && LISTED.matcher(reply).lookingAt()
                && labels.getFirst().equalsIgnoreCase("A")
                && labels.lastIndexOf(labels.getFirst()) == 0;
    }

    /** Those that the reply ticks, or calls correct, as it lists the options. */
    private Optional<String> ticked(String reply) {
        return joined(LISTED.matcher(reply)
                .results()
                .filter(line -> TICKED.matcher(line.group(2)).find())
                .map(line -> letterIn(line.group(1)))
                .filter(this::isOption)
                .toList());
    }

    private Optional<String> decided(String reply) {
        return DECISION.matcher(reply).results().toList().reversed().stream()
                .filter(found -> !PlainDenial.covers(reply, found.start(), found.end()))
                .flatMap(found -> letters(found.group(found.group(1) == null ? 2 : 1)).stream())
                .findFirst();
    }

    private Optional<String> mentioned(String sentence) {
        return letters(texts.isEmpty() ? MENTION : CLEAR_MENTION, sentence);
    }

    private Optional<String> letters(String text) {
        return letters(MENTION, text);
    }

    private Optional<String> letters(Pattern mention, String text) {
        return joined(mention.matcher(text)
                .results()
                .filter(found -> !PlainDenial.covers(text, found.start(), found.end()))
                .map(MatchResult::group)
                .map(LetteredOptions::letterIn)
                .filter(this::isOption)
                .toList());
    }

    /** The options whose words the text holds, apart from those that are only part of another. */
    private Optional<String> described(String text) {
        List<String> held = texts.stream()
                .filter(option -> WholeWords.asserts(text, bare(ReplyMarkup.remove(option)), true))
                .toList();
        return joined(held.stream()
                .filter(option -> held.stream()
                        .noneMatch(
                                other -> other.length() > option.length() && WholeWords.contains(other, option, true)))
                .map(option -> letter(texts.indexOf(option)))
                .toList());
    }

    private Optional<String> withText(String text) {
        String wanted = bare(ReplyMarkup.remove(text));
        return IntStream.range(0, texts.size())
                .filter(position ->
                        bare(ReplyMarkup.remove(texts.get(position))).equalsIgnoreCase(wanted))
                .mapToObj(LetteredOptions::letter)
                .findFirst();
    }

    private boolean isOption(String letter) {
        return texts.isEmpty() || letter.charAt(0) - 'A' < texts.size();
    }

    private static Optional<String> joined(List<String> letters) {
        return letters.stream().distinct().reduce((one, other) -> one + ", " + other);
    }

    private static String bare(String text) {
        String plain = WholeWords.plain(text.replace("$", ""));
        return plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain;
    }

    private static String letterIn(String mention) {
        String letters = mention.replaceAll("[^A-Za-z]", "");
        return letters.substring(letters.length() - 1).toUpperCase(Locale.ROOT);
    }

    public static String letter(int position) {
        return Character.toString('A' + position);
    }
}
