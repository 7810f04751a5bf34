package dev.shakedown.spi;

/** What a model may be able to do besides talking. */
public enum ModelCapability {
    VISION("vision", "vision: true"),
    EMBEDDINGS("embeddings", "embeddings: MODEL-ID"),
    TRANSCRIPTION("transcription", "transcription: MODEL-ID");

    private final String noun;
    private final String setting;

    ModelCapability(String noun, String setting) {
        this.noun = noun;
        this.setting = setting;
    }

    /** Why a task that needs it is skipped. */
    public String skipReason() {
        return "the task needs " + noun + ", which the model lacks; if it has that, configure it with '" + setting
                + "'";
    }
}
