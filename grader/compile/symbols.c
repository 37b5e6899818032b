#include "grader/compile/symbols.h"

#include "grader/compile/cells.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

static const char allowed[] =
    " malloc calloc realloc free aligned_alloc abort qsort bsearch"
    " abs labs llabs imaxabs div ldiv lldiv"
    " memcpy memmove memset memcmp memchr bzero bcmp memset_pattern16"
    " strlen strnlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr strstr"
    " sprintf snprintf vsnprintf"
    " __assert_fail __assert_rtn __stack_chk_fail __stack_chk_guard __chkstk_darwin"
    " _GLOBAL_OFFSET_TABLE_ ";

static const char printing[] =
    " printf vprintf fprintf vfprintf puts putchar putc fputs fputc fwrite"
    " fflush stdout stderr __stdoutp __stderrp ";

typedef struct {
    const char *names;
    const char *advice;
} Advice;

static const Advice advice[] = {
    {" exit _exit _Exit quick_exit raise kill ", "A peer never ends the program. Return instead."},
    {" time clock clock_gettime gettimeofday timespec_get ", "Use the time that you are given."},
    {" sleep usleep nanosleep pause poll select getchar getc fgetc fgets read stdin ",
     "A peer never waits. Return, and it is called again at the next step."},
    {" rand srand random srandom drand48 getrandom arc4random ",
     "Runs must repeat exactly. Use base/random.h."},
    {" socket send sendto recv recvfrom bind connect ", "Packets go through the inbox and outbox."},
    {" sqrt sqrtf sin cos atan2 pow floor ceil round lround fmod exp log ",
     "Floating point differs between machines. Use game/geometry.h and base/integers.h."},
};

/* One line of `nm -f sysv`: name | value | class | type | size | line | section, tab, file:line. */
typedef struct {
    const char *name;
    char class;
    const char *section;
    const char *place; /* "file:line", or empty */
} Symbol;

static char *take_column(char **rest, const char *ends) {
    char *column = *rest + strspn(*rest, " ");
    const size_t length = strcspn(column, ends);
    *rest = column + length + (column[length] != '\0');
    column[length] = '\0';
    column[strcspn(column, " @")] = '\0';
    return column;
}

static bool parse_symbol(char *line, Symbol *symbol) {
    enum { COLUMNS_FROM_CLASS_TO_SECTION = 3 };
    if (strchr(line, '|') == NULL) {
        return false;
    }
    symbol->name = take_column(&line, "|");
    if (text_starts(symbol->name, system_toolchain.symbol_prefix)) {
        symbol->name += strlen(system_toolchain.symbol_prefix);
    }
    take_column(&line, "|");
    symbol->class = take_column(&line, "|")[0];
    for (int i = 0; i < COLUMNS_FROM_CLASS_TO_SECTION; i++) {
        take_column(&line, "|");
    }
    symbol->section = take_column(&line, "\t");
    symbol->place = line;
    return symbol->class != '\0';
}

static bool is_listed(const char *list, const char *name) {
    return strstr(list, path_format(" %s ", name).text) != NULL;
}

/* A constant table of pointers is written once, by the loader, in a section of its own. */
static bool is_mutable(const Symbol *symbol) {
    return strchr("bBdDC", symbol->class) != NULL &&
           !text_starts(symbol->section, ".data.rel.ro") && symbol->name[0] != '.' &&
           symbol->name[0] != '$';
}

static Path place_of(const Unit *unit, const Symbol *symbol) {
    const char *file = path_name(symbol->place);
    const Path ours = path_format("%s:", path_name(unit->source));
    const bool has_line =
        text_starts(file, ours.text) && strcmp(file + strlen(ours.text), "0") != 0;
    return path_format("%s%s", unit->source, has_line ? strchr(file, ':') : "");
}

static void refuse_call(Text *message, const Unit *unit, const Symbol *symbol) {
    const char *why = "Lab code may use the course's headers, memory and strings, and printf.";
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        why = is_listed(advice[i].names, symbol->name) ? advice[i].advice : why;
    }
    text_add(message, "%s uses '%s', which a peer may not. %s", place_of(unit, symbol).text,
             symbol->name, why);
}

/* Returns false, with the reason in `message`, at the first symbol that breaks the rule. */
static bool check_unit(const Unit *unit, char *listing, const Text *imports, bool *prints,
                       Text *message) {
    for (char *line = text_take_line(&listing); line != NULL; line = text_take_line(&listing)) {
        Symbol symbol;
        if (!parse_symbol(line, &symbol)) {
            continue;
        }
        if (is_mutable(&symbol)) {
            text_add(
                message,
                "%s has the mutable global or static '%s'. Many peers run from one copy of your "
                "code, and would share it. Move it into your struct, or make it const.",
                place_of(unit, &symbol).text, symbol.name);
            return false;
        }
        if (strchr("Uwv", symbol.class) == NULL || !is_listed(imports->text, symbol.name)) {
            continue;
        }
        if (is_listed(printing, symbol.name)) {
            *prints = true;
        } else if (!is_listed(allowed, symbol.name)) {
            refuse_call(message, unit, &symbol);
            return false;
        }
    }
    return true;
}

static Text imports_of(char *listing) {
    Text imports = {" "};
    for (char *line = text_take_line(&listing); line != NULL; line = text_take_line(&listing)) {
        Symbol symbol;
        if (parse_symbol(line, &symbol)) {
            text_add(&imports, "%s ", symbol.name);
        }
    }
    return imports;
}

static void plan_listing(const Compiler *compiler, Job *job, const char *command,
                         const char *file) {
    job->args = (Args){0};
    args_add_words(&job->args, command);
    args_add(&job->args, file);
    if (compiler->foreign != NULL) {
        cells_for_reading(&job->cell, compiler->home, file);
    }
}

/* In someone else's library, the rest is the reference. */
static bool is_checked(const Compiler *compiler, const Unit *unit) {
    return compiler->foreign == NULL || unit->is_foreign;
}

/* A listing is kept beside its object, since most of a library's files have not changed. */
static Path listing_path(const Unit *unit) {
    return path_format("%s.symbols", unit->object.text);
}

/* Keeps the listing that the job made. If it had none to make, gives it the one that was kept. */
static bool keep_or_recall(Job *job, const Unit *unit, Problem *problem) {
    const Path path = listing_path(unit);
    if (job->args.count > 0) {
        return file_write(path.text, job->output, strlen(job->output), problem);
    }
    size_t size = 0;
    char *kept = file_read(path.text, sizeof job->output - 1, &size, problem);
    if (kept == NULL) {
        return false;
    }
    memcpy(job->output, kept, size + 1);
    free(kept);
    return true;
}

static BuildEnd check_with(const Compiler *compiler, Unit *units, size_t count, Job *jobs,
                           bool *prints) {
    jobs_run(jobs, count + 1);
    for (size_t i = 0; i <= count; i++) {
        if (jobs[i].end == JOB_FAILED && i < count) {
            /* Not every nm can give line numbers. */
            plan_listing(compiler, &jobs[i], "nm -f sysv", units[i].object.text);
            jobs_run(&jobs[i], 1);
        }
        Problem problem;
        if (jobs[i].end != JOB_SUCCEEDED) {
            problem_set(&problem, "cannot list the symbols of lab code: %.200s", jobs[i].output);
            return compiler_broke(compiler, &problem);
        }
        if (i < count && is_checked(compiler, &units[i]) &&
            !keep_or_recall(&jobs[i], &units[i], &problem)) {
            return compiler_broke(compiler, &problem);
        }
    }
    const Text imports = imports_of(jobs[count].output);
    for (size_t i = 0; i < count; i++) {
        Text message = {0};
        if (!check_unit(&units[i], jobs[i].output, &imports, prints, &message)) {
            *compiler->messages = message;
            units[i].refused = true;
            return BUILD_REFUSED;
        }
    }
    return BUILD_DONE;
}

BuildEnd symbols_check(const Compiler *compiler, Unit *units, size_t count, const char *library,
                       bool *prints) {
    Problem problem;
    Job *jobs = jobs_create(count + 1, &problem);
    if (jobs == NULL) {
        return compiler_broke(compiler, &problem);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_checked(compiler, &units[i]) && !cache_has(listing_path(&units[i]).text)) {
            plan_listing(compiler, &jobs[i], "nm -l -f sysv", units[i].object.text);
        }
    }
    plan_listing(compiler, &jobs[count], "nm -u -f sysv", library);
    const BuildEnd end = check_with(compiler, units, count, jobs, prints);
    free(jobs);
    return end;
}
