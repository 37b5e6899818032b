# What a student gets from `netlab grade` when their code is partly right.
. grader/tests/harness.sh

forget_the_wrap() {
    insert 01-broadcast/broadcast.c sequence_is_newer 'return a > b;'
}

test_one_bug_costs_one_check_and_its_commands_work() {
    forget_the_wrap
    netlab 1 grade 1 --from mine --seed 7 --json
    json_has '.score == 90 and [.labs[0].checks[] | select(.status == "fail") | .id] == ["1.7"]'
    message=$(jq -r '.labs[0].checks[6].message' "$out" | head -n 1)
    recording=$(jq -r '.labs[0].checks[6].recording' "$out")

    sh -c "$(jq -r '.labs[0].checks[6].rerun' "$out")" >"$out" 2>"$err" && fail "the rerun passed"
    says "$message"
    says "Score: 0/10"

    netlab 0 replay "$recording"
    says "$message"
    says "STATE sequence=655"
}

test_an_edit_is_seen_at_once_and_old_artifacts_go() {
    forget_the_wrap
    netlab 1 grade 1 --from mine --check 1.7
    copy_references
    netlab 0 grade 1 --from mine --check crosses-the-wrap
    [ ! -e build/runs/1.7.replay ] || fail "the old recording is still there"
}

test_printf_is_tagged_with_peer_and_time() {
    insert 00-warmup/ping.c ping_send 'printf("to %u\n", ping->other);'
    netlab 0 grade 0 --from mine --check 0.3
    says "[0.017 s, player 1] to 0"
    netlab 0 run --stage 0 --from mine --seconds 1 --in-process --json
    json_has '.stage == 0'
    says "[0.017 s, player 0] to 1"
}

test_unit_tests_explain_and_earn_nothing() {
    mkdir -p labs/00-warmup/tests
    cat >labs/00-warmup/tests/own_test.c <<'TEST'
#include "testing/expect.h"
static void sums(void **state) { (void)state; expect(1 + 1 == 3, "It came to %d.", 1 + 1); }
static void truth(void **state) { (void)state; expect(1 + 1 == 2, "It did not."); }
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sums), cmocka_unit_test(truth)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
TEST
    netlab 0 grade 0 --from solutions
    rm -r labs/00-warmup/tests
    says "Unit tests: 1 of 2 pass."
    says "sums It came to 2."
    says "Score: 100/100"
}

test_an_earlier_lab_is_blamed_and_can_be_borrowed() {
    copy_references
    cp labs/01-broadcast/broadcast.c mine/01-broadcast
    netlab 1 grade 3 --from mine
    says "in place of your lab 1."
    says "Borrow: build/netlab grade 3 --from mine --borrow 1 "
    netlab 0 grade 3 --from mine --borrow 1 --json
    json_has '.score == 100 and .labs[0].borrowed == [1]'
}

test_an_earlier_lab_that_does_not_compile_is_blamed() {
    insert 00-warmup/ping.c ping_send 'oops'
    netlab 1 grade 3 --from mine
    says "That file is from lab 0"
    says "--borrow 0"
}

test_an_innocent_earlier_lab_is_not_blamed() {
    forget_the_wrap
    cp labs/03-client-server/authority.c mine/03-client-server
    netlab 1 grade 3 --from mine
    says "Score: 42/100"
    never_says "--borrow"
}

test_a_borrowed_half_earns_nothing() {
    copy_references
    cp labs/03-client-server/connection.c mine/03-client-server
    netlab 0 grade 3 --from mine --borrow connection --json
    json_has '.score == 58 and .labs[0].borrowed_modules == ["connection"]'
}

test_without_solutions_checks_still_run_and_borrowing_says_why_not() {
    copy_references
    cp labs/01-broadcast/broadcast.c mine/01-broadcast
    mv solutions hidden
    trap 'mv hidden solutions' EXIT
    netlab 0 grade 2 --from mine
    netlab 1 grade 3 --from mine
    says "fails its own check 1.1"
    netlab 2 grade 3 --from mine --borrow 1
    says "ask your instructor"
}

test_without_sanitizers_the_mark_is_provisional() {
    if [ -e build/netlab-peer-sanitized ]; then
        mv build/netlab-peer-sanitized hidden
        trap 'mv hidden build/netlab-peer-sanitized' EXIT
    fi
    netlab 0 grade 0 --from solutions --json
    json_has '.score == 100 and .provisional and any(.labs[0].checks[]; .name == "passes-the-sanitizers" and .status == "skip")'
    netlab 1 grade 0 --json
    json_has '.score == 0'
}

test_a_broken_grader_gives_no_mark() {
    mv build/netlab-peer hidden
    trap 'mv hidden build/netlab-peer' EXIT
    # Someone else's code always needs that program. A student's own needs it once a match has failed.
    copy_references
    fresh_labs
    for code in mine labs; do
        netlab 3 grade 0 --from $code --json
        json_has 'has("error") and (has("score") | not)'
    done
}

test_files_work_as_editors_save_them() {
    copy_references
    reference=solutions/00-warmup/ping.c
    { printf '\357\273\277/* caf\351 */\r\n'; sed "s/\$/$(printf '\r')/" $reference; } >mine/00-warmup/ping.c
    netlab 0 grade 0 --from mine --check 0.1
    tr '\n' '\r' <$reference >mine/00-warmup/ping.c
    netlab 0 grade 0 --from mine --check 0.1
    { printf '\377\376'; iconv -f UTF-8 -t UTF-16LE $reference; } >mine/00-warmup/ping.c
    netlab 0 grade 0 --from mine --check 0.1
}

test_generating_starters_never_overwrites_an_edit() {
    mkdir -p grader/scripts
    cp "$course"/grader/scripts/starter* grader/scripts
    sh grader/scripts/starters.sh work >"$out"
    echo '/* my work */' >>work/00-warmup/ping.c
    echo '/* an update */' | tee -a solutions/00-warmup/ping.c >>solutions/01-broadcast/broadcast.c
    sh grader/scripts/starters.sh work >"$out"
    sh grader/scripts/starters.sh work >"$out"
    grep -q 'my work' work/00-warmup/ping.c || fail "the edit was lost"
    grep -q 'an update' work/01-broadcast/broadcast.c || fail "the untouched starter was not updated"
}

run_tests
