package dev.shakedown.engine.trial;

/** Names a trial within its sweep: the positions of its model and task, from 0, and its repeat, from 1. */
public record TrialKey(int model, int task, int repeat) {}
