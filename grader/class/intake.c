#include "grader/class/intake.h"

#include "grader/class/likeness.h"
#include "grader/class/rank.h"
#include "grader/course/answers.h"
#include "grader/course/borrowed.h"
#include "grader/course/handin.h"
#include "grader/course/starters.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Intake *intake;
    const Home *home;
    const Finds *finds;
    Path *names; /* each find's plain name */
    Fit *fits;   /* of each, for the file that is being looked for */
    const char *folder;
    json_t *notes;
    Problem *problem;
} Sorter;

const char *handin_status_name(HandinStatus status) {
    static const char *const names[HANDIN_STATUS_COUNT] = {"graded", "no-code", "refused",
                                                           "unclear", "broke"};
    return names[status];
}

static char *read_find(const Find *find, size_t *size) {
    Problem ignored;
    return file_read(find->path, MAX_SOURCE_BYTES, size, &ignored);
}

static bool have_same_bytes(const Find *a, const Find *b) {
    size_t sizes[2] = {0};
    char *texts[] = {read_find(a, &sizes[0]), read_find(b, &sizes[1])};
    const bool do_so = texts[0] != NULL && texts[1] != NULL && sizes[0] == sizes[1] &&
                       memcmp(texts[0], texts[1], sizes[0]) == 0;
    free(texts[0]);
    free(texts[1]);
    return do_so;
}

/* The best that fits, or NULL. With `is_unclear`, it notes each other version, and any tie. */
static const Find *choose(const Sorter *sorter, bool *is_unclear) {
    const Find *list = sorter->finds->list;
    const Fit *fits = sorter->fits;
    const char *why = NULL;
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < sorter->finds->count; i++) {
        if (fits[i] != FIT_NONE && (best == SIZE_MAX || rank_compare(&list[i], fits[i], &list[best],
                                                                     fits[best], &why) > 0)) {
            best = i;
        }
    }
    for (size_t i = 0; is_unclear != NULL && best != SIZE_MAX && i < sorter->finds->count; i++) {
        if (fits[i] == FIT_NONE || i == best ||
            rank_is_courses(list[i].label) > rank_is_courses(list[best].label) ||
            have_same_bytes(&list[i], &list[best])) {
            continue;
        }
        if (rank_compare(&list[best], fits[best], &list[i], fits[i], &why) > 0) {
            notes_add(sorter->notes, "Took %.300s and not %.300s, because it %s.", list[best].label,
                      list[i].label, why);
            sorter->intake->has_other_versions |= fits[i] != FIT_AS_STARTER;
        } else {
            notes_add(sorter->notes, "%.300s and %.300s differ, and nothing says which is meant.",
                      list[best].label, list[i].label);
            *is_unclear = true;
        }
    }
    return best != SIZE_MAX ? &list[best] : NULL;
}

static bool take(const Sorter *sorter, const Find *find, uint8_t lab, const char *name) {
    size_t size = 0;
    char *bytes = read_find(find, &size);
    if (bytes == NULL) {
        notes_add(sorter->notes, "%.300s is over the limit of %d KB, or cannot be read.",
                  find->label, MAX_SOURCE_BYTES / 1024);
        sorter->intake->status = text_ends(name, ".c") ? HANDIN_REFUSED : sorter->intake->status;
        return true;
    }
    const Path path = path_join(sorter->folder, path_join(lab_get(lab)->folder, name).text);
    const bool is_written = file_write(path.text, bytes, size, sorter->problem);
    free(bytes);
    return is_written;
}

/* A lab file starts by including its own header, and is no program or test. */
static bool is_written_for(const Find *find, const char *module) {
    static const char include[] = "\"netcode/";
    size_t size = 0;
    char *text = rank_is_courses(find->label) ? NULL : read_find(find, &size);
    const char *header = text != NULL ? strstr(text, include) : NULL;
    const bool is = header != NULL &&
                    text_starts(header + strlen(include), path_format("%s.h\"", module).text) &&
                    strstr(text, " main(") == NULL;
    free(text);
    return is;
}

static const Find *choose_module(const Sorter *sorter, ModuleId id) {
    const char *module = module_get(id)->name;
    const Hash starter = likeness_of(starter_path(sorter->home, id).text);
    const Path wanted = path_format("%s.c", module);
    for (size_t i = 0; i < sorter->finds->count; i++) {
        const char *name = sorter->names[i].text;
        const bool is_renamed = (text_ends(name, ".c") || text_ends(name, ".txt")) &&
                                is_written_for(&sorter->finds->list[i], module);
        sorter->fits[i] = is_renamed ? FIT_BY_CONTENT : FIT_NONE;
        sorter->fits[i] = strcasecmp(name, wanted.text) == 0 ? FIT_BY_NAME : sorter->fits[i];
        if (sorter->fits[i] != FIT_NONE && starter != 0 &&
            likeness_of(sorter->finds->list[i].path) == starter) {
            sorter->fits[i] = FIT_AS_STARTER;
        }
    }
    bool is_unclear = false;
    const Find *chosen = choose(sorter, &is_unclear);
    sorter->intake->status = is_unclear ? HANDIN_UNCLEAR : sorter->intake->status;
    if (chosen != NULL && sorter->fits[chosen - sorter->finds->list] == FIT_BY_CONTENT) {
        notes_add(sorter->notes, "Took %.300s as %s.", chosen->label, wanted.text);
    }
    return chosen;
}

/* The lab that a header goes with: that of `source` if it is beside it, or the one whose folder it
 * is in, in the same copy of labs/. Otherwise LAB_COUNT. */
static uint8_t lab_of_header(const Find *header, const Find *source, uint8_t source_lab) {
    const Path folders[] = {path_parent(header->label), path_parent(source->label)};
    if (strcmp(folders[0].text, folders[1].text) == 0) {
        return source_lab;
    }
    return strcmp(path_parent(folders[0].text).text, path_parent(folders[1].text).text) == 0
               ? rank_lab_folder(header->label)
               : LAB_COUNT;
}

static bool take_headers(const Sorter *sorter, const Find *source, uint8_t source_lab) {
    const Finds *finds = sorter->finds;
    size_t taken = 0;
    for (size_t i = 0; i < finds->count && taken < MAX_LISTED; i++) {
        const uint8_t lab = text_ends(sorter->names[i].text, ".h")
                                ? lab_of_header(&finds->list[i], source, source_lab)
                                : LAB_COUNT;
        if (lab == LAB_COUNT) {
            continue;
        }
        for (size_t j = 0; j < finds->count; j++) {
            const bool is_version = strcmp(sorter->names[j].text, sorter->names[i].text) == 0 &&
                                    lab_of_header(&finds->list[j], source, source_lab) == lab;
            sorter->fits[j] = is_version ? FIT_BY_NAME : FIT_NONE;
        }
        /* "bits-2.h" may be Canvas's name for bits.h, or its real one. */
        const Find *best = choose(sorter, NULL);
        if (!take(sorter, &finds->list[i], lab, path_name(finds->list[i].label)) ||
            (best != NULL && !take(sorter, best, lab, sorter->names[i].text))) {
            return false;
        }
        taken++;
    }
    return true;
}

static bool take_answers(const Sorter *sorter, uint8_t lab) {
    for (size_t i = 0; i < sorter->finds->count; i++) {
        const char *label = sorter->finds->list[i].label;
        const Name name = name_fold(sorter->names[i].text);
        const bool is_text = text_ends(name.text, ".md") || text_ends(name.text, ".txt");
        const bool is_for_lab =
            rank_lab_folder(label) == lab || rank_lab_folder(label) == LAB_COUNT;
        sorter->fits[i] =
            is_text && is_for_lab && strstr(name.text, "answer") != NULL ? FIT_BY_NAME : FIT_NONE;
        if (sorter->fits[i] != FIT_NONE && answers_are_blank(sorter->finds->list[i].path)) {
            sorter->fits[i] = FIT_AS_STARTER;
        }
        if (!is_text && is_for_lab && strstr(name.text, "answer") != NULL &&
            !rank_is_courses(label)) {
            notes_add(sorter->notes, "%.300s may be the answers; read it in the download.", label);
        }
    }
    bool is_unclear = false; /* which gets a note, and does not hold up the code's mark */
    const Find *chosen = choose(sorter, &is_unclear);
    return chosen == NULL || take(sorter, chosen, lab, ANSWERS_FILE);
}

/* What a manifest, or a list as `netlab borrow` keeps it, says of the copy of labs/ that `source`
 * is in. */
static void read_loans(const Sorter *sorter, const Find *source) {
    const Path labs = path_parent(path_parent(source->path).text);
    const Path manifest = path_join(labs.text, HANDIN_MANIFEST);
    for (const Find *find = sorter->finds->list; find < sorter->finds->list + sorter->finds->count;
         find++) {
        ModuleSet borrowed = 0;
        Problem why;
        if ((strcmp(find->path, manifest.text) == 0 &&
             !handin_read_loans(find->path, &borrowed, &why)) ||
            (strcmp(find->path, borrowed_path(labs.text).text) == 0 &&
             !borrowed_read(labs.text, &borrowed, &why))) {
            const char *cause = strstr(why.text, path_name(find->path));
            notes_add(sorter->notes, "%.300s cannot be read: %.600s.", find->label,
                      cause != NULL ? cause : why.text);
            sorter->intake->status = HANDIN_REFUSED;
        }
        sorter->intake->borrowed |= borrowed;
    }
}

static void note_no_code(const Sorter *sorter, uint8_t lab) {
    enum { FILES_NAMED = 5 };
    Text files = {0};
    for (size_t i = 0; i < sorter->finds->count && i < FILES_NAMED; i++) {
        text_add(&files, "%s%.100s", i > 0 ? ", " : " It has ", sorter->finds->list[i].label);
    }
    notes_add(sorter->notes, "There is no .c file for lab %u.%s%s", lab, files.text,
              sorter->finds->count > FILES_NAMED ? " and more." : "");
    sorter->intake->status = sorter->finds->was_refused ? HANDIN_REFUSED : HANDIN_NO_CODE;
}

static bool sort(const Sorter *sorter, uint8_t lab, ModuleSet borrowed_for_all) {
    Intake *intake = sorter->intake;
    ModuleSet missing = 0;
    for (ModuleId id = MODULE_COUNT; id-- > 0;) {
        const Module *module = module_get(id);
        const bool is_borrowed =
            module->lab != lab && ((borrowed_for_all | intake->borrowed) & MODULE(id)) != 0;
        if ((lab_get(lab)->uses & MODULE(id)) == 0 || is_borrowed) {
            continue;
        }
        const Find *source = choose_module(sorter, id);
        missing |= source == NULL ? MODULE(id) : 0;
        if (source != NULL && module->lab == lab) {
            read_loans(sorter, source);
        }
        if (source != NULL &&
            !(take(sorter, source, module->lab, path_format("%s.c", module->name).text) &&
              take_headers(sorter, source, module->lab))) {
            return false;
        }
    }
    /* As at home, a loan of this whole lab is for the labs after it. */
    intake->borrowed &=
        (intake->borrowed & lab_modules(lab)) == lab_modules(lab) ? ~lab_modules(lab) : ~0U;
    intake->borrowed = (intake->borrowed | missing | borrowed_for_all) & lab_get(lab)->uses;
    if ((intake->borrowed & lab_modules(lab)) == lab_modules(lab)) {
        note_no_code(sorter, lab);
    } else if (missing != 0) {
        notes_add(sorter->notes, "There is no file for lab %s, so the reference stands in%s.",
                  modules_list(missing).text,
                  (missing & lab_modules(lab)) != 0 ? ", and earns nothing" : "");
    }
    return take_answers(sorter, lab);
}

bool intake_take(Intake *intake, const Home *home, const Finds *finds, uint8_t lab,
                 ModuleSet borrowed_for_all, const char *folder, json_t *notes, Problem *problem) {
    *intake = (Intake){.status = HANDIN_GRADED};
    const Sorter sorter = {intake,
                           home,
                           finds,
                           calloc(finds->count + 1, sizeof(Path)),
                           calloc(finds->count + 1, sizeof(Fit)),
                           folder,
                           notes,
                           problem};
    bool works = sorter.names != NULL && sorter.fits != NULL;
    for (size_t i = 0; works && i < finds->count; i++) {
        sorter.names[i] = rank_plain_name(finds->list[i].label);
    }
    works = works ? sort(&sorter, lab, borrowed_for_all) : problem_set(problem, "out of memory");
    free(sorter.names);
    free(sorter.fits);
    return works;
}
