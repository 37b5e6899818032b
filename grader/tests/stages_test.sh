# Each stage of the reference does what the handouts promise, in whole matches outside the checks.
. grader/tests/harness.sh
use_shared_cache

run_reference() {
    netlab 0 run --from solutions --in-process --json "$@"
    json_has '.offence == null'
}

test_stage_4_is_smooth_where_stage_3_freezes() {
    run_reference --stage 3 --network 'delay 50ms 10ms loss 5%'
    json_has '.measures.frozen_frames_pct > 50'
    for flags in '' '--fps 30' '--fps 144' '--snapshot-ticks 6'; do
        run_reference --stage 4 --network 'delay 50ms 10ms loss 5%' $flags
        json_has '.measures.frozen_frames_pct <= 1'
    done
}

test_stage_5_draws_shells_ten_times_nearer() {
    run_reference --stage 4 --network 'delay 100ms 10ms'
    before=$(jq .measures.shell_error "$out")
    run_reference --stage 5 --network 'delay 100ms 10ms'
    json_has ".measures.shell_error * 10 < $before"
}

test_stage_6_answers_keys_within_a_tick_and_a_frame() {
    for delay in 0 50 250; do
        run_reference --stage 6 --network "delay ${delay}ms"
        json_has 'all(.players[]; .input_delay_ms <= 33)'
    done
}

test_stage_7_loses_nothing_on_a_very_bad_link() {
    run_reference --stage 6 --network 'delay 75ms 10ms loss 25% duplicate 5%'
    json_has '.measures | .events_lost > 0 and .inputs_on_time_pct < 80'
    run_reference --stage 7 --network 'delay 75ms 10ms loss 25% duplicate 5%'
    json_has '.measures | .events_lost == 0 and .events_repeated == 0 and .inputs_on_time_pct >= 99'
}

test_ordered_snapshots_stall_only_when_one_is_lost() {
    run_reference --stage 7 --network 'delay 75ms' --ordered-state
    json_has '.measures.view_age_ms < 200'
    run_reference --stage 7 --network 'delay 75ms loss 10%' --ordered-state
    json_has '.measures.view_age_ms > 300'
}

test_stage_8_agrees_with_the_screen_where_stage_7_does_not() {
    run_reference --stage 7 --mode railgun --seconds 60 --network 'delay 100ms'
    json_has '.measures.hit_agreement_pct < 50'
    run_reference --stage 8 --mode railgun --seconds 500 --network 'delay 125ms'
    json_has '.measures | .hit_agreement_pct >= 99 and .railgun_shots >= 1000'
}

test_a_match_goes_from_lobby_to_victory_on_every_preset() {
    for network in $(build/netlab network --json | jq -r '.presets[].name'); do
        for match in '--players 2 --seconds 400' '--players 16 --seconds 70'; do
            run_reference --stage 8 --network $network $match
            json_has '.measures | .victories >= 1 and .score_disputes == 0 and .events_repeated == 0'
        done
    done
}

test_a_host_plays_at_every_stage() {
    for stage in 3 4 5 6 7 8; do
        run_reference --stage $stage --host --mode teams --network home-wifi --seconds 20
        json_has 'all(.players[]; .input_delay_ms != null)'
    done
}

test_a_stage_8_match_is_the_same_in_processes_and_from_its_recording() {
    run_reference --stage 8 --network awful --seconds 10 --record match.replay
    first=$(jq -c '[.trace_hash, .measures]' "$out")
    netlab 0 run --from solutions --json --stage 8 --network awful --seconds 10
    json_has "[.trace_hash, .measures] == $first"
    netlab 0 replay match.replay --json
    json_has "[.trace_hash, .measures] == $first"
}

test_a_flag_for_a_later_stage_is_refused() {
    netlab 2 run --stage 7 --max-rewind 100
    says '--max-rewind means nothing before stage 8'
    netlab 2 run --stage 4 --view-ahead -1001
    says 'from -1000 to 1000'
}

run_tests
