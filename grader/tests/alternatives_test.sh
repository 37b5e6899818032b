# The grader is fair to a second design, and the two designs work together. `make fairness` runs this with FULL=yes,
# which mixes them in every lab. Otherwise it mixes them in labs 1, 2 and 8, which between them run every core module.
. grader/tests/harness.sh
use_shared_cache

[ -n "${FULL:-}" ] || tank_labs="1 2 8"

test_the_alternatives_get_full_marks() {
    netlab 0 grade all --from alternative --json
    json_has '.score == .max_score and all(.labs[]; .warnings == "")'
}

test_a_fragment_that_is_lost_five_times_costs_no_points() {
    netlab 0 grade 10.5 --from alternative --seed 833
}

# In lab 9 each has an encoding of its own.
test_the_two_play_each_other_from_either_side() {
    shared=$(printf '%s\n' $tank_labs | grep -vx 9 | paste -s -d , -)
    netlab 0 grade "$shared" --from alternative --against solutions --in-process
    netlab 0 grade "$shared" --from solutions --against alternative --in-process
}

test_each_passes_on_the_others_earlier_labs() {
    for lab in $(printf '%s\n' $tank_labs | grep -vx '[012]'); do
        earlier=$(echo $labs | tr ' ' '\n' | head -n "$lab" | paste -s -d , -)
        netlab 0 grade "$lab" --from alternative --borrow "$earlier" --in-process

        copy_references
        for folder in $(ls -d mine/[0-9]* | head -n "$lab"); do
            cp "$folder"/alternative/*.c "$folder"
        done
        netlab 0 grade "$lab" --from mine --in-process
    done
}

test_the_halves_of_a_lab_mix() {
    netlab 0 grade 9 --from alternative --borrow delta --in-process
    netlab 0 grade 3 --from alternative --borrow connection --in-process
    copy_references
    cp mine/03-client-server/alternative/connection.c mine/03-client-server
    netlab 0 grade 3 --from mine --in-process
}

run_tests
