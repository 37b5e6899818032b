# The harness itself: it must reject an assertion that cannot fail, and accept one that can.
. grader/tests/harness.sh

sample=$scratch/sample_test.sh

# Writes a test file. Each argument is one line of its only test, and the first is line 3 of the file.
write_sample() {
    {
        printf '%s\n' '. grader/tests/harness.sh' 'test_sample() {'
        printf '    %s\n' "$@"
        printf '%s\n' '}' run_tests
    } >"$sample"
}

run_sample() {
    (cd "$course" && sh "$sample")
}

test_a_command_whose_failure_is_ignored_is_named_by_its_line() {
    write_sample \
        '! grep -q a b' \
        '! cat a | grep -q b' \
        'a && b' \
        'a && ! b' \
        'a || ! b' \
        'a || { b && c; }' \
        'if a; then ! b; fi' \
        'if a; then b; elif c; then d && e; fi' \
        'if a; then b; else ! c; fi' \
        'case a in b) ! c ;; esac' \
        '(! a; b)' \
        'x="$(a && b; c)"' \
        '{ a && b; } >c' \
        'inner() { ! a; b; }' \
        'a | while read -r b; do ! c; done' \
        'for a in b; do c && d; done'
    exits 1 check_statuses "$sample"
    [ "$(cut -d: -f2 "$out" | uniq | tr '\n' ' ')" = "3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 " ] || fail "it missed a line"
    says 'Write `! command || fail "what went wrong"`'
    says 'Write `a; b` or use two lines'
}

test_a_status_that_is_used_is_accepted() {
    write_sample \
        '! a || fail "no"' \
        'a && b || fail "no"' \
        'a && fail "no"' \
        'a && return' \
        'if ! a && b; then c; fi' \
        'while a && ! b; do c; done' \
        '(cd a && b)' \
        'x=$(a && b)' \
        'a && b &' \
        'echo "! a && b" # ! a && b' \
        '[ ! -e a ]' \
        'if a; then ! b; else c && d; fi'
    exits 0 check_statuses "$sample"
}

test_a_file_with_an_ignored_failure_runs_no_test() {
    write_sample '! true' 'true'
    exits 1 run_sample
    says "sample_test.sh:3:"
    never_says "RUN"
}

# Each test file is checked when it runs. These are the files that tests source.
test_the_shared_files_ignore_no_failure() {
    for file in harness.sh golden.sh background.sh class/fixtures.sh class/marks.sh; do
        exits 0 check_statuses "$course/grader/tests/$file"
    done
}

test_jq_refuses_to_order_null() {
    for filter in '.x < 1' '.x <= 1' '1 > .x' '1 >= .x' 'all(.list[]; . < 2)' '(.x < 1)? // true'; do
        exits $NULL_COMPARED jq -n "{list: [1, null]} | $filter"
        rm "$scratch/null-comparisons"
    done
    echo '{"one": 1, "two": 2}' >"$out"
    json_has '[.one < .two, .one <= .one, .two > .one, .one >= .one, .x == null or .x < 1] == [true, true, true, true, true]
        and ([.one < .one, .two <= .one, .one > .one, .one >= .two] | any | not)'
}

test_ordering_null_fails_the_test_even_where_the_status_is_lost() {
    write_sample 'echo "$(jq -n ".x <= 1")"'
    exits 1 run_sample
    says "This filter compared null"
    says "[ FAILED ] test_sample"
}

run_tests
