#include "grader/grading/mistake.h"

#include "grader/compile/cache.h"
#include "grader/os/job.h"
#include "grader/os/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char suffix[] = ".patch";

void mistakes_list(const Home *home, uint8_t lab, Listing *patches) {
    const Path folder = path_format("solutions/%s/mistakes", lab_get(lab)->folder);
    folder_list(home_path(home, folder.text).text, suffix, patches);
}

static void read_line(Mistake *mistake, const char *line) {
    const char *space = strchr(line, ' ');
    const char *value = space != NULL ? space + 1 : "";
    if (text_starts(line, "Mistake: ")) {
        problem_set(&mistake->summary, "%s", value);
    } else if (text_starts(line, "Expect: ")) {
        problem_set(&mistake->expected, "%s", value);
    } else if (text_starts(line, "Check: ")) {
        mistake->check = check_find(mistake->lab, value);
    }
    for (ModuleId id = 0; text_starts(line, "+++ ") && id < MODULE_COUNT; id++) {
        if (strstr(value, path_format("%s.c", module_get(id)->name).text) != NULL) {
            mistake->module = id;
        }
    }
}

bool mistake_read(Mistake *mistake, const char *patch, uint8_t lab, Problem *problem) {
    const char *name = path_name(patch);
    *mistake = (Mistake){.patch = path_of(patch),
                         .name = path_format("%.*s", (int)(strlen(name) - strlen(suffix)), name),
                         .lab = lab,
                         .module = MODULE_COUNT};
    size_t size = 0;
    char *text = file_read(patch, MAX_SOURCE_BYTES, &size, problem);
    if (text == NULL) {
        return false;
    }
    text_make_safe(mistake->name.text);
    char *rest = text;
    for (char *line = text_take_line(&rest); line != NULL; line = text_take_line(&rest)) {
        text_make_safe(line);
        read_line(mistake, line);
    }
    free(text);
    if (mistake->check == NULL || mistake->summary.text[0] == '\0' ||
        mistake->expected.text[0] == '\0' || mistake->module == MODULE_COUNT) {
        return problem_set(problem,
                           "%s needs the lines 'Mistake:', 'Expect:' and 'Check:', with one of "
                           "lab %u's, and then a unified diff of one lab file",
                           patch, lab);
    }
    return true;
}

bool mistake_find(Mistake *mistake, const Home *home, const char *name, Problem *problem) {
    bool is_found = false;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        Listing patches;
        mistakes_list(home, lab, &patches);
        const Text prefix = text_format("%u/", lab);
        const Path file = path_format(
            "%s%s", text_starts(name, prefix.text) ? name + strlen(prefix.text) : name, suffix);
        for (size_t i = 0; i < patches.count; i++) {
            if (strcmp(path_name(patches.paths[i].text), file.text) != 0) {
                continue;
            }
            if (is_found) {
                return problem_set(problem, "two labs have that mistake; say %u/%.60s or %u/%.60s",
                                   mistake->lab, name, lab, name);
            }
            if (!mistake_read(mistake, patches.paths[i].text, lab, problem)) {
                return false;
            }
            is_found = true;
        }
    }
    return is_found ||
           problem_set(problem, "there is no mistake '%.60s'; 'netlab mistakes' lists them", name);
}

static bool run_patch(const char *patch, const char *original, const char *output,
                      Problem *problem) {
    Job *job = jobs_create(1, problem);
    if (job == NULL) {
        return false;
    }
    const char *const words[] = {"patch", "-s", "-f", "-F0", "-o", output, "-i", patch, original};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        args_add(&job->args, words[i]);
    }
    jobs_run(job, 1);
    const bool applied = job->end == JOB_SUCCEEDED;
    if (!applied) {
        problem_set(problem, "cannot apply %s to %s: %.*s", patch, original,
                    (int)strcspn(job->output, "\n"), job->output);
    }
    free(job);
    return applied;
}

bool mistake_apply(const Mistake *mistake, const Home *home, Sources *reference, Problem *problem) {
    Path *file = &reference->files[mistake->module];
    const Path folder = path_format("mistakes/%u-%s", mistake->lab, mistake->name.text);
    const Path patched = path_join(home_work_path(home, folder.text).text, path_name(file->text));
    const Path temporary = path_temporary(patched.text);
    if (!folder_make(path_parent(patched.text).text, problem) ||
        !run_patch(mistake->patch.text, file->text, temporary.text, problem)) {
        return false;
    }
    *file = patched;
    return rename(temporary.text, patched.text) == 0 ||
           problem_set(problem, "cannot write %s: %s", patched.text, strerror(errno));
}

const CheckResult *mistake_verdict(const Mistake *mistake, const LabResult *result) {
    for (size_t i = 0; i < result->count; i++) {
        if (result->checks[i].check == mistake->check) {
            return &result->checks[i];
        }
    }
    return NULL;
}

bool mistake_is_caught(const Mistake *mistake, const LabResult *result) {
    const CheckResult *verdict = mistake_verdict(mistake, result);
    const bool was_played = verdict != NULL && result_was_played(verdict);
    return was_played && verdict->status == CHECK_FAILED &&
           strstr(result_message(verdict).text, mistake->expected.text) != NULL;
}
