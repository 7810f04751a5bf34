package dev.shakedown.runtime.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.testing.QuickTier;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class CsvTableTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,price\nTea,\"1,50\"\n",
                "\uFEFFname;price\r\nTea;1,50\r\n;\r\n",
                "sep=|\nname|price\nTea|1,50",
                "\n name \tprice\n\nTea\t1,50\t\n"
            })
    void readsTablesAsSpreadsheetsSaveThem(String text) {
        assertThat(read(text).filter(Map.of())).containsExactly(Map.of("name", "Tea", "price", "1,50"));
    }

    @Test
    void losesNoValueSilently() {
        assertThat(read("a,a,b\n1,2\n").filter(Map.of())).containsExactly(Map.of("a", "1", "a_2", "2", "b", ""));
        assertThatThrownBy(() -> read("a,b\n1,2,3\n")).hasMessageContaining("row 2 has more values");
        assertThatThrownBy(() -> read("a,b\n\"1,2\n")).hasMessageContaining("row 2 is not CSV");
        assertThatThrownBy(() -> read("\n")).hasMessageContaining("is empty");
    }

    @Test
    void aSmallFileCannotAskForAnEnormousAnswer() {
        assertThatThrownBy(() -> read("a,".repeat(100_000))).hasMessageContaining("may have 1,000 columns");
        CsvTable wide = read("a" + ",b".repeat(999) + "\n2\n" + "1\n".repeat(2_000));
        assertThatThrownBy(() -> wide.filter(Map.of())).hasMessageContaining("more than 2,000,000 values");
        assertThat(wide.filter(Map.of("a", List.of("2")))).hasSize(1);
    }

    private static CsvTable read(String text) {
        return CsvTable.read("t.csv", text.getBytes(UTF_8));
    }
}
