#include "grader/course/job_lock.h"

#include "base/hash.h"

#include <inttypes.h>

LockEnd job_lock_take(const Home *home, const char *kind, const char *out, const char **folder,
                      Problem *problem) {
    const Hash key = hash_text(HASH_START, path_absolute(out));
    *folder = home_build_path(home, text_format("%s/%016" PRIx64, kind, key));
    const LockEnd end = folder_lock(*folder, problem);
    if (end == LOCK_IN_USE) {
        problem_set(problem, "another netlab is writing %s%.900s", is_folder(out) ? "in " : "",
                    out);
    }
    return end;
}
