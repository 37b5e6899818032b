# Grading a class: whose files are whose, every kind of mess, resuming, regrading and shards.
. grader/tests/class/fixtures.sh

make_canvas_class() {
    put $ping canvas/doejane_101_5001_ping.c
    printf '## 1. Trips\n</script><img id=trick src=x>\n' >canvas/doejane_101_5002_answers-1.md
    put "$flawed" canvas/doejane_102_5003_ping.c
    put "$flawed" canvas/müllerjürgen_LATE_103_5004_ping.c
    put $second canvas/müllerjürgen_LATE_103_5020_ping-1.c
    put $ping packed/00-warmup/ping.c
    build/netlab pack 0 --from packed --out canvas/packer_104_5005_handin.zip >/dev/null
    { echo '// Mine.'; sed 's/^ *//; s/$/\r/' "$flawed"; } >"canvas/renamer_105_5006_Lab 0 final.c"
    put "$flawed" "inner/José/labs/00-warmup/ping.c"
    put $ping inner/José/solutions/00-warmup/ping.c
    echo junk >junk; put junk inner/__MACOSX/José/labs/00-warmup/._ping.c
    put junk inner/José/common/netcode/ping.h
    mkdir outer; tar -czf outer/work.tar.gz -C inner .; zipped outer canvas/nester_106_5007_work.zip
    echo 'PK not really' >canvas/breaker_107_5008_handin.zip
    echo '%PDF' >canvas/writer_108_5009_essay.pdf
    echo '<p>Sorry</p>' >canvas/typist_109_text.html
    echo 'int x = ;' >'canvas/=1+1_110_5010_ping.c'
    echo notes >canvas/README.txt
    zipped canvas submissions.zip
}

test_a_messy_canvas_download_is_marked() {
    make_canvas_class
    cksum submissions.zip >before
    batch 0 submissions.zip --lab 0 --out marks
    marks_are marks "_1_1-110=0 breaker-107=refused doejane-101=100 doejane-102=80 müllerjürgen-103=100 nester-106=80 packer-104=100 renamer-105=80 typist-109=no-code writer-108=no-code"
    says "7 of 10 hand-ins have a mark"
    says "handin.zip was left out: it is damaged"
    says "README.txt was left out"
    says "Worth a look: 0 =1+1 (110): It does not build."
    noted marks müllerjürgen-103 "Took ping-1.c and not ping.c, because it was uploaded later"
    noted marks renamer-105 "Took Lab 0 final.c as ping.c"
    noted marks writer-108 "It has essay.pdf"
    [ "$(find marks/students/nester-106/labs -type f)" = marks/students/nester-106/labs/00-warmup/ping.c ]
    [ "$(ls marks/feedback | wc -l)" -eq 10 ]
    cksum submissions.zip | cmp - before

    grep -q '^student,lms_id,lab,score,max_score,status,' marks/results.csv
    grep -q "^'=1+1,110,0,0,100,graded," marks/results.csv
    grep -q '^müllerjürgen,103,0,100,100,graded,yes,' marks/results.csv
    grep -q '^writer,108,0,,100,no-code,' marks/results.csv
}

test_equal_files_are_flagged_and_laid_out_for_comparing() {
    cp marks/batch.json "$out"
    json_has '[.copies[] | "\(.equals): \(.students | join(" "))"] | sort == ["alternative: müllerjürgen-103",
        "each other: doejane-102 nester-106 renamer-105", "reference: doejane-101 packer-104"]'
    cmp marks/similarity/base/ping.c $starter
    cmp marks/similarity/submissions/nester-106/ping.c "$flawed"
}

test_feedback_is_in_a_students_own_terms() {
    cp marks/students/doejane-102/result.json "$out"
    json_has '.grade.labs[0].checks[5].rerun == "build/netlab grade 0 --check 0.6 --seed \(.seed)"'
    ! grep -rlF "$scratch" marks/feedback || fail "it names the staff's folders"
}

test_the_class_page_shows_the_class_and_its_text_stays_text() {
    has_browser || return $SKIPPED
    in_browser marks/class.html class/class_probe.js
    json_has '.errors == [] and .heading == "Lab 0, warmup: 7 of 10 hand-ins have a mark" and .bars == [1, 3, 3]
        and (.most_failed | startswith("0.6 smooths-and-follows3 failed3 × ")) and .found == 2
        and .tricks_as_elements == 0 and (.answer_and_rubric | test("<img id=trick.*The rubric1\\. "; "m"))'
    in_browser marks/feedback/writer-108.html probe.js
    json_has '.errors == [] and .heading == "writer (108): not graded"'
}

test_moodles_folders_and_flat_names_are_read() {
    put $starter "moodle/Lab 0/Li Wei_7_assignsubmission_file/ping.c"
    put $starter "moodle/Lab 0/Li Wei_8_assignsubmission_file_/src/Ping.C.txt"
    put $starter "moodle/Lab 0/Zoë O'Neil_9_assignsubmission_file_ping.c"
    put $starter "moodle/Lab 0/Zoë O'Neil_9_assignsubmission_onlinetext/onlinetext.html"
    zipped moodle moodle.zip
    batch 0 moodle.zip --lab 0 --out moodle-marks
    marks_are moodle-marks "Li_Wei-7=0 Li_Wei-8=0 Zoë_O_Neil-9=0"
    grep -q "^Zoë O'Neil,9," moodle-marks/results.csv
}

test_a_plain_folder_is_read_and_nothing_is_guessed() {
    echo 'later junk' >later-junk
    put later-junk "plain/ann/attempt 2/ping.c"; put junk "plain/ann/attempt 1/ping.c"
    put junk plain/bob/a/ping.c; put $ping plain/bob/b/ping.c
    put $starter plain/cy_ping.c
    put later-junk plain/di/new/ping.c; put junk plain/di/old/ping.c; touch -t 202001010000 plain/di/old/ping.c
    mkdir plain/ed; ln -s "$copy/$ping" plain/ed/ping.c
    put $starter plain/s-1.c; put $starter plain/s-2.c
    put $starter plain/ping.c
    put $starter plain/flo/00-warmup/ping.c; put "$flawed" plain/flo/final.c
    put labs/00-warmup/answers.md plain/flo/00-warmup/answers.md; echo Because. >plain/flo/answers.txt
    batch 0 plain --lab 0 --out plain-marks
    cmp plain-marks/students/flo/labs/00-warmup/answers.md plain/flo/answers.txt
    noted plain-marks flo "Took flo/answers.txt and not"
    marks_are plain-marks "ann=0 bob=unclear cy=0 di=0 ed=refused flo=80 s-1=0 s-2=0"
    cmp plain-marks/students/ann/labs/00-warmup/ping.c later-junk
    cmp plain-marks/students/di/labs/00-warmup/ping.c later-junk
    says "ann: It has another version of a file."
    grep -q '^ping.c was left out' plain-marks/unmatched.txt
    [ "$(jq -c '[.copies[].students]' plain-marks/batch.json)" = '[["ann","di"]]' ] # and not the starters
}

test_archives_past_a_limit_or_out_of_bounds_are_named() {
    mkdir -p bad in/side
    put $ping in/ping.c; (cd in/side; zip -q ../../bad/climber.zip ../ping.c)
    mkdir linked; ln -s "$copy/$ping" linked/ping.c; zipped linked bad/linker.zip
    put $ping level/ping.c
    for depth in 1 2 3; do
        zipped level next/$depth.zip; mv next level
    done
    zipped level bad/deep.zip
    dd if=/dev/null of=huge bs=1048576 seek=600 2>/dev/null; tar -cSf bad/bomb.tar huge
    head -c 2000000 /dev/zero >bad/long_ping.c
    put $starter future/00-warmup/ping.c; echo '{"format": 3}' >future/netlab-manifest.json; zipped future bad/future.zip
    batch 0 bad --lab 0 --out bad-marks
    marks_are bad-marks "bomb=refused climber=refused deep=refused future=refused linker=refused long=refused"
    noted bad-marks bomb "over the limit of 512 MB"
    noted bad-marks climber "leads out of the archive"
    noted bad-marks deep "only 3 deep"
    noted bad-marks future "format 3"
    noted bad-marks linker "a link"
    noted bad-marks long "over the limit of 1024 KB"
    [ -z "$(find build/grading -type f ! -name .lock)" ]
}

test_earlier_labs_are_borrowed_as_the_course_or_the_student_says() {
    for student in half own; do
        put solutions/03-client-server/connection.c later/$student/03-client-server/connection.c
    done
    put solutions/03-client-server/authority.c later/own/03-client-server/authority.c
    put junk later/own/00-warmup/ping.c; put junk later/own/01-broadcast/broadcast.c
    echo 0 >later/own/borrowed.txt
    printf '[lab 3]\nborrow = 1\n' >borrow.ini
    batch 0 later --lab 3 --out later-marks --course borrow.ini --json
    json_has '[.marks[].borrowed] == ["0,1,authority", "0,1"] and .marks[1].score == 100 and (.marks[0].score | . > 0 and . < 100)'
    noted later-marks half "earns nothing"
}

test_each_has_a_seed_of_their_own_that_gives_the_same_mark_again() {
    put "$flawed" seeded/ann/ping.c; put "$flawed" seeded/bob/ping.c
    printf '[course]\nsecret = correct horse battery staple\n' >secret.ini
    batch 0 seeded --lab 0 --out seeded-marks --course secret.ini --json
    json_has '.marks[0].seed != .marks[1].seed'
    ! grep -r 'correct horse' seeded-marks || fail "the secret got out"
    netlab 1 grade 0 --from seeded-marks/students/bob/labs --seed "$(jq '.marks[1].seed' "$out")" --json
    verdicts='[.seed, (.labs[0].checks[] | .points, (.message | split("\n")[:3]))]'
    [ "$(jq "$verdicts" "$out")" = "$(jq ".grade | $verdicts" seeded-marks/students/bob/result.json)" ]
}

test_a_killed_batch_resumes_and_a_regrade_lists_what_changed() {
    for student in a b c d; do
        put "$flawed" again/$student/ping.c
    done
    build/netlab batch again --lab 0 --out again-marks --jobs 1 --allow-unconfined >/dev/null &
    until [ -e again-marks/students/a/result.json ]; do sleep 0.02; done
    kill -STOP $!
    refuses "another netlab is writing" batch again --lab 0 --out again-marks --allow-unconfined
    kill -KILL $!
    ! wait $! 2>/dev/null || fail "the batch ended before it was killed"
    [ ! -e again-marks/results.csv ]
    printf 'Name,any\na,\n' >any.csv
    refuses "did not finish" gradebook again-marks --into any.csv --column any --out new.csv
    first=$(ls -i again-marks/students/a/result.json); ln again-marks/students/a/result.json held

    batch 0 again --lab 0 --out again-marks
    marks_are again-marks "a=80 b=80 c=80 d=80"
    cp $ping again/b/ping.c; rm -r again/c again-marks/students/c; put $starter again/e/ping.c
    sed 's/^a,,,/a,,5,/' again-marks/by-hand.csv >edited; cp edited again-marks/by-hand.csv
    batch 0 again --lab 0 --out again-marks
    says "b: 80 -> 100 e: absent -> 0 c: 80 -> absent"
    grep -q '^2,b,,80,100,"its files' again-marks/changes.csv
    [ "$(ls -i again-marks/students/a/result.json)" = "$first" ]
    printf 'e,,,6,,students/e,,,\r\n' | cat edited - | cmp - again-marks/by-hand.csv
    refuses "has the marks of lab 0" batch again --lab 1 --out again-marks --allow-unconfined
}

test_shards_run_by_gnu_parallel_merge_into_the_same_marks() {
    command -v parallel >/dev/null || return $SKIPPED
    HOME=$scratch parallel build/netlab batch plain --lab 0 --allow-unconfined --jobs 1 --shard {}/3 --out shards/{} ::: 1 2 3 >"$out" 2>"$err"
    netlab 0 merge shards --out merged
    for file in results.csv by-hand.csv unmatched.txt batch.json class.html feedback similarity; do
        diff -r merged/$file plain-marks/$file
    done
    mv shards/2 two
    refuses "lacks shard 2/3" merge shards --out merged
    batch 0 plain --lab 0 --shard 2/3 --out shards/2 --seed 7
    refuses "differs from the others" merge shards --out merged
    echo 'sent again' >>plain/di/new/ping.c
    batch 0 plain --lab 0 --shard 2/3 --out shards/2
    refuses "differs from the others" merge shards --out merged
}

test_what_cannot_be_a_batch_is_refused() {
    refuses "needs --lab" batch plain --out new
    refuses "no file or folder 'none'" batch none --lab 0 --out new
    refuses "inside one another" batch plain --lab 0 --out plain/new
    refuses "--shard takes" batch plain --lab 0 --out new --shard 4/3
    NETLAB_WITHOUT=landlock refuses "--allow-unconfined" batch plain --lab 0 --out new
    refuses "damaged" batch junk --lab 0 --out new --allow-unconfined
    refuses "one student's work" batch labs --lab 0 --out new --allow-unconfined
    refuses "has other things in it" batch plain --lab 0 --out common --allow-unconfined
    put $ping dated/ann_2027_11_12.c; put $ping dated/bob_2027_11_12.c
    refuses "give two names to the id 2027" batch dated --lab 0 --out new --allow-unconfined
    [ ! -e new ]
}

run_tests
