/* netlab doctor */
#include "base/integers.h"
#include "grader/cli/command.h"
#include "grader/compile/cells.h"
#include "grader/compile/library.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    bool is_needed; /* for grading */

    /* Returns whether all is well, and words what it found either way. */
    bool (*look)(const Home *home, Problem *found);
    const char *mend;
} Examination;

/* Runs a program, and keeps the first line that it prints. */
static JobEnd first_line_of(const Args *args, Problem *line) {
    Job *job = jobs_create(1, line);
    if (job == NULL) {
        return JOB_NOT_RUN;
    }
    job->args = *args;
    job->limits.cpu_seconds = 10;
    jobs_run(job, 1);
    problem_set(line, "%.*s", (int)strcspn(job->output, "\n"), job->output);
    const JobEnd end = job->end;
    free(job);
    return end;
}

/* The opposite of problem_set: words what was found, and returns true. */
static bool is_well(Problem *found, const char *subject, const char *words) {
    problem_set(found, "%.900s %s", subject, words);
    return true;
}

static bool can_write(const Home *home, Problem *found) {
    const Path probe = home_build_path(home, "cache/probe");
    return cache_prepare(home, found) && file_write(probe.text, "?", 1, found) &&
           is_well(found, home->build.text, "can be written");
}

/* Compiles and links an empty program, as lab code is. */
static bool build_probe(const Home *home, const char *includes, const char *flags, Problem *found) {
    const Path source = path_temporary(home_build_path(home, "cache/probe").text);
    const Path text = path_format("%sint main(void) { return 0; }\n", includes);
    Args args = {0};
    args_add_words(&args, NETLAB_CC " " NETLAB_LAB_FLAGS " -o /dev/null -x c");
    args_add(&args, source.text);
    args_add_words(&args, flags);
    const bool built = file_write(source.text, text.text, strlen(text.text), found) &&
                       first_line_of(&args, found) == JOB_SUCCEEDED;
    remove(source.text);
    return built;
}

static bool has_compiler(const Home *home, Problem *found) {
    Args args = {0};
    args_add_words(&args, NETLAB_CC " --version");
    return build_probe(home, "#include <stdio.h>\n", "", found) &&
           first_line_of(&args, found) == JOB_SUCCEEDED;
}

static bool has_binary_tools(const Home *home, Problem *found) {
    (void)home;
    const Path symbolizer = path_format("%.*s", (int)strcspn(system_toolchain.symbolizer, " "),
                                        system_toolchain.symbolizer);
    const bool has_both = program_exists("nm") && program_exists(symbolizer.text);
    problem_set(found, "nm and %.60s %s", symbolizer.text,
                has_both ? "are here" : "are not both here");
    return has_both;
}

static bool has_cmocka(const Home *home, Problem *found) {
    return build_probe(home,
                       "#include <setjmp.h>\n#include <stdarg.h>\n#include <stddef.h>\n#include "
                       "<stdint.h>\n#include <cmocka.h>\n",
                       NETLAB_CMOCKA, found) &&
           is_well(found, "unit tests", "can be built");
}

/* Given no work, a peer's program says who starts it. One that cannot start says something else. */
static bool peer_starts(const Home *home, const char *program, Problem *found) {
    Args args = {0};
    args_add(&args, home_program_path(home, program).text);
    first_line_of(&args, found);
    return text_starts(found->text, "netlab-peer is started") && is_well(found, program, "starts");
}

static bool has_peer(const Home *home, Problem *found) {
    return peer_starts(home, "netlab-peer", found);
}

static bool has_sanitizers(const Home *home, Problem *found) {
    return library_can_sanitize(home)
               ? peer_starts(home, "netlab-peer-sanitized", found)
               : problem_set(found, "there are none, so one check of each lab is skipped, and "
                                    "scores are provisional");
}

static bool has_sdl(const Home *home, Problem *found) {
    Args args = {0};
    args_add(&args, home_program_path(home, "netlab-sdl").text);
    if (!is_file(args.pool)) {
        return problem_set(found,
                           "the game and the demos are not built; grading does not need them");
    }
    return first_line_of(&args, found) == JOB_SUCCEEDED && is_well(found, "netlab-sdl", "starts");
}

static bool has_display(const Home *home, Problem *found) {
    (void)home;
    problem_set(found, "%s",
                system_has_display() ? "one is set"
                                     : "there is none, so no window can open; 'netlab report' "
                                       "shows a match in a browser instead");
    return system_has_display();
}

static bool has_debugger(const Home *home, Problem *found) {
    (void)home;
    const bool has_one = program_exists("gdb") || program_exists("lldb");
    problem_set(found, "%s",
                has_one ? "'netlab debug' has one to start"
                        : "there is no gdb or lldb, which 'netlab debug' needs");
    return has_one;
}

static bool is_confined(const Home *home, Problem *found) {
    const GuardSet guards = cells_running_guards(home);
    const GuardSet missing = NEEDED_GUARDS & ~guards;
    if (missing == 0) {
        return is_well(found, guards_list(guards).text, "confine lab code");
    }
    return problem_set(
        found, "this system lacks %.100s, which matters only if you grade someone else's code",
        guards_list(missing).text);
}

static const Examination examinations[] = {
    {"folder", true, can_write, "free some space, and: chmod -R u+w build"},
    {"compiler", true, has_compiler, "make setup headless"},
    {"tools", true, has_binary_tools, "make setup"},
    {"cmocka", true, has_cmocka, "make setup headless"},
    {"peers", true, has_peer, "make clean headless"},
    {"sanitizers", false, has_sanitizers, "make setup clean headless"},
    {"SDL", false, has_sdl, "make setup all"},
    {"display", false, has_display,
     "over ssh: ssh -X HOST; in WSL2, from PowerShell: wsl --update"},
    {"debugger", false, has_debugger, "make setup"},
    {"confinement", false, is_confined,
     "use Linux 5.13 or later, with Landlock turned on; see docs/confinement.md"},
};

static void print_finding(const Examination *examination, bool is_ok, const char *found) {

    const char *word = examination->is_needed ? "FAIL" : "note";
    const Style style = examination->is_needed ? STYLE_BAD : STYLE_STRONG;
    terminal_print(is_ok ? STYLE_GOOD : style, "%-4s  ", is_ok ? "ok" : word);
    printf("%s\n", examination->name);
    terminal_paragraph(6, "", found);
    terminal_lines(6, "Mend: ", is_ok ? "" : examination->mend);
}

static Outcome doctor(const Home *home, const Options *options, Problem *problem) {
    json_t *rows = options_have(options, OPTION_JSON) ? json_array() : NULL;
    Outcome outcome = OUTCOME_SUCCESS;
    for (const Examination *examination = examinations;
         examination < examinations + COUNT_OF(examinations); examination++) {
        Problem found = {""};
        const bool is_ok = examination->look(home, &found);
        text_make_safe(found.text);
        outcome = !is_ok && examination->is_needed ? OUTCOME_FAILED : outcome;
        if (rows == NULL) {
            print_finding(examination, is_ok, found.text);
        } else {
            json_array_append_new(rows,
                                  json_pack("{ss sb sb ss ss?}", "name", examination->name, "ok",
                                            is_ok, "needed", examination->is_needed, "found",
                                            found.text, "mend", is_ok ? NULL : examination->mend));
        }
    }
    if (rows != NULL) {
        return json_print(json_pack("{si so}", "format", JSON_FORMAT, "checks", rows), outcome,
                          problem);
    }
    printf("\n%s\n", outcome == OUTCOME_SUCCESS
                         ? "Grading works here."
                         : "Grading will not work until each FAIL is mended.");
    return outcome;
}

const CliCommand command_doctor = {
    .name = "doctor",
    .summary = "check this machine, and say how to mend what it lacks",
    .details = "It exits with 1 if something that grading needs is missing. A note is about "
               "something that grading can do without.",
    .run = doctor,
};
