#include "net/formats/spec.h"

#include "base/integers.h"
#include "net/formats/network_file.h"
#include "net/formats/spec_files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Where a piece of text comes from, and what it applies to. */
typedef struct {
    Spec *spec;
    Scope scope;
    const char *file; /* that it is written in, or "" */
    bool is_in_network_file;
    Problem *problem;
} Place;

static bool add_text(Place place, const char *text, SpecKind *kind);

static void fingerprint(Spec *spec, Scope scope, const char *text) {
    const int64_t numbers[] = {scope.from,      scope.to,         scope.either,
                               scope.direction, scope.span.at_us, scope.span.for_us};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        spec->hash = hash_number(spec->hash, (uint64_t)numbers[i]);
    }
    Words words;
    Problem ignored;
    for (bool is_open = words_open(&words, text, &ignored); is_open && !words_are_over(&words);
         words_advance(&words)) {
        spec->hash = hash_text(spec->hash, words.word);
    }
}

static bool add_link(Place place, const Netem *netem, const char *words) {
    Spec *spec = place.spec;
    LinkSpec link = netem->link;
    if (link.pings != NULL || link.capacity != NULL) {
        link.start_us -= place.scope.span.at_us; /* so that it starts when its rule does */
    }
    spec->warning = netem->warning != NULL ? netem->warning : spec->warning;
    fingerprint(spec, place.scope, words);
    return layout_add_rule(&spec->layout, place.scope, &link) ||
           problem_set(place.problem, "this is over the limit of %d links' rules", LAYOUT_RULES);
}

static bool add_trace(Place place, TextFile *file, const char *words, SpecKind *kind) {
    Spec *spec = place.spec;
    if (spec->trace_count == SPEC_MAX_TRACES) {
        return problem_set(place.problem, "this is over the limit of %d recordings",
                           SPEC_MAX_TRACES);
    }
    Trace *trace = trace_read(file, place.problem);
    if (trace == NULL) {
        return false;
    }
    spec->traces[spec->trace_count++] = trace;
    *kind = trace->is_ping_log ? SPEC_PING_LOG : SPEC_MAHIMAHI;
    Netem netem = {.link = {.keeps_order = true,
                            .pings = trace->is_ping_log ? &trace->replay : NULL,
                            .capacity = trace->is_ping_log ? NULL : &trace->capacity}};
    Problem why;
    if (!netem_parse(words, &netem, &why)) {
        return problem_set(place.problem, "after %.300s: %.600s", file->path, why.text);
    }
    if (netem.interval_us != 0 && !trace_set_interval(trace, netem.interval_us, place.problem)) {
        return false;
    }
    spec->hash = hash_number(spec->hash, trace_hash(trace));
    return add_link(place, &netem, words);
}

/* Narrows a line's links to those of some players. Returns false if none is left. */
static bool narrow_to(Scope *scope, NodeSet players) {
    const NodeSet chosen = scope->either;
    scope->either = players == 0 ? chosen : (chosen == 0 ? players : chosen & players);
    return players == 0 || scope->either != 0;
}

static bool add_line(Place place, const char *text) {
    NetworkLine line;
    SpecKind kind;
    if (!network_line_read(text, &line, place.problem)) {
        return false;
    }
    if (line.network[0] == '\0' || !narrow_to(&line.scope, place.scope.either)) {
        return true;
    }
    place.scope = line.scope;
    if (line.impairment.kind == IMPAIRMENT_NONE) {
        return add_text(place, line.network, &kind);
    }
    line.impairment.either = line.scope.either;
    fingerprint(place.spec, line.scope, line.network);
    return (place.spec->layout.impairment_count < SPEC_MAX_IMPAIRMENTS &&
            layout_add_impairment(&place.spec->layout, &line.impairment)) ||
           problem_set(place.problem,
                       "this is over the limit of %d rules that say blackout, hold or slower",
                       SPEC_MAX_IMPAIRMENTS);
}

static bool add_network_file(Place place, TextFile *file, const SpecFiles *files) {
    if (place.is_in_network_file || files->second[0] != '\0' || files->words[0] != '\0') {
        return problem_set(place.problem,
                           "%.600s is a network file, and must be given alone: not inside another, "
                           "in a pair, or with words after it",
                           file->path);
    }
    if (!network_file_begin(file, place.problem)) {
        return false;
    }
    Problem why;
    bool has_rule = false;
    for (const char *line = text_file_next(file); line != NULL; line = text_file_next(file)) {
        if (!add_line((Place){place.spec, place.scope, file->path, true, &why}, line)) {
            return text_file_fail(file, file->line, place.problem, "%s", why.text);
        }
        has_rule = has_rule || line[0] != '#';
    }
    return has_rule || problem_set(place.problem, "%.600s has no rules; add one such as 'all: lte'",
                                   file->path);
}

bool spec_was_read_from(const Spec *spec, const char *path) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    for (size_t i = 0; exists && i < spec->file_count; i++) {
        if (spec->files[i].device == status.st_dev && spec->files[i].inode == status.st_ino) {
            return true;
        }
    }
    return false;
}

static void remember_file(Spec *spec, const char *path) {
    struct stat status;
    if (spec->file_count < SPEC_MAX_FILES && stat(path, &status) == 0) {
        spec->files[spec->file_count++] = (FileId){status.st_dev, status.st_ino};
    }
}

static bool add_file(Place place, const char *path, const SpecFiles *files, SpecKind *kind) {
    TextFile file;
    if (!text_file_open(&file, path, SPEC_MAX_FILE_MB, place.problem)) {
        return false;
    }
    remember_file(place.spec, path);
    *kind = SPEC_NETWORK_FILE;
    const bool added = network_file_recognises(&file) ? add_network_file(place, &file, files)
                                                      : add_trace(place, &file, files->words, kind);
    text_file_close(&file);
    return added;
}

static bool add_half(Place place, Direction direction, const SpecFiles *files, SpecKind *kind) {
    const char *path = direction == DIRECTION_UP ? files->first : files->second;
    place.scope = scope_narrow(place.scope, direction);
    return add_file(place, path, files, kind) &&
           (*kind == SPEC_MAHIMAHI || problem_set(place.problem,
                                                  "%.600s is a ping log, which covers both "
                                                  "directions, so it cannot be half of a pair",
                                                  path));
}

static bool add_files(Place place, const SpecFiles *files, SpecKind *kind) {
    if (files->second[0] == '\0') {
        return add_file(place, files->first, files, kind);
    }
    if (place.scope.from != 0 || place.scope.to != 0 || place.scope.direction != DIRECTION_BOTH) {
        return problem_set(place.problem,
                           "a pair of traces is for both directions, and this rule has one");
    }
    return add_half(place, DIRECTION_UP, files, kind) &&
           add_half(place, DIRECTION_DOWN, files, kind);
}

/* Words come first, so that no file can change what "lte" means. */
static bool add_text(Place place, const char *text, SpecKind *kind) {
    Netem netem;
    SpecFiles files;
    if (preset_or_netem(text, &netem, place.problem)) {
        *kind = preset_find(text) != NULL ? SPEC_PRESET : SPEC_NETEM;
        return add_link(place, &netem, text);
    }
    if (!spec_files_find(&files, text, place.file)) {
        return false;
    }
    place.problem->text[0] = '\0';
    return add_files(place, &files, kind);
}

Spec *spec_open(const char *text, Problem *problem) {
    return spec_open_beside(text, "", problem);
}

Spec *spec_open_beside(const char *text, const char *path, Problem *problem) {
    Spec *spec = calloc(1, sizeof *spec);
    if (spec == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    spec->text = text;
    if (!add_text((Place){spec, {0}, path, false, problem}, text, &spec->kind)) {
        spec_close(spec);
        return NULL;
    }
    return spec;
}

void spec_close(Spec *spec) {
    for (size_t i = 0; spec != NULL && i < spec->trace_count; i++) {
        trace_destroy(spec->traces[i]);
    }
    free(spec);
}

bool spec_add(Spec *spec, const char *text, NodeSet players, Problem *problem) {
    spec->added_text = text;
    spec->added_players = players;
    return add_text((Place){spec, {.either = players}, "", false, problem}, text,
                    &spec->added_kind);
}

bool spec_is_playable(const Spec *spec, Problem *problem) {
    for (size_t i = 0; i < spec->trace_count; i++) {
        const Samples *round_trips = &spec->traces[i]->log.round_trips;
        if (spec->traces[i]->is_ping_log &&
            samples_lost_from(round_trips, 0) == round_trips->count) {
            return problem_set(
                problem, "the ping log %s has no replies, so there is no network in it to play on",
                spec->traces[i]->name);
        }
    }
    return true;
}

const char *spec_kind_name(SpecKind kind) {
    static const char *const names[] = {[SPEC_PRESET] = "preset",
                                        [SPEC_NETEM] = "netem line",
                                        [SPEC_PING_LOG] = "ping log",
                                        [SPEC_MAHIMAHI] = "Mahimahi trace",
                                        [SPEC_NETWORK_FILE] = "network file"};
    return names[kind];
}

static bool is_in_words(SpecKind kind) {
    return kind == SPEC_PRESET || kind == SPEC_NETEM;
}

static void name_part(const Spec *spec, SpecKind kind, const char *text, char *name, size_t size) {
    if (is_in_words(kind)) {
        snprintf(name, size, "%s", text);
    } else {
        snprintf(name, size, "%s %08" PRIx32, spec_kind_name(kind), (uint32_t)spec->hash);
    }
}

void spec_name(const Spec *spec, char *name, size_t size) {
    name_part(spec, spec->kind, spec->text, name, size);
}

void spec_added_name(const Spec *spec, char *name, size_t size) {
    name_part(spec, spec->added_kind, spec->added_text != NULL ? spec->added_text : "", name, size);
}

LinkSummary spec_summary(const Spec *spec) {
    if (is_in_words(spec->kind)) {
        return link_summary(spec->text);
    }
    LinkSummary summary;
    snprintf(summary.text, sizeof summary.text, "%.900s (a %s)", spec->text,
             spec_kind_name(spec->kind));
    return summary;
}
