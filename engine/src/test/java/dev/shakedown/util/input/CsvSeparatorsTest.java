package dev.shakedown.util.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class CsvSeparatorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '~', textBlock = """
            a,b                                       § ,
            a;b                                       § ;
            a|b                                       § |
            a\tb                                      § ~\t~
            ~price~                                   § ~\t~
            Name;Price, EUR                           § ;
            first name,e-mail_address.of.the.user     § ,
            ,prompt,expected                          § ,
            prompt;expected;;;                        § ;
            ~#;prompt;expected~                       § ;
            user's prompt;expected;what's left        § ;
            "prompt";"expected"                       § ;
            prompt,expected,"a;b;c;d"                 § ,
            prompt,expected,notes; if any             § ,
            prompt;expected;"a,b,c,d"                 § ;
            prompt;expected;source (book, page)       § ;
            prompt;expected;source (book, page, line) § ;
            prompt\texpected\tbook, page, line        § ~\t~
            """)
    void theHeaderShowsTheSeparator(String header, char separator) {
        assertThat(CsvSeparators.detect(header)).isEqualTo(separator);
    }
}
