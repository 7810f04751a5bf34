package dev.shakedown.util;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import org.junit.jupiter.api.Test;

@QuickTier
class SafeFileNamesTest {
    @Test
    void namesAreSafeDistinctAndStable() {
        SafeFileNames names = new SafeFileNames();
        assertThat(names.of(0, "ollama/qwen3:8b")).isEqualTo("ollama_qwen3_8b");
        assertThat(names.of(1, "Ollama/qwen3/8b")).isEqualTo("Ollama_qwen3_8b-2");
        assertThat(names.of(0, "ollama/qwen3:8b")).isEqualTo("ollama_qwen3_8b");
        assertThat(names.of(2, "..")).isEqualTo("_.");
    }
}
