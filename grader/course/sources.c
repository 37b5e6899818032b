#include "grader/course/sources.h"

#include "base/decimal.h"
#include "grader/course/handin.h"

#include <string.h>

Path sources_module_file(const char *folder, const char *inner, ModuleId id) {
    const Module *module = module_get(id);
    return path_join(
        folder, path_format("%s/%s%s.c", lab_get(module->lab)->folder, inner, module->name).text);
}

bool sources_find(Sources *sources, const Home *home, const char *from, Problem *problem) {
    const bool is_alternative = strcmp(from, "alternative") == 0 && !is_folder(from);
    const bool is_ours = strcmp(from, "labs") == 0 || strcmp(from, "solutions") == 0;
    Path folder = path_format("%s", from);
    if (is_alternative || (is_ours && !is_folder(from))) {
        folder = home_path(home, is_alternative ? "solutions" : from);
    }
    sources->handed_in = 0;
    if (is_file(folder.text) && !handin_unpack(home, from, &folder, &sources->handed_in, problem)) {
        return false;
    }
    if (!is_folder(folder.text) && (is_alternative || strcmp(from, "solutions") == 0)) {
        return problem_set(problem,
                           "this copy has no solutions/; leave out --from to use your own code");
    }
    if (!is_folder(folder.text)) {
        return problem_set(problem, "there is no folder '%s' to take lab files from", folder.text);
    }
    bool any = false;
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        sources->files[module] =
            sources_module_file(folder.text, is_alternative ? "alternative/" : "", module);
        any = any || is_folder(path_parent(sources->files[module].text).text);
    }
    sources->root = folder;
    sources->is_foreign = !is_same_file(folder.text, home_path(home, "labs").text) &&
                          !is_same_file(folder.text, home_path(home, "solutions").text);
    sources->folder = is_alternative || sources->handed_in != 0 ? path_format("%s", from) : folder;
    sources->borrowed = 0;
    return any ||
           problem_set(problem, "'%s' is not laid out like labs/: it has no folder such as %s",
                       from, lab_get(1)->folder);
}

bool sources_have_reference(const Home *home, ModuleSet modules) {
    Sources sources = {0};
    Problem ignored;
    return sources_borrow(&sources, home, modules, &ignored);
}

bool sources_borrow(Sources *sources, const Home *home, ModuleSet modules, Problem *problem) {
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        if ((modules & MODULE(module)) == 0) {
            continue;
        }
        sources->files[module] = sources_module_file(home_path(home, "solutions").text, "", module);
        if (!is_file(sources->files[module].text)) {
            return problem_set(problem,
                               "cannot borrow %.20s: this copy has no %.600s; ask your instructor "
                               "for that file, and put it there",
                               modules_list(MODULE(module)).text, sources->files[module].text);
        }
    }
    sources->borrowed |= modules;
    return true;
}

/* A module's name, a lab's number, or a range of those. */
static ModuleSet modules_named(const char *word) {
    int64_t first = 0;
    const char *rest = strchr(word, '.') == NULL ? decimal_read(word, 1, &first) : NULL;
    int64_t last = first;
    rest = rest != NULL && *rest == '-' ? decimal_read(rest + 1, 1, &last) : rest;
    const bool is_range = rest != NULL && *rest == '\0' && last < LAB_COUNT;
    ModuleSet named = 0;
    for (ModuleId id = 0; id < MODULE_COUNT; id++) {
        const Module *module = module_get(id);
        if (strcmp(word, module->name) == 0 ||
            (is_range && module->lab >= first && module->lab <= last)) {
            named |= MODULE(id);
        }
    }
    return named;
}

bool modules_parse(const char *list, ModuleSet *modules, Problem *problem) {
    *modules = 0;
    for (const char *word = list;; word += strcspn(word, ",") + 1) {
        word += strspn(word, " ");
        const size_t length = strcspn(word, ",");
        const ModuleSet named = modules_named(path_format("%.*s", (int)length, word).text);
        if (named == 0) {
            return problem_set(problem,
                               "there is no lab '%.*s': give labs from 0 to %d, or connection or "
                               "authority for one half of lab 3",
                               (int)length, word, LAB_COUNT - 1);
        }
        *modules |= named;
        if (word[length] == '\0') {
            return true;
        }
    }
}

Text modules_list(ModuleSet modules) {
    Text list = {0};
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        const uint8_t lab = module_get(module)->lab;
        const char *comma = list.text[0] != '\0' ? "," : "";
        if ((modules & lab_modules(lab)) == lab_modules(lab)) {
            text_add(&list, "%s%u", comma, lab);
            modules &= ~lab_modules(lab);
        } else if ((modules & MODULE(module)) != 0) {
            text_add(&list, "%s%s", comma, module_get(module)->name);
        }
    }
    return list;
}

Text sources_describe(const Sources *sources, const Sources *rival, uint8_t stage) {
    const ModuleSet uses = lab_get(stage)->uses;
    Text text = {0};
    text_add(&text, "%s", sources->folder.text);
    if ((sources->borrowed & uses) != 0) {
        text_add(&text, ", borrowing %s", modules_list(sources->borrowed & uses).text);
    }
    if (rival != NULL) {
        text_add(&text, ", against %s", rival->folder.text);
    }
    text_make_safe(text.text);
    return text;
}
