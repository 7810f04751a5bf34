package dev.shakedown.benchmarks.terraform;

/** The steps of a turn, in order. A turn's stage is the last one that succeeded. */
enum TerraformStage {
    NONE,
    CODE,
    INIT,
    VALIDATE,
    PLAN,
    APPLY
}
