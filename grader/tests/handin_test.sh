# Packing a hand-in, grading one, and taking an update of the course.
. grader/tests/harness.sh

start_work() {
    fresh_labs
    cp solutions/00-warmup/ping.c labs/00-warmup
    echo 'About three ticks.' >labs/00-warmup/answers.md
}

test_a_hand_in_gets_the_mark_of_its_folder_and_has_only_the_students_files() {
    start_work
    echo 'secret' >labs/00-warmup/diary.txt
    netlab 0 borrow 1
    netlab 0 pack --out 'José lab.zip' --json
    json_has '.score == 100 and [.labs[].lab] == [0] and .labs[0].from == "José lab.zip"'
    touch labs/00-warmup/ping.c
    netlab 0 pack
    cmp build/handin.zip 'José lab.zip'
    fresh_labs
    netlab 0 grade --from build/handin.zip --json
    json_has '.score == 100'
    unzip -qo build/handin.zip -d unzipped
    [ "$(ls unzipped/00-warmup | xargs)" = "answers.md ping.c" ]
    cmp unzipped/01-broadcast/broadcast.c labs/.fresh/01-broadcast/broadcast.c
    jq -e '.format == 2 and .labs == [0] and .borrowed == "1"' unzipped/netlab-manifest.json >/dev/null
}

test_pack_shows_what_was_left_out() {
    start_work
    touch labs/00-warmup/beside.h outside.h
    echo '#include "beside.h"' >>labs/00-warmup/ping.c
    netlab 0 pack
    echo '#include "../../outside.h"' >>labs/00-warmup/ping.c
    netlab 0 grade 0 --check 0.1
    netlab 1 pack
    says "outside.h"
    refuses "not a .zip file" pack --out labs/00-warmup/ping.c
    fresh_labs
    refuses "every file is still its starter" pack
}

test_a_stored_hand_in_still_opens() {
    netlab 1 grade --from "$course/grader/tests/stored/format-2.zip" --json
    json_has '[.labs[] | .lab, .score] == [8, 0] and (.labs[0].checks[0].message | contains("first release") | not)'
    netlab 1 grade --from "$course/grader/tests/stored/format-1.zip" --json
    json_has '[.labs[].lab] == [0, 4] and .labs[1].borrowed == [3] and all(.labs[].checks[0]; .recording != null)'
}

# rezip COMMAND: makes changed.zip, of a good hand-in after that command has been run in its folder.
rezip() {
    rm -rf wrapper changed.zip
    unzip -q good.zip -d wrapper
    (cd wrapper && eval "$1")
    zip -qry changed.zip wrapper
}

test_a_bad_hand_in_is_refused_with_its_cause() {
    start_work
    netlab 0 pack --out good.zip
    rezip 'mkdir -p __MACOSX/00-warmup && echo junk >__MACOSX/00-warmup/._ping.c'
    netlab 0 grade --from changed.zip --check 0.1
    while IFS='|' read -r change cause; do
        rezip "$change"
        refuses "$cause" grade --from changed.zip
    done <<'END'
rm netlab-manifest.json|it has no netlab-manifest.json
echo '{' >netlab-manifest.json|its manifest is not JSON
echo '{"format": 3}' >netlab-manifest.json|it is in format 3
rm 00-warmup/answers.md|lists 00-warmup/answers.md, which is not in it
ln -sf answers.md 00-warmup/ping.c|00-warmup/ping.c in it is a link
mkdir old && cp -R 00-warmup old|twice
dd if=/dev/zero of=00-warmup/big.h bs=1024 count=1025 2>/dev/null|over the limit of 1024 KB
touch $(seq 1000)|over the limit of 1000 entries
END
    head -c 3000 good.zip >changed.zip
    refuses "it is damaged, or is not a zip file" grade --from changed.zip
    refuses "is not a zip file" grade --from labs/00-warmup/ping.c
}

test_no_path_in_a_hand_in_is_written_to() {
    start_work
    netlab 0 pack --out climbing.zip
    mkdir -p a/b
    echo 'climbed' >escape.h
    (cd a/b && zip -q ../../climbing.zip ../../escape.h)
    rm escape.h
    netlab 0 grade --from climbing.zip --check 0.1
    [ -z "$(find "$scratch" -name escape.h)" ]
}

commit() {
    git add -A
    git -c user.name=test -c user.email=test@example.invalid commit -qm "$1"
}

# A small course, a student's clone of it with work in it, and then a new version of the course.
publish_and_change() {
    rm -rf "$scratch/term"
    mkdir -p "$scratch/term/course"
    cd "$scratch/term/course"
    mkdir -p common docs grader/scripts labs/.fresh/00-a labs/00-a/tests
    cp "$course/grader/scripts/update.sh" grader/scripts
    for file in grader/build.mk docs/a.md common/dropped.c labs/00-a/README.md labs/00-a/answers.md \
        labs/00-a/edited.c labs/00-a/untouched.c labs/.fresh/00-a/edited.c labs/.fresh/00-a/untouched.c; do
        echo old >"$file"
    done
    git init -q .; commit first
    git clone -q . "../José's"
    git rm -q common/dropped.c
    mkdir -p common
    for file in $(git ls-files labs) common/added.c; do
        echo new >"$file"
    done
    commit second
    cd "../José's"
    mkdir -p labs/00-a/tests
    for file in edited.c answers.md tests/mine.c; do
        echo mine >"labs/00-a/$file"
    done
    touch -t 202001010000 labs/00-a/edited.c "$scratch/then"
}

is_updated() {
    says "Left your labs/00-a/edited.c alone"
    cd labs/00-a
    [ "$(cat edited.c answers.md tests/mine.c untouched.c README.md ../.fresh/00-a/edited.c | xargs)" = "mine mine mine new new new" ]
    [ -z "$(find edited.c -newer "$scratch/then")" ]
    cd ../..
    [ "$(ls common)" = added.c ]
    [ "$(cat .before-update/*/common/dropped.c)" = old ]
}

test_an_update_never_touches_a_students_files() {
    publish_and_change
    sh grader/scripts/update.sh >"$out"
    is_updated
    [ "$(git diff --name-only '@{upstream}' HEAD)" = "" ]

    publish_and_change
    commit "my work"
    sh grader/scripts/update.sh >"$out"
    is_updated
    [ "$(git log -1 --format=%s)" = "my work" ]

    publish_and_change
    rm -rf .git
    sh grader/scripts/update.sh ../course >"$out"
    is_updated
}

run_tests
