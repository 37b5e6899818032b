/* Writing a zip file. The sanitizers fail the program if a way out leaks. */
#include "grader/course/zip.h"
#include "testing/scratch.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>

enum { ENTRIES = 1000, ROOM_BYTES = 4096 };

/* They are empty, so that it is the writing of a header that fails, which libarchive takes worst.
 */
static bool add_entries(Zip *zip, Problem *problem) {
    bool is_whole = true;
    for (int i = 0; is_whole && i < ENTRIES; i++) {
        is_whole =
            zip_add(zip, "a/name/that/is/long/enough/to/be/most/of/its/entry", "", 0, problem);
    }
    return is_whole;
}

static void expect_only_the_old_zip(void) {
    DIR *folder = opendir(".");
    int names = 0;
    while (folder != NULL && readdir(folder) != NULL) {
        names++;
    }
    expect(folder != NULL && closedir(folder) == 0 && names == 3, "%d files are there", names - 2);

    Problem problem;
    size_t size = 0;
    char *bytes = file_read("out.zip", ROOM_BYTES, &size, &problem);
    assert_string_equal(bytes, "old");
    free(bytes);
}

static void a_zip_that_is_given_up_leaves_nothing(void **state) {
    (void)state;
    scratch_write("out.zip", "old");
    Zip zip;
    Problem problem;
    assert_true(zip_open(&zip, "out.zip", &problem));
    assert_true(add_entries(&zip, &problem));
    assert_false(zip_close(&zip, false, &problem));
    expect_only_the_old_zip();
}

static void a_zip_that_has_no_room_leaves_nothing(void **state) {
    (void)state;
    scratch_write("out.zip", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);

    Zip zip;
    Problem problem;
    assert_true(zip_open(&zip, "out.zip", &problem));
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM_BYTES, usual.rlim_max}), 0);
    const bool is_written = zip_close(&zip, add_entries(&zip, &problem), &problem);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_false(is_written);
    expect(strstr(problem.text, "out.zip") != NULL, "the problem was: %s", problem.text);
    expect_only_the_old_zip();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zip_that_is_given_up_leaves_nothing),
        cmocka_unit_test(a_zip_that_has_no_room_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
