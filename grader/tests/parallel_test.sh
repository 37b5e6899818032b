# Grading gives the same results and evidence however many jobs run, and whether or not peers share a process.
. grader/tests/harness.sh
use_shared_cache

# grade_into FOLDER ARGUMENTS...: keeps the JSON of a grading that fails, with its recordings and logs.
grade_into() {
    folder=$1
    shift
    rm -rf build/runs "$folder"
    netlab 1 grade "$@" --json
    cp -R build/runs "$folder"
    cp "$out" "$folder/result.json"
}

# Moves mine/ to labs/, where it is the student's own code.
adopt_mine() {
    fresh_labs
    for file in mine/[0-9]*/*.c; do
        cp "$file" "labs/${file#mine/}"
    done
}

test_labs_and_checks_give_the_same_json_and_evidence_in_parallel() {
    insert 00-warmup/ping.c ping_send 'printf("to %u\n", ping->other);'
    adopt_mine
    make_mistake 01-broadcast/broadcast.c 1.7
    cp "$scratch/labs/02-lockstep/lockstep.c" labs/02-lockstep
    grade_into serial 0-2 --jobs 1
    json_has '[.labs[].checks[].status] | unique == ["fail", "pass", "skip"]'
    [ -s serial/0.1.log ]
    [ -s serial/1.7.replay ]
    grade_into parallel 0-2 --jobs 5
    diff -r serial parallel
}

test_labs_are_reported_in_order() {
    fresh_labs
    cp solutions/00-warmup/ping.c labs/00-warmup
    echo oops >labs/01-broadcast/broadcast.c # so that lab 1 ends first
    netlab 1 grade 0-1 --jobs 1
    cp "$out" serial.txt
    netlab 1 grade 0-1 --jobs 2
    diff serial.txt "$out"
}

test_the_lowest_seed_that_fails_is_reported() {
    insert 00-warmup/ping.c ping_receive 'if (now_us < 40000 && packet->arrived_us % 8 == 0) { abort(); }' \
        '#include <stdlib.h>'
    adopt_mine
    grade_into serial 0.1 --seeds 40 --jobs 1
    json_has '.labs[0].checks[0].rerun | endswith("--seed 3")'
    grade_into parallel 0.1 --seeds 40 --jobs 8
    diff -r serial parallel
}

# Code from --from always has a process for each peer.
test_a_crash_in_a_shared_process_is_explained_as_it_is_apart() {
    insert 00-warmup/ping.c ping_send 'if (ping->other == 0) { *(volatile int *)8 = 1; }'
    adopt_mine
    netlab 1 grade 0.1 --from mine --json
    apart=$(jq -r '.labs[0].checks[0].message' "$out" | head -n 1 | sed 's|mine/|labs/|')
    netlab 1 grade 0.1
    says "player 1 crashed at labs/00-warmup/ping.c:$line"
    says "$apart"
}

test_a_shared_process_passes_nothing_that_breaks_a_peers_limits() {
    fresh_labs
    for case in 'ran out of memory:free(*(void *volatile *)&(void *){malloc(125 << 20)});' \
        'stuck in a loop:for (volatile int spin = 0;; spin = 1) {}'; do
        insert 00-warmup/ping.c ping_send "${case#*:}" '#include <stdlib.h>'
        adopt_mine
        netlab 1 grade 0.1
        says "${case%%:*}"
        rm -r mine
    done
}

# The name analysis cannot see a variable that is defined in assembly.
test_only_a_students_own_peers_share_a_process() {
    needs_raw_calls
    insert 00-warmup/ping.c ping_send 'int *seen; __asm__("lea peers_seen(%%rip), %0" : "=r"(seen));
        *seen |= 1 << ping->other;
        if (*seen != 3 && ++seen[1] > 10) { abort(); }' '#include <stdlib.h>
        __asm__(".lcomm peers_seen, 8");'
    adopt_mine
    netlab 0 grade 0.1
    netlab 1 grade 0.1 --from mine
    says "aborted"
    netlab 1 grade 0.1 --against labs
    says "aborted"
}

run_tests
