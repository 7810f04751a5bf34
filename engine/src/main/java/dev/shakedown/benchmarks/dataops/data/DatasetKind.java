package dev.shakedown.benchmarks.dataops.data;

import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a task can have generated. Sweeps pair by these values, so what a seed gives must not change. */
public enum DatasetKind {
    TEXT("content"),
    MARKDOWN(""),
    DATES(""),
    CONTACTS("first second"),
    LOGS(""),
    DOCUMENTS(""),
    MAIL(""),
    CARD("number"),
    COMMENTS(""),
    TICKETS(""),
    INVOICES("payments"),
    STOCK(""),
    ACCESS_LOG(""),
    APPLICATION_LOG("mask"),
    PICTURE(""),
    SPEECH("words"),
    API("header value"),
    CATALOGUE(""),
    REPOSITORY("readme");

    private final String options;

    DatasetKind(String options) {
        this.options = "path " + options;
    }

    Stream<String> options() {
        return Stream.of(options.strip().split(" ", -1));
    }

    void make(DatasetBuilder builder) {
        Consumer<DatasetBuilder> maker = switch (this) {
            case TEXT -> ProseDatasets::text;
            case MARKDOWN -> ProseDatasets::markdown;
            case DOCUMENTS -> ProseDatasets::documents;
            case MAIL -> ProseDatasets::mail;
            case COMMENTS -> ProseDatasets::comments;
            case DATES -> RowDatasets::dates;
            case CONTACTS -> RowDatasets::contacts;
            case TICKETS -> RowDatasets::tickets;
            case INVOICES -> RowDatasets::invoices;
            case STOCK -> RowDatasets::stock;
            case LOGS -> LogDatasets::folder;
            case ACCESS_LOG -> LogDatasets::access;
            case APPLICATION_LOG -> LogDatasets::application;
            case CARD -> MediaDatasets::card;
            case PICTURE -> MediaDatasets::picture;
            case SPEECH -> MediaDatasets::speech;
            case API -> WebDatasets::api;
            case CATALOGUE -> WebDatasets::catalogue;
            case REPOSITORY -> ServedGitRepository::serve;
        };
        maker.accept(builder);
    }
}
