package dev.shakedown.engine.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class RegexesTest {
    @ParameterizedTest
    @ValueSource(strings = {"[\\x{80}-\\x{10FFFF}]", "[a-\uFFFF]", "\u1C80", "\\x{1c88}", "\\Q\u1C84\\E"})
    @Quickly
    void whatTheLibraryWouldFoldForEverIsRefused(String regex) {
        assertThat(Regexes.problem(regex)).isEmpty();
        assertThat(Regexes.problem("(?i)" + regex)).contains(CaseFolding.PROBLEM);
        assertThatThrownBy(() -> Regexes.find(regex, "a", true))
                .isInstanceOf(TrialFault.class)
                .hasMessageContaining("U+1C80");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\p{L}", "[^\\x00-\\x7F]", "[а-я]", "id-名前|я", "[я一-龥]"})
    @Quickly
    void otherScriptsAreFolded(String regex) {
        assertThat(Regexes.find(regex, "Я", true)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a{1000}\\Q)\\E){1000}", "(a{1000})(?i){1000}", "(a{1000})\\Q\\E{1000}"})
    void repeatsAreCountedThroughQuotationsAndFlags(String regex) {
        assertThat(Regexes.problem(regex)).get().asString().contains("too large");
    }
}
