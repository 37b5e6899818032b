# Grading works on the machines that students have, or says that its score is provisional.
. grader/tests/harness.sh

needs_sanitizers() {
    [ -e build/netlab-peer-sanitized ] || exit $SKIPPED
}

# before_sanitized_peer STATEMENTS: replaces that program with one that first runs this C. `start` is
# the next byte from the pipe $scratch/starts, if there is one.
before_sanitized_peer() {
    needs_sanitizers
    mv build/netlab-peer-sanitized build/real-peer
    trap 'mv build/real-peer build/netlab-peer-sanitized' EXIT
    cc -w -o build/netlab-peer-sanitized -x c - <<END
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
int main(int argc, char **argv) {
    char start = 0;
    read(open("$scratch/starts", O_RDONLY | O_NONBLOCK), &start, 1);
    $1
    return execv("build/real-peer", argv);
}
END
}

is_provisional_because() {
    netlab 0 grade 0 --from solutions --check 0.7
    says "This is provisional: $1"
}

test_doctor_grades_a_lab_with_no_solutions_here() {
    mv solutions hidden
    trap 'mv hidden solutions' EXIT
    netlab 0 doctor --json
    json_has '[.checks[] | select(.name == "grading").ok] == [true]'
}

test_doctor_fails_if_the_symbol_check_finds_nothing_or_lab_code_does_not_link() {
    mkdir "$scratch/silent"
    cp "$(command -v env | sed 's/env$/true/')" "$scratch/silent/nm"
    chmod -R a+rx "$scratch"
    exits 1 env PATH="$scratch/silent:$PATH" NETLAB_WITHOUT=landlock build/netlab doctor
    says "a forbidden call in the sample lab was not found"
    mv build/libpeer.a hidden.a
    trap 'mv hidden.a build/libpeer.a' EXIT
    netlab 1 doctor
    says "FAIL grading"
    never_says "Grading works here"
}

test_under_a_limit_on_address_space_the_score_is_provisional() {
    needs_sanitizers
    ulimit -v 4000000 2>/dev/null || return $SKIPPED
    is_provisional_because "the sanitizers cannot start while 'ulimit -v' limits memory"
    netlab 0 doctor
    says "Grading works here, but its scores are provisional."
}

test_sanitizers_that_hang_make_the_score_provisional() {
    before_sanitized_peer 'for (;;) {}'
    is_provisional_because "the sanitizers hang as they start"
}

# Where personality() is refused, older sanitizers crash at random, at once or with endless output.
test_sanitizers_that_often_crash_at_the_start_still_give_a_final_score() {
    before_sanitized_peer 'if (start == 99) { raise(SIGSEGV); } while (start == 102) { puts("DEADLYSIGNAL"); }'
    mkfifo -m 666 "$scratch/starts"
    chmod a+rx "$scratch"
    exec 9<>"$scratch/starts"
    printf 'cf.fc.c.' >&9
    export NETLAB_WITHOUT=landlock
    netlab 0 grade 0 --from solutions --check 0.7 --json
    json_has '.provisional == false and .labs[0].checks[0].status == "pass"'
    echo end >&9
    read -r left <&9
    [ "$left" = end ] || fail "the starts that were not used: $left"
}

test_a_refused_personality_changes_nothing() {
    needs_sanitizers
    [ "$(uname)" = Linux ] || return $SKIPPED
    cc -o "$scratch/container" -x c - $(pkg-config --cflags --libs libseccomp) <<'END'
#include <errno.h>
#include <seccomp.h>
#include <unistd.h>
int main(int argc, char **argv) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(personality), 0);
    return argc < 2 || seccomp_load(filter) != 0 || execv(argv[1], argv + 1) != 0;
}
END
    exits 0 "$scratch/container" build/netlab grade 0 --from solutions --check 0.7 --json
    json_has '.provisional == false and .labs[0].checks[0].status == "pass"'
}

test_a_clone_by_git_for_windows_has_the_same_bytes() {
    mkdir "$scratch/origin"
    (cd "$course" && tar -cf - .gitattributes Makefile grader/build.mk grader/scripts grader/tests/stored labs/.starters) |
        tar -xf - -C "$scratch/origin"
    cd "$scratch/origin"
    git init -q .
    git add -A
    git -c user.name=test -c user.email=test@example.org commit -q -m Course
    git -c core.autocrlf=true clone -q . ../windows
    diff -r -x .git . ../windows
}

run_tests
