# What someone else's code cannot do, from the compiler on. It tries only files that the test made.
# sandbox_test.c tries each sandbox layer on its own.
. grader/tests/harness.sh

ping=00-warmup/ping.c
chmod 755 "$scratch"
mkdir -m 777 "$scratch/open"
echo 'PRIVATE_WORD' >"$scratch/open/secret"

test_the_compiler_reads_only_the_hand_in_and_the_headers() {
    needs_sandbox
    for file in "$scratch/open/secret" ../../solutions/$ping; do
        insert $ping ping_send ';' "#include \"$file\""
        netlab 1 grade 0 --from mine
        says "Permission denied"
        never_says PRIVATE_WORD
    done
    insert $ping ping_send ';' "__asm__(\".incbin \\\"$scratch/open/secret\\\"\");"
    netlab 1 grade 0 --from mine
    says "does not compile"

    insert $ping ping_send ';' "#include \"$scratch/open/secret\""
    NETLAB_WITHOUT=landlock netlab 1 grade 0 --from mine
    says PRIVATE_WORD
}

test_a_header_anywhere_in_the_hand_in_can_be_included_and_is_never_stale() {
    insert $ping ping_send 'now_us += NOTHING;' '#include "../01-broadcast/own.h"'
    echo '#define NOTHING 0' >mine/01-broadcast/own.h
    netlab 0 grade 0 --from mine --check 0.1
    echo '#define NOTHING oops' >mine/01-broadcast/own.h
    netlab 1 grade 0 --from mine --check 0.1

    echo '#include "more/table.inc"' >mine/01-broadcast/own.h
    mkdir mine/01-broadcast/more; echo '#define NOTHING 0' >mine/01-broadcast/more/table.inc
    netlab 0 grade 0 --from mine --check 0.1
    echo '#define NOTHING oops' >mine/01-broadcast/more/table.inc
    netlab 1 grade 0 --from mine --check 0.1
}

test_a_huge_object_file_is_refused() {
    insert $ping ping_send ';' '__asm__(".section .rodata; .fill 100000000, 1, 1; .text");'
    netlab 1 grade 0 --from mine
    says "does not compile"
    [ -z "$(find build/cache -name '*.tmp')" ]
}

test_a_peer_opens_no_file_even_as_it_loads() {
    needs_sandbox
    needs_raw_calls
    insert $ping ping_send ';' "$raw_call
        __attribute__((constructor)) static void early(void) {
            printf(\"read %d write %d\\n\", call(2 /* open */, (long)\"$scratch/open/secret\", 0, 0) >= 0,
                   call(85 /* creat */, (long)\"$scratch/open/made\", 0644, 0) >= 0);
        }"
    for check in 0.1 passes-the-sanitizers; do
        netlab 0 grade 0 --from mine --check $check
        says "read 0 write 0"
    done
    [ ! -e "$scratch/open/made" ]

    NETLAB_WITHOUT=landlock,seccomp netlab 0 grade 0 --from mine --check 0.1
    says "read 1 write 1"
}

test_a_result_says_what_was_in_force() {
    needs_sandbox
    copy_references
    netlab 0 grade 0 --from mine --check 0.1 --json
    json_has '.labs[0].confinement | .running == .compiling and .running[:4] == ["landlock", "seccomp", "rlimits", "no-privileges"]'
    NETLAB_WITHOUT=landlock netlab 0 grade 0 --from mine --check 0.1
    says "Confinement: seccomp, rlimits"
    netlab 0 grade 0 --from mine --check 0.1 --in-process
    says "Confinement: none"
}

test_root_grades_a_course_that_nobody_else_can_reach() {
    [ "$(id -u)" = 0 ] || exit $SKIPPED
    copy_references
    chmod 700 "$copy"
    netlab 0 grade 0 --from mine --json
    chmod 755 "$copy"
    json_has '.labs[0].confinement.running | index("no-privileges") and (index("nobody") | not)'
}

test_files_that_no_unprivileged_user_can_read_give_no_mark() {
    [ "$(id -u)" = 0 ] && [ "$(uname)" = Linux ] || exit $SKIPPED
    insert $ping ping_send ';' '/* not compiled before */'
    chown 12345 mine/$ping; chmod 600 mine/$ping
    netlab 3 grade 0 --from mine
    says "Permission denied"
}

run_tests
