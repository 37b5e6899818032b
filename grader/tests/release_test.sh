# The students' copy of the course: what is not in it, and that it works without that.
. grader/tests/harness.sh

# An instructor's tree, with work and private files in it.
(cd "$course" && cp -R Makefile README.md .clang-format .clang-tidy .git[ai]* docs grader "$copy")
for lab in "$course"/labs/[0-9]*; do
    cp "$lab/README.md" "$lab/hints.md" "$lab/answers.md" "labs/${lab##*/}"
done
cp solutions/08-lag-compensation/compensation.c labs/08-lag-compensation
for file in course.ini grader/marks.csv labs/00-warmup/answers.md labs/00-warmup/ping.c.old-1; do
    echo 'PRIVATE-WORD' >>"$file"
done
mkdir .git
students="$scratch/the students'"
build/netlab release --out "$students" --solutions-through 1 >"$out" 2>"$err" || fail "release failed"
cp -R build "$scratch/build"

enter() {
    cd "$students"
    [ -d build ] || cp -R "$scratch/build" build
}

test_it_has_no_solution_note_or_private_file() {
    cd "$students"
    [ "$(find solutions -type f | sort | xargs)" = "solutions/00-warmup/ping.c solutions/01-broadcast/broadcast.c" ]
    [ "$(grep -rl 'PRIVATE-WORD' .)" = ./grader/tests/release_test.sh ]
    [ ! -e .git ] && [ -z "$(find . -name '*.patch')" ]
    [ -z "$(grep -rl '// >>>' labs)" ]
    cmp labs/08-lag-compensation/compensation.c "$scratch/labs/08-lag-compensation/compensation.c"
    grep -q '^## 1\.' labs/00-warmup/answers.md
}

test_it_has_all_that_the_build_reads() {
    cd "$students"
    make -n -f grader/build.mk sdl-programs test-programs >"$out"
    (cd "$course" && make -n -B -f grader/build.mk sdl-programs test-programs) >"$err"
    [ "$(grep -c -- ' -c ' "$out")" = "$(grep -c -- ' -c ' "$err")" ]
    rm -rf build
}

test_the_tour_and_the_demos_are_recordings() {
    enter
    netlab 0 tour
    says "a recording"
    says "8 lag-compensation 100"
    netlab 0 tour --json
    json_has '.score == 1300'
    refuses "--from labs" tour --network lte
    netlab 0 demo prediction --screenshot scene.png
    says "a recording of the reference"
    [ -s scene.png ]
    refuses "needs solutions/" demo --lecture
    refuses "leave out --from" run --stage 3 --from solutions
}

test_play_takes_the_highest_stage_that_passes() {
    enter
    netlab 0 play --bot --seconds 0.1 --json
    json_has '.stage == 1 and .from == "labs"'
    cp "$copy/solutions/02-lockstep/lockstep.c" labs/02-lockstep
    netlab 0 play --bot --seconds 0.1 --json
    json_has '.stage == 2'
}

test_checks_are_scored_and_released_references_can_be_borrowed() {
    enter
    cp "$copy"/solutions/03-client-server/*.c labs/03-client-server
    netlab 0 grade 3 --borrow 0,1 --in-process
    refuses "ask your instructor" borrow 4
}

test_the_tests_that_need_solutions_skip() {
    enter
    sh grader/tests/mistakes_test.sh >"$out"
    says "SKIPPED"
    never_says "FAILED"
    ! sh grader/scripts/starters.sh 2>"$err"
    cmp labs/.starters "$scratch/labs/.starters"
}

test_a_bad_place_is_refused() {
    refuses "is there already" release --out common
    refuses "among the course's own files" release --out docs/students
    refuses "there is no folder nowhere" release --out nowhere/students
    refuses "where to write it" release
}

run_tests
