# Debug printing fails no unit test and no check.
. grader/tests/harness.sh
use_shared_cache

ping=00-warmup/ping.c
cp -R "$course/labs/00-warmup/tests" labs/00-warmup

netlab 0 test 0 --from solutions --json
test_count=$(jq .unit_tests.passed "$out")

test_unit_tests_pass_however_much_is_printed() {
    insert $ping ping_create 'for (int i = 0; i < 3000; i++) { printf("%100d%s", i, i < 2000 ? "\n" : ""); }'
    netlab 0 test 0 --from mine --json
    json_has ".unit_tests | .passed == $test_count and .failed == 0"
}

test_tests_after_one_that_loops_are_still_counted() {
    insert $ping ping_create 'for (volatile int i = 0; i < 2; i = 0) {}'
    netlab 1 test 0 --from mine
    says "0 of $test_count pass"
    says "So $((test_count - 1)) more could not run"
}

test_a_check_passes_with_its_log_cut_short() {
    insert $ping ping_send 'for (int i = 0; i < 300; i++) { fprintf(stderr, "%300d\n", i); }'
    for flag in '' --in-process; do
        netlab 0 grade 0 --from mine --check 0.4 --json $flag
        json_has '.labs[0].checks[0].status == "pass"'
        grep -q "The rest of this step's output is left out" build/runs/0.4.log
        tail -n 1 build/runs/0.4.log | grep -q 'The log is full'
    done
}

run_tests
