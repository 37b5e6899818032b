# Which version of a file batch takes. rank_test.c has the order itself. The files do not compile, which is quick.
. grader/tests/class/fixtures.sh

lab=labs/00-warmup
echo 'meant' >meant
echo 'backup' >backup
echo '#include "own.h"' >includer

# old SOURCE PATH: puts a file there that was saved long ago.
old() {
    put "$1" "$2"
    touch -t 202001010000 "$2"
}

# took FILE STUDENTS...: each was graded, with "meant" as that file.
took() {
    file=$1
    shift
    for student in "$@"; do
        cmp meant "marks/students/$student/labs/$file" || fail "$student has the wrong $file"
        [ "$(jq -r .status "marks/students/$student/result.json")" = graded ] || fail "$student has no mark"
    done
}

mark() {
    rm -rf marks
    batch 0 class --out marks "$@"
    rm -r class
}

test_a_newer_backup_never_beats_the_proper_path() {
    count=0
    for name in $lab/ping-1.c "$lab/ping (2).c" "$lab/ping copy.c" $lab/v1/ping.c v1/ping.c v1/$lab/ping.c \
        labs-2/00-warmup/ping.c 00-warmup/ping.c ping.c; do
        count=$((count + 1))
        old meant class/s$count/$lab/ping.c
        mkdir -p "$(dirname "class/s$count/$name")"
        echo '#include "netcode/ping.h"' >"class/s$count/$name"
    done
    old meant class/zip/$lab/ping.c; put backup packed/00-warmup/ping.c; zipped packed class/zip/handin.zip
    put $starter class/starter/$lab/ping.c; old meant class/starter/v1/ping.c
    mark --lab 0
    took 00-warmup/ping.c $(seq -f 's%g' $count) zip starter
    noted marks s1 "because it is at its proper path"
}

test_later_uploads_and_attempts_win_and_nothing_else_is_guessed() {
    put backup "class/ann/attempt 1/$lab/ping.c"; old meant "class/ann/attempt 2/$lab/ping.c"
    put backup packed/00-warmup/ping.c; zipped packed class/bob.zip
    put meant packed/00-warmup/ping.c; zipped packed "class/bob (1).zip"
    put backup packed/00-warmup/ping.c; zipped packed class/cy_1_10_handin.zip; put meant class/cy_1_11_ping-1.c
    put meant class/di/ping.c; put backup class/di/ping-1.c
    put meant class/ed/ping.c; iconv -t UTF-16 meant >class/ed/ping-1.c
    put backup class/flo_2_10_ping.c; echo damaged >class/flo_2_11_handin.zip
    put backup packed/v1/ping.c; mkdir -p packed/$lab; ln -s nowhere packed/$lab/ping.c; zipped packed class/gus.zip
    put $ping class/hal/solutions/00-warmup/ping.c; put backup class/hal/labs/01-broadcast/broadcast.c
    mark --lab 0
    marks_are marks "ann=0 bob=0 cy-1=0 di=unclear ed=0 flo-2=refused gus=refused hal=no-code"
    took 00-warmup/ping.c ann bob cy-1 ed
    noted marks di "nothing says which is meant"
    noted marks flo-2 "may hold a later version"
}

test_headers_and_answers_are_chosen_in_the_same_way() {
    put includer class/ann/$lab/ping.c; old meant class/ann/$lab/own.h; old meant class/ann/$lab/answers.md
    for name in $lab/own-1.h v1/$lab/own.h $lab/answers-1.md v1/$lab/answers.md; do
        put backup class/ann/$name
    done
    put includer class/bob_1_10_ping.c; put backup class/bob_1_11_own.h; put meant class/bob_1_12_own-1.h
    put backup class/bob_1_13_answers.md; put meant class/bob_1_14_answers-1.md
    put includer class/cy/ping.c; put meant class/cy/own.h; put backup class/cy/own-1.h
    put meant class/di/ping.c; put meant class/di/answers.md; put backup class/di/answers-1.md
    put meant class/ed/ping.c; put meant class/ed/unused.h; put backup class/ed/unused-1.h
    printf '#include "own.h"\n#include "own-2.h"\n' >both; put both class/flo/ping.c
    put meant class/flo/own.h; put backup class/flo/own-2.h
    mark --lab 0
    marks_are marks "ann=0 bob-1=0 cy=unclear di=unclear ed=0 flo=0"
    took 00-warmup/own.h ann bob-1 flo
    took 00-warmup/answers.md ann bob-1
    cmp backup marks/students/flo/labs/00-warmup/own-2.h
}

test_borrowed_labs_make_no_note_and_change_no_status() {
    graded=labs/04-interpolation/interpolation.c
    printf '[lab 4]\nborrow = 0-3\n' >earlier.ini
    put meant class/alone/$graded
    put meant class/messy/$graded; put meant class/messy/ping.c; put backup class/messy/ping-1.c
    mkdir class/messy/labs/01-broadcast; head -c 2000000 /dev/zero >class/messy/labs/01-broadcast/broadcast.c
    put backup class/messy/lab3/answers.md; put meant class/messy/lab4/answers.md
    echo 'lab one' >class/messy/labs/borrowed.txt
    mkdir -p class/none/$lab; ln -s nowhere class/none/$lab/ping.c
    printf '#include "../00-warmup/own.h"\n#include "../top.h"\n' >sharer; put sharer class/sharer/$graded
    put meant class/sharer/$lab/own.h; put meant class/sharer/labs/top.h
    mark --lab 4 --course earlier.ini --json
    marks_are marks "alone=0 messy=0 none=no-code sharer=0"
    json_has '[.marks[] | select(.status == "graded").notes] == [[], [], []]'
    took 00-warmup/own.h sharer
    took top.h sharer
    took 04-interpolation/answers.md messy

    printf '[lab 3]\nborrow = none\n' >none.ini
    put meant class/half/connection.c
    mark --lab 3 --course none.ini --json
    json_has '.marks[0].notes == ["There is no authority.c, so the reference stands in, and earns nothing."]'
}

run_tests
