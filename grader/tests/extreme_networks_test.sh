# The measures on networks that barely work, or do not: every figure is possible, and missing players are named.
# SEED=N draws other networks.
. grader/tests/harness.sh
use_shared_cache

reference='--from solutions --in-process'
seed=${SEED:-1}

# draw LEAST MOST: sets `drawn` to the next number from the seed.
random_state=$seed
draw() {
    random_state=$(((random_state * 1103515245 + 12345) % 2147483648))
    drawn=$(($1 + random_state / 256 % ($2 - $1 + 1)))
}

# network NAME RULE...
network() {
    file=$1
    shift
    printf '%s\n' 'netlab network 1' "$@" >"$file"
}

# add_network NAME UP DOWN WORDS [RULE]: writes one with those delays in ms, and adds it to `networks` and `delays`.
add_network() {
    network "$1" "all up: delay ${2}ms $4" "all down: delay ${3}ms $4" "${5:-}"
    networks=${networks:+$networks,}$1
    delays="${delays:+$delays,}\"$1\": [$2, $3]"
}

# within_bounds STAGES SECONDS FLAGS...
within_bounds() {
    stages=$1 seconds=$2
    shift 2
    netlab 0 sweep "network=$networks" --stage "$stages" --seconds "$seconds" --players 2 --seed "$seed" $reference --json "$@"
    jq -r --argjson delays "{$delays}" --argjson seconds "$seconds" --argjson players 2 \
        -f "$course/grader/tests/measure_bounds.jq" "$out" >"$err"
    [ ! -s "$err" ] || fail "with SEED=$seed and the delays $delays, these figures are impossible"
}

test_every_measure_is_within_its_physical_bounds() {
    draw 1100 1600
    add_network far $drawn $drawn ''
    draw 1600 2100
    add_network further $drawn $drawn 'loss 2%'
    draw 2200 3500
    add_network slow-up $drawn 20 ''
    add_network slow-down 20 $drawn ''
    draw 1 40
    add_network narrow 50 50 "rate ${drawn}kbit"
    draw 50 95
    add_network lossy 50 50 "loss $drawn%"
    add_network dead 0 0 'loss 100%'
    draw 1 4
    add_network cut-up 50 50 '' "all up from ${drawn}s: blackout"
    add_network cut-down 50 50 '' "all down from ${drawn}s: blackout"
    within_bounds all 12 --mode skirmish
    json_has 'all(.runs[] | select(.value == "dead"); .never_joined == [0, 1])
        and all(.runs[] | select(.value | startswith("cut")); [.dropped[].node] == [0, 1])
        and all(.runs[] | select(.value == "far"); .never_joined + .dropped == [])
        and all(.runs[] | select(.value == "far" and .stage >= 6 and .stage <= 11).measures; .others_delay_ms > 0 and .travel_ms > 0)'
}

test_the_measures_of_a_horde_are_within_their_bounds() {
    draw 1000 1500
    add_network far $drawn $drawn ''
    draw 20 40
    add_network narrow 50 50 "rate ${drawn}kbit"
    within_bounds 9 12 --mode horde --creatures 200
}

test_delays_of_up_to_ten_seconds_are_measured_in_full() {
    draw 3000 9000
    add_network far $drawn $drawn ''
    add_network furthest 10000 10000 'limit 10000'
    within_bounds 0-3,12 32 --mode skirmish
    json_has '[.runs[] | select(.value == "furthest").measures] | .[1].view_age_ms >= 10000 and .[2].input_delay_ms >= 10000'
}

test_a_count_with_nothing_to_count_is_no_figure() {
    netlab 0 run --stage 8 --seconds 0.5 --mode railgun $reference --json
    json_has '.never_joined == [] and .measures.events_lost == null and .measures.events_repeated == null'
    netlab 0 run --stage 2 --seconds 0.5 --network 'loss 100%' --input-delay 1 $reference --json
    json_has '.measures.desyncs == null and .measures.game_speed_pct < 5'
}

test_only_the_player_who_was_cut_off_is_named() {
    network never 'player 2: loss 100%'
    network cut-up 'player 2 up from 1s: blackout'
    network cut-down 'player 2 down from 1s: blackout'
    network brief 'player 2 from 1s for 4s: blackout'
    netlab 0 sweep network=never,cut-up,cut-down,brief --stage 1,2,8,12 --players 3 --seconds 7 $reference --json
    json_has 'all(.runs[]; [.never_joined, [.dropped[] | [.node, (.at_seconds | round)]]]
        == if .value == "never" then [[2], []] elif .value == "brief" then [[], []] else [[], [[2, 6]]] end)'
}

test_run_and_replay_say_who_is_missing() {
    network cut 'players 0,1 from 1s: blackout'
    netlab 0 run --stage 8 --seconds 7 --network cut --slow-link 'loss 100%' $reference --record match.replay
    says "Missing: player 3 never joined; players 0, 1 dropped at 6.0 s."
    never_says events_lost
    netlab 0 replay match.replay
    says "Missing: player 3 never joined; players 0, 1 dropped at 6.0 s."
    says "Slow link: loss 100%"
    netlab 0 replay match.replay --json
    json_has '.slow_link == "loss 100%" and .never_joined == [3] and [.dropped[].node] == [0, 1]
        and all(.measures[]; . == null) and .players[2].view_age_ms > 0'

    mv "$out" match.json
    echo '{"columns": [{"name": "hit_agreement_pct", "order": "desc"}]}' >leaderboard.json
    echo '{"lab": 8, "notes": []}' |
        jq --slurpfile match match.json --slurpfile leaderboard leaderboard.json -f grader/assets/gradescope/results.jq >"$out"
    json_has '.leaderboard == [] and (.output | contains("player 3 never joined, player 0 dropped at 6 s"))'
}

test_a_sweep_marks_missing_players_and_takes_no_mean_of_the_lucky_seeds() {
    netlab 0 sweep loss=0,85,100 --stage 8 --seeds 6 --players 2 --seconds 4 --measure client_down_kbit $reference --out loss
    says "85 missing 100 missing"
    says "loss_pct 100, stage 8, seed 1: players 0, 1 never joined (players were missing on 6 of 6 seeds)"
    grep -q '^85,.*[0-9],,*$' loss.csv || fail "no seed was lucky"
    grep -q '^100,8,1,,*0 1,$' loss.csv
    [ "$(grep -c "class='missing'" loss.svg)" = 2 ]
    [ "$(grep -c '<circle' loss.svg)" = 2 ] # one point, and the legend
    grep -q "players 0, 1 never joined" loss.svg
}

run_tests
