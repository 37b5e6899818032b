#include "grader/cli/choices.h"

#include "grader/course/borrowed.h"
#include "grader/course/source_search.h"
#include "grader/os/locks.h"
#include "grader/os/system.h"
#include "grader/os/text.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <string.h>

bool choose_labs(const char *text, LabSet *labs, Problem *problem) {
    *labs = 0;
    for (const char *word = text;; word += strcspn(word, ",") + 1) {
        const size_t length = strcspn(word, ",");
        const char *name = text_format("%.*s", (int)length, word);
        const LabSet named = strcmp(name, "all") == 0 ? ALL_LABS : labs_named(name);
        if (named == 0) {
            return problem_set(
                problem,
                "there is no lab '%.60s'; give a number from 0 to %d, a range such as 0-2, or all",
                text, LAB_COUNT - 1);
        }
        *labs |= named;
        if (word[length] == '\0') {
            return true;
        }
    }
}

Policy *choose_policy(const Home *home, const Options *options, Problem *problem) {
    if (options_have(options, OPTION_COURSE)) {
        return policy_read(options->texts[OPTION_COURSE], problem);
    }
    const char *own = home_course_file(home);
    const char *usual = is_file(own) ? own : home_path(home, PUBLIC_COURSE_FILE);
    return policy_read(is_file(usual) ? usual : NULL, problem);
}

bool lacks_default_reference(const Home *home, const Options *options, ModuleSet modules) {
    return !options_have(options, OPTION_FROM) &&
           !sources_have_reference(home, CORE_MODULES | modules);
}

/* The code of --against keeps its borrowed labs, as far as this copy has the references. */
static bool choose_opponent(const Home *home, const char *against, Sources *opponent,
                            Problem *problem) {
    ModuleSet borrowed = 0;
    if (!sources_find(opponent, home, against, problem) ||
        !borrowed_read(opponent->root, &borrowed, problem)) {
        return false;
    }
    for (ModuleId id = 0; id < MODULE_COUNT; id++) {
        borrowed &= sources_have_reference(home, MODULE(id)) ? ALL_MODULES : ~MODULE(id);
    }
    return sources_borrow(opponent, home, borrowed, problem);
}

bool choose_code(const Home *home, const Options *options, const char *default_from,
                 CodeChoice *choice, Problem *problem) {
    const char *from = options->texts[OPTION_FROM];
    const char *borrow = options->texts[OPTION_BORROW];
    const char *against = options->texts[OPTION_AGAINST];
    choice->borrowed_by_flag = 0;
    choice->has_opponent = against != NULL;
    if (!sources_find(&choice->own, home, from != NULL ? from : default_from, problem) ||
        (against != NULL && !choose_opponent(home, against, &choice->opponent, problem)) ||
        (borrow != NULL && !modules_parse(borrow, &choice->borrowed_by_flag, problem)) ||
        !borrowed_read(choice->own.root, &choice->borrowed, problem)) {
        return false;
    }
    Sources trial = choice->own;
    Problem why;
    if (!sources_borrow(&trial, home, choice->borrowed, &why)) {
        return problem_set(problem, "%.800s; or stop borrowing with 'borrow %.60s --undo'",
                           why.text, modules_list(choice->borrowed));
    }
    choice->borrowed |= choice->borrowed_by_flag;
    return sources_borrow(&trial, home, choice->borrowed, problem);
}

Outcome choose_refusal(const CodeChoice *choice) {
    return outcome_of_refusal(choice->own.is_disk_at_fault || choice->opponent.is_disk_at_fault);
}

bool choose_own_folder(const Home *home, const Options *options, Sources *sources,
                       Problem *problem) {
    const char *from = options_have(options, OPTION_FROM) ? options->texts[OPTION_FROM] : "labs";
    if (!sources_find(sources, home, from, problem)) {
        return false;
    }
    folder_wait_for_turn(sources->root);
    return (sources->handed_in == 0 &&
            !is_same_file(sources->root, home_path(home, "solutions"))) ||
           problem_set(problem, "this changes a folder of your own work, and %.600s is not one",
                       from);
}

const char *choose_out_file(const Home *home, const Options *options, const char *fallback) {
    const char *out = options->texts[OPTION_OUT_FILE];
    if (out == NULL) {
        Problem ignored; /* writing the file will fail too */
        folder_make(home->build, &ignored);
        return home_build_path(home, fallback);
    }
    return is_folder(out) ? path_join(out, fallback) : text_keep(out);
}

Outcome out_file_refusal(const Options *options) {
    return outcome_of_refusal(!options_have(options, OPTION_OUT_FILE));
}

bool choose_measure(const char *key, MeasureId *measure, Problem *problem) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (*measure = 0; *measure < MEASURE_COUNT; ++*measure) {
        if (strcmp(key, measure_info(*measure)->key) == 0) {
            return true;
        }
        g_string_append_printf(keys, "%s%s", *measure > 0 ? ", " : "", measure_info(*measure)->key);
    }
    return problem_set(problem, "there is no measure '%.60s'; they are %.600s", key, keys->str);
}

void warn_of_network(const Spec *spec) {
    static const char *last_warning; /* a sweep opens one network many times */
    if (spec->warning != NULL && spec->warning != last_warning) {
        fprintf(stderr, "netlab: warning: %s\n", spec->warning);
        last_warning = spec->warning;
    }
}

Spec *choose_network(const Options *options, const char *fallback, Problem *problem) {
    const char *text = options->texts[OPTION_NETWORK];
    Spec *spec = spec_open(text != NULL ? text : fallback, problem);
    if (spec == NULL || !spec_is_playable(spec, problem)) {
        spec_close(spec);
        return NULL;
    }
    warn_of_network(spec);
    return spec;
}

static void show_progress(const Check *check, uint32_t nth_seed, uint32_t seeds) {
    if (seeds > 1) {
        terminal_progress("%s %s, on seed %" PRIu32 " of %" PRIu32, check->id, check->name,
                          nth_seed + 1, seeds);
    } else {
        terminal_progress("%s %s", check->id, check->name);
    }
}

size_t choose_workers(const Options *options) {
    return options_have(options, OPTION_JOBS) ? (size_t)options->numbers[OPTION_JOBS]
                                              : system_cores();
}

GradePlan choose_plan(const Home *home, const Options *options, const CodeChoice *choice,
                      uint8_t lab) {
    GradePlan plan = {
        .home = home,
        .sources = choice->own,
        .opponent = choice->has_opponent ? &choice->opponent : NULL,
        .seed = (uint64_t)options->numbers[OPTION_SEED],
        .seeds = (uint32_t)options->numbers[OPTION_SEEDS],
        .in_process = options_have(options, OPTION_IN_PROCESS),
        .tries_shared_process = true,
        .workers = choose_workers(options),
        .progress = show_progress,
    };
    const bool borrows_it_all = (choice->borrowed & lab_modules(lab)) == lab_modules(lab);
    Problem ignored; /* choose_code has seen that these can be borrowed */
    sources_borrow(&plan.sources, home, choice->borrowed & ~(borrows_it_all ? lab_modules(lab) : 0),
                   &ignored);
    return plan;
}
