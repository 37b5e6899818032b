/* netlab doctor */
#include "base/integers.h"
#include "grader/cli/command.h"
#include "grader/compile/library.h"
#include "grader/compile/sandbox_rules.h"
#include "grader/compile/sanitizers.h"
#include "grader/compile/toolchain.h"
#include "grader/grading/self_test.h"
#include "grader/os/text.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    bool is_needed; /* for grading */

    /* Returns whether all is well, and words what it found either way. */
    bool (*look)(const Home *home, Problem *found);
    const char *fix;
    bool makes_provisional; /* the scores, if all is not well */
} Diagnostic;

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
    const char *probe = home_build_path(home, "cache/probe");
    return cache_prepare(home, found) && file_write(probe, "?", 1, found) &&
           is_well(found, home->build, "can be written");
}

/* Compiles and links an empty program, as lab code is. */
static bool build_probe(const Home *home, const char *includes, const char *flags, Problem *found) {
    const char *source = path_temporary(home_build_path(home, "cache/probe"));
    const char *text = text_format("%sint main(void) { return 0; }\n", includes);
    Args args = {0};
    args_add_words(&args, NETLAB_CC " " NETLAB_LAB_FLAGS " -o /dev/null -x c");
    args_add(&args, source);
    args_add_words(&args, flags);
    const bool built = file_write(source, text, strlen(text), found) &&
                       first_line_of(&args, found) == JOB_SUCCEEDED;
    remove(source);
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
    const char *symbolizer = text_format("%.*s", (int)strcspn(system_toolchain.symbolizer, " "),
                                         system_toolchain.symbolizer);
    const bool has_both = program_exists("nm") && program_exists(symbolizer);
    problem_set(found, "nm and %.60s %s", symbolizer, has_both ? "are here" : "are not both here");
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
    args_add(&args, home_program_path(home, program));
    first_line_of(&args, found);
    return text_starts(found->text, "netlab-peer is started") && is_well(found, program, "starts");
}

static bool has_peer(const Home *home, Problem *found) {
    return peer_starts(home, "netlab-peer", found);
}

static bool has_sanitizers(const Home *home, Problem *found) {
    Problem why;
    if (!sanitizers_check(home, &why)) {
        return problem_set(
            found, "%.800s, so one check of each lab is skipped, and scores are provisional",
            why.text);
    }
    return is_well(found, "netlab-peer-sanitized", "starts");
}

static bool gives_final_scores(const Home *home, Problem *found) {
    (void)home;
    return toolchain_check(found) &&
           is_well(found, "the compiler", "gives the same scores as a marker's");
}

static bool grades_a_lab(const Home *home, Problem *found) {
    return self_test_grade(home, found) &&
           (!sanitizers_check(home, found) || self_test_grade_sanitized(home, found)) &&
           is_well(found, "a sample lab", "was compiled, checked, played and judged");
}

static bool has_sdl(const Home *home, Problem *found) {
    Args args = {0};
    args_add(&args, home_program_path(home, "netlab-sdl"));
    if (!is_file(args.words[0])) {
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
    const SandboxLayers layers = sandbox_layers_for_running(home);
    const SandboxLayers missing = NEEDED_LAYERS & ~layers;
    if (missing == 0) {
        return is_well(found, sandbox_layers_list(layers), "confine lab code");
    }
    return problem_set(
        found, "this system lacks %.100s, which matters only if you grade someone else's code",
        sandbox_layers_list(missing));
}

static const Diagnostic diagnostics[] = {
    {.name = "folder",
     .is_needed = true,
     .look = can_write,
     .fix = "free some space, and: chmod -R u+w build"},
    {.name = "compiler", .is_needed = true, .look = has_compiler, .fix = "make setup headless"},
    {.name = "tools", .is_needed = true, .look = has_binary_tools, .fix = "make setup"},
    {.name = "cmocka", .is_needed = true, .look = has_cmocka, .fix = "make setup headless"},
    {.name = "peers", .is_needed = true, .look = has_peer, .fix = "make clean headless"},
    {.name = "grading",
     .is_needed = true,
     .look = grades_a_lab,
     .fix = "make clean headless; if that does not help, move the course to a local disk, such as "
            "your home folder in WSL2"},
    {.name = "toolchain",
     .look = gives_final_scores,
     .fix = "make setup headless",
     .makes_provisional = true},
    {.name = "sanitizers",
     .look = has_sanitizers,
     .fix = "lift any 'ulimit -v', or update the compiler and run: make setup clean headless",
     .makes_provisional = true},
    {.name = "SDL", .look = has_sdl, .fix = "make setup all"},
    {.name = "display",
     .look = has_display,
     .fix = "over ssh: ssh -X HOST; in WSL2, from PowerShell: wsl --update"},
    {.name = "debugger", .look = has_debugger, .fix = "make setup"},
    {.name = "confinement",
     .look = is_confined,
     .fix = "use Linux 5.13 or later, with Landlock turned on; see docs/confinement.md"},
};

static void print_finding(const Diagnostic *diagnostic, bool is_ok, const char *found) {

    const char *word = diagnostic->is_needed ? "FAIL" : "note";
    const Style style = diagnostic->is_needed ? STYLE_BAD : STYLE_STRONG;
    terminal_print(is_ok ? STYLE_GOOD : style, "%-4s  ", is_ok ? "ok" : word);
    printf("%s\n", diagnostic->name);
    terminal_paragraph(6, "", found);
    terminal_lines(6, "Fix: ", is_ok ? "" : diagnostic->fix);
}

static Outcome doctor(const Home *home, const Options *options, Problem *problem) {
    json_t *rows = options_have(options, OPTION_JSON) ? json_array() : NULL;
    Outcome outcome = OUTCOME_SUCCESS;
    bool is_provisional = false;
    for (const Diagnostic *diagnostic = diagnostics;
         diagnostic < diagnostics + COUNT_OF(diagnostics); diagnostic++) {
        Problem found = {""};
        const bool is_ok = diagnostic->look(home, &found);
        text_make_safe(found.text);
        outcome = !is_ok && diagnostic->is_needed ? OUTCOME_FAILED : outcome;
        is_provisional |= !is_ok && diagnostic->makes_provisional;
        if (rows == NULL) {
            print_finding(diagnostic, is_ok, found.text);
        } else {
            json_array_append_new(rows,
                                  json_pack("{ss sb sb ss ss?}", "name", diagnostic->name, "ok",
                                            is_ok, "needed", diagnostic->is_needed, "found",
                                            found.text, "mend", is_ok ? NULL : diagnostic->fix));
        }
    }
    if (rows != NULL) {
        return json_print(json_pack("{si so}", "format", JSON_FORMAT, "checks", rows), outcome,
                          problem);
    }
    const char *verdict = is_provisional ? "Grading works here, but its scores are provisional."
                                         : "Grading works here.";
    printf("\n");
    terminal_paragraph(
        0, "",
        outcome == OUTCOME_SUCCESS ? verdict : "Grading will not work until each FAIL is fixed.");
    return outcome;
}

const CliCommand command_doctor = {
    .name = "doctor",
    .summary = "check this machine, and say how to fix what it lacks",
    .details = "It grades a small sample lab. It exits with 1 if something that grading needs is "
               "missing. A note is about "
               "something that grading can do without.",
    .run = doctor,
};
