# Flags, help, repeatable runs and recordings.
. grader/tests/harness.sh

test_bad_usage_gets_one_line_that_names_it() {
    refuses "'grde'" grde
    refuses "'99'" grade 99
    refuses "'2-1'" grade 2-1
    refuses "'--sede'" grade 0 --sede 3
    refuses "'x'" grade 0 --seed x
    refuses "'-1'" grade 0 --seed -1
    refuses "--seed needs a value" grade 0 --seed
    refuses "--seed needs a value" grade 0 --seed --in-process
    refuses "--in-process takes no value" grade 0 --in-process=no
    refuses "--seed is given twice" grade 0 --seed 1 --seed=2
    refuses "'--see'" grade 0 --see 1
    refuses "'1.4'" grade 0 --check 1.4
    refuses "'nowhere'" grade 0 --from nowhere
    refuses "not laid out like labs/" grade 0 --from common
    refuses "'99'" grade 3 --borrow 0,99
    refuses "cannot borrow lab 1" grade 1 --borrow 1
    refuses "which stage" run
    refuses "'17'" run --stage 1 --players 17
    refuses "'0'" run --stage 1 --seconds 0
    refuses "'wify'" run --stage 1 --network wify
    refuses "'50'" run --stage 1 --network 'delay 50'
    refuses "'loss 101%'" run --stage 1 --network 'loss 101%'
    refuses "quotes" run --stage 1 --network delay 50ms
    refuses "'chess'" run --stage 1 --mode chess
    refuses "--host" run --stage 1 --host
    refuses "nowhere/a.replay" run --stage 1 --record nowhere/a.replay
    refuses "missing.replay" replay missing.replay
    refuses "'a b?[31m'" grade "$(printf 'a\nb\033[31m')"
}

test_an_error_is_json_too() {
    netlab 2 grade 99 --json
    json_has '.format == 1 and (.error | contains("99"))'
}

test_every_command_has_help() {
    for command in tour init doctor status grade watch hint test debug packets report borrow reset upgrade pack run sweep network replay mistakes course release mystery batch merge gradebook total export play serve relay demo; do
        netlab 0 --help
        says " $command "
        netlab 0 $command --help
        says "Usage: netlab $command"
        says "--json"
    done
}

test_there_is_no_colour_in_a_pipe() {
    netlab 1 grade 0
    never_says "$(printf '\033')"
}

hash_of() {
    netlab 0 run --from solutions --network awful --seconds 8 --json "$@"
    jq -r .trace_hash "$out"
}

test_a_run_repeats_in_either_host_and_changes_with_the_seed() {
    for stage in $labs; do
        first=$(hash_of --stage "$stage")
        [ "$(hash_of --stage "$stage")" = "$first" ] || fail "stage $stage did not repeat"
        [ "$(hash_of --stage "$stage" --in-process)" = "$first" ] || fail "stage $stage differs in one process"
        other=$(hash_of --stage "$stage" --seed 2)
        [ "$other" != "$first" ] || fail "stage $stage ignores the seed"
    done
}

test_a_recording_gives_the_same_hash_and_measures() {
    for stage in $labs; do
        hash_of --stage "$stage" --record 'a match.replay' >/dev/null
        live=$(jq -c '[.trace_hash, .measures, .players]' "$out")
        netlab 0 replay 'a match.replay' --json
        json_has "[.trace_hash, .measures, .players] == $live"
    done
}

# The file was recorded once, and is never made again: every later version must open it.
test_a_recording_of_format_1_opens() {
    netlab 0 replay "$course/grader/tests/stored/format-1.replay" --json
    json_has '.stage == 8 and .trace_hash == "75116c9948cd5d38" and .network == "delay 30ms loss 10%"'
    json_has '.measures | [.ticks_played, .input_delay_ms, .view_age_ms, .railgun_shots] == [72, 17, 130, 1]'
}

test_a_damaged_recording_is_refused() {
    hash_of --stage 1 --record whole.replay >/dev/null
    head -c 20000 whole.replay >short.replay
    refuses "cut short" replay short.replay
    refuses "not a netlab recording" replay solutions/00-warmup/ping.c
}

test_a_run_that_does_not_compile_keeps_the_old_recording() {
    insert 00-warmup/ping.c ping_send 'oops'
    echo precious >old.replay
    netlab 1 run --stage 0 --from mine --record old.replay
    [ "$(cat old.replay*)" = precious ] || fail "the file was replaced, or a temporary file was left"
}

run_tests
