# A student's day: status, hints, watching, borrowing, resetting, and tests of their own.
. grader/tests/harness.sh

ping=labs/00-warmup/ping.c

test_doctor_finds_all_well_and_names_what_is_not() {
    netlab 0 doctor --json
    json_has 'all(.checks[] | select(.needed); .ok) and (.checks[] | select(.name == "display") | .ok == false and .mend != null)'
    mv build/netlab-peer "$scratch/peer"
    netlab 1 doctor
    mv "$scratch/peer" build/netlab-peer
    says "FAIL peers"
    says "Fix: make clean headless"
}

test_status_and_a_bare_grade_follow_the_first_unfinished_lab() {
    fresh_labs
    netlab 0 status
    says "> 0 warmup 0/100 not started"
    says "Read labs/00-warmup/README.md"
    cp solutions/00-warmup/ping.c $ping
    echo 'oops' >>labs/01-broadcast/broadcast.c
    netlab 0 status --json
    json_has '.next_lab == 1 and [.labs[0, 1, 2] | .score, .started] == [100, true, 0, true, 0, false]'
    netlab 0 status
    says "1 broadcast 0/100 does not build"
    netlab 1 grade --json
    json_has '[.labs[].lab] == [1]'
    netlab 0 hint
    says "The code does not build"
    netlab 0 grade --check 0.2
}

test_hints_come_a_step_at_a_time_for_the_part_that_fails() {
    fresh_labs
    for steps in 1 2 3 3; do
        netlab 0 hint --json
        json_has ".lab == 0 and .part == 1 and (.steps | length) == $steps"
    done
    patch -s -o $ping.new solutions/00-warmup/ping.c solutions/00-warmup/mistakes/never-smooths.patch
    mv $ping.new $ping
    netlab 0 hint
    says "check 0.6, which is about part 2: smooth it."
    says "step 1 of 3"
    cp solutions/00-warmup/ping.c $ping
    netlab 0 hint 0
    says "No check of lab 0 fails"
}

await() {
    for _ in $(seq 300); do
        [ "$(grep -c 'Waiting for you to save' "$out")" -lt "$1" ] || return 0
        sleep 0.1
    done
    fail "watch did not finish grading number $1"
}

test_watch_regrades_on_each_save_with_the_last_failure_first() {
    fresh_labs
    make_mistake 00-warmup/ping.c 0.6
    : >"$out"
    build/netlab watch --seconds 90 >"$out" 2>"$err" &
    watcher=$!
    trap 'kill $watcher' EXIT
    await 1
    says "Score: 80/100"
    echo 'oops' >>$ping
    await 2
    says "does not compile"
    cp solutions/00-warmup/ping.c saved.c
    touch -r $ping saved.c # not even the time changes
    mv saved.c $ping
    await 3
    [ "$(grep -A1 '^--- ' "$out" | tail -n 1 | cut -c1-9)" = "pass  0.6" ] || fail "0.6 did not come first"
    says "Score: 100/100 Next: build/netlab watch 1"
}

test_a_borrowed_lab_sticks_is_named_and_earns_nothing() {
    fresh_labs
    cp solutions/04-interpolation/interpolation.c labs/04-interpolation
    netlab 0 borrow 0-3
    netlab 0 grade --check 4.1
    says "code from labs, borrowing 0,1,3"
    netlab 0 run --stage 4 --seconds 1 --json
    json_has '.from == "labs, borrowing 0,1,3"'
    netlab 1 grade 3 --json
    json_has '.score == 0'
    netlab 0 grade --check 1.1 --from solutions --against labs
    netlab 0 grade --check 4.1 --borrow warmup,01-broadcast
    netlab 0 borrow connection --undo --json
    json_has '.borrowed_modules == ["ping", "broadcast", "lockstep", "authority"]'
    netlab 0 borrow 0-8 --undo
    [ ! -e labs/borrowed.txt ]
    printf '\357\273\277# mine\r\n1\r\nlots\r\n' >labs/borrowed.txt
    refuses "borrowed.txt, line 3: there is no lab 'lots'" grade 4
}

test_a_borrowed_lab_without_its_reference_says_what_to_ask_for() {
    fresh_labs
    netlab 0 borrow 1
    mv solutions "$scratch/solutions"
    trap 'mv "$scratch/solutions" solutions' EXIT
    refuses "no solutions/02-lockstep/lockstep.c; ask your instructor for that file" borrow 2
    refuses "stop borrowing with 'borrow 1 --undo'" status
    netlab 0 borrow 1 --undo
    echo '/* mine */' >>$ping
    netlab 0 reset 0
    netlab 1 grade
}

test_reset_never_loses_a_file() {
    fresh_labs
    for version in 1 2; do
        echo "/* version $version */" >$ping
        netlab 0 reset 0
        says "kept as $ping.old-$version"
        cmp $ping labs/.fresh/00-warmup/ping.c
    done
    rm $ping
    netlab 0 reset 0 --json
    json_has '.files[0].kept == null'
    [ "$(cat $ping.old-*)" = "$(printf '/* version 1 */\n/* version 2 */')" ]
    refuses "not one" reset 0 --from solutions
    refuses "which lab" reset
}

# example PAGE WORDS: prints the block of a page that has these words in it.
example() {
    awk -v words="$2" '/^```/ { if (index(block, words)) printf "%s", block; block = ""; inside = !inside; next }
        inside { block = block $0 "\n" }' "$course/docs/$1"
}

test_the_manuals_own_test_and_scenario_run() {
    fresh_labs
    mkdir -p labs/00-warmup/tests labs/04-interpolation/tests
    example debugging.md knows_nothing >labs/00-warmup/tests/mine_test.c
    netlab 0 test 0
    says "Unit tests: 1 of 1 pass."
    scenario=labs/04-interpolation/tests/phone.scenario
    example debugging.md 'netlab scenario' | sed 's/$/\r/' >$scenario
    netlab 0 test 4 --from solutions --json
    json_has '.scenarios[0].status == "pass"'
    printf 'expect events_repeated>0\nexpect desyncs = 0\n' >>$scenario
    netlab 1 test 4 --from solutions
    says "Expected events_repeated>0, but it was 0."
    says "Expected desyncs = 0, but there was nothing to measure."
    netlab 0 replay build/runs/4-phone.scenario.replay
    for bad in 'expect lag < 1' 'expect desyncs ~ 1' 'colour red' 'fps 5'; do
        printf 'netlab scenario 1\n%s\n' "$bad" >$scenario
        netlab 2 test 4 --from solutions
        says "phone.scenario, line 2: "
    done
}

test_files_as_students_save_them_get_the_same_mark() {
    fresh_labs
    { printf '\357\273\277/* José */\r\n'; sed 's/$/\r/' solutions/00-warmup/ping.c; } >$ping
    netlab 0 grade 0
    sed 's/$/\r/' labs/.fresh/01-broadcast/broadcast.c >labs/01-broadcast/broadcast.c
    netlab 0 status --json
    json_has '.labs[1].started == false'
}

test_messages_fit_a_narrow_terminal() {
    fresh_labs
    export COLUMNS=44
    for command in 'grade 0' hint doctor status 'borrow 1' 'run --stage 0 --from solutions --seconds 1'; do
        build/netlab $command 2>&1 | grep -vE 'build/|labs/|Fix:|ode from' | awk 'length > 44 { print; exit 1 }'
    done
}

test_colour_is_for_a_terminal_unless_no_color_is_set() {
    script -qec true /dev/null >/dev/null 2>&1 || return $SKIPPED
    TERM=xterm NO_COLOR='' script -qec 'build/netlab doctor' /dev/null >"$out"
    says "$(printf '\033[32mok')"
    TERM=xterm NO_COLOR=1 script -qec 'build/netlab doctor' /dev/null >"$out"
    never_says "$(printf '\033[32m')"
}

test_completion_offers_commands_flags_and_values() {
    cp "$course/labs/04-interpolation/README.md" labs/04-interpolation
    for shell in bash zsh; do
        command -v $shell >/dev/null || return $SKIPPED
        HOME=$scratch $shell -c 'source grader/assets/completion.sh
            offer() { (
                [ -z "$ZSH_VERSION" ] || setopt ksharrays
                COMP_WORDS=(build/netlab "$@") COMP_CWORD=$#
                _netlab
                echo "${COMPREPLY[*]};"
            ) }
            offer wat; offer grade --see; offer run --network lte-; offer hint ""
            offer debug 4.1; offer sweep --measure hit; offer borrow co' >"$out" 2>"$err"
        says "watch"
        says "--seed --seeds"
        says "lte-driving"
        says "4.10 4.11"
        says "hit_agreement_pct"
        says "connection"
        says "0 1 2 3 4 5 6 7 8"
    done
}

test_editors_are_told_how_each_lab_file_is_built() {
    cd "$course"
    jq -r '.[] | select(.file == "solutions/04-interpolation/interpolation.c") | .arguments | @sh' build/compile_commands.json >"$out"
    [ -s "$out" ]; eval "$(cat "$out") -o /dev/null"
    jq -e 'any(.[]; .file == "labs/04-interpolation/interpolation.c")' build/compile_commands.json >/dev/null
}

test_a_check_can_be_named_wherever_a_lab_can() {
    fresh_labs
    netlab 1 grade 1.2 --json
    json_has '[.labs[].checks[].id] == ["1.2"]'
    netlab 0 hint 1.2
    says "Lab 1 fails"
}

test_a_byte_order_mark_is_no_work_and_blank_answers_are_named() {
    fresh_labs
    { printf '\357\273\277'; sed 's/$/\r/' labs/.fresh/00-warmup/ping.c; } >labs/00-warmup/ping.c
    refuses "still its starter" pack
    printf '# Lab 0\n\nGive the commands.\n\n## 1. First\n' >labs/00-warmup/answers.md
    netlab 1 pack 0
    says "no answer in it yet"
    echo 'It was 50 ms.' >>labs/00-warmup/answers.md
    netlab 1 pack 0
    never_says "no answer in it yet"
    refuses "3 is not borrowed" borrow 3 --undo
}

test_a_failing_unit_test_gives_its_line_and_what_it_printed() {
    fresh_labs
    mkdir -p labs/00-warmup/tests
    printf '#include <%s.h>\n' setjmp stdarg stddef stdint stdio cmocka >labs/00-warmup/tests/own.c
    cat >>labs/00-warmup/tests/own.c <<'END'
static void sums(void **state) { (void)state; puts("got here"); assert_int_equal(1, 2); }
int main(void) { const struct CMUnitTest all[] = {cmocka_unit_test(sums)}; return cmocka_run_group_tests(all, NULL, NULL); }
END
    netlab 1 test 0
    says "own.c:7"
    says "It last printed: got here"
    echo 'int main(void) { return 1; }' >labs/00-warmup/tests/own.c
    netlab 1 test 0
    says "It ended before its first test."
}

run_tests
