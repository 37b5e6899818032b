# A marks folder over a term: its secret, its copy of the course file, regrades, and changed points.
. grader/tests/class/marks.sh

put "$flawed" class/ashann_101_9001_ping.c
put "$flawed" class/bellbo_LATE_102_9002_ping.c
printf 'Student,ID,Section,Lab 0 (1)\n    Points Possible,,,100\n"Ash, Ann",101,A,\n"Bell, Bo",102,A,\n' >canvas.csv

seeds_of() {
    jq -c '[.marks[].seed]' "$1/batch.json"
}

test_with_no_course_file_batch_makes_a_secret_and_keeps_it() {
    batch 0 class --lab 0 --out marks --json
    json_has '[.marks[].seed] | (unique | length) == 2 and min > 1'
    ls -l .netlab-secret | grep -q '^-rw-------'
    secret=$(sed -n 's/^secret = //p' .netlab-secret)
    [ ${#secret} -eq 32 ]
    [ -z "$(grep -rl "$secret" marks)" ]
    first=$(seeds_of marks)
    batch 0 class --lab 0 --out marks
    says "No mark has changed"
    netlab 0 course --new
    grep -q "$secret" course.ini
    rm course.ini
    mv .netlab-secret kept
    refuses "marked with another secret" batch class --lab 0 --out marks --allow-unconfined
    mv kept .netlab-secret
    [ "$(seeds_of marks)" = "$first" ]
}

test_regrading_one_student_keeps_the_others_and_the_staffs_files() {
    own='notes.txt students/ashann-101/notes.txt students/ashann-101/labs/00-warmup/theirs.h similarity/moss.html similarity/submissions/ashann-101/notes.txt'
    for file in $own; do
        echo mine >"marks/$file"
    done
    put $ping ashann_101_9050_ping.c
    batch 0 ashann_101_9050_ping.c --lab 0 --out marks
    marks_are marks "ashann-101=100 bellbo-102=80"
    says "ashann (101): 80 -> 100"
    [ "$(wc -l <marks/results.csv)" -eq 3 ]
    for file in $own; do
        grep -qx mine "marks/$file"
    done

    put $ping emailed/src/ping.c; zipped emailed emailed.zip
    batch 0 emailed.zip --lab 0 --out marks --student 102 --json
    json_has '[.marks[] | .score, .flagged_late] == [100, false, 100, true]'
    batch 0 class --lab 0 --out marks
    marks_are marks "ashann-101=100 bellbo-102=100"
    says "bellbo (102): a regrade replaced"
    batch 0 class --lab 0 --out marks --student bellbo-102
    marks_are marks "ashann-101=100 bellbo-102=80"

    refuses "has other students' hand-ins" batch ashann_101_9050_ping.c --lab 0 --out marks --student 102 --allow-unconfined
}

test_an_old_wrong_or_renamed_download_does_not_undo_later_work() {
    put $ping newer/ashann_101_9100_ping.c; put "$flawed" newer/bellbo_102_9101_ping.c
    batch 0 newer --lab 0 --out kept-marks
    batch 0 class --lab 0 --out kept-marks
    says "ashann (101): the hand-in in this download is older"
    batch 0 $second --lab 0 --out kept-marks --student 102
    cmp kept-marks/students/bellbo-102/replaced/*/00-warmup/ping.c "$flawed"
    batch 0 $ping --lab 0 --out kept-marks --student 103
    says "added as new"
    put solutions/01-broadcast/broadcast.c other-lab/bellbo_102_9200_broadcast.c
    batch 0 other-lab --lab 0 --out kept-marks
    says "has no file for this lab"
    mv newer/bellbo_102_9101_ping.c newer/brownbo_102_9101_ping.c
    printf '[lab 0 points]\n0.6 = 30\n' >heavier.ini
    batch 0 newer --lab 0 --out kept-marks --course heavier.ini
    marks_are kept-marks "103=110 ashann-101=110 bellbo-102=110"
    cmp kept-marks/students/bellbo-102/labs/00-warmup/ping.c $second
}

test_what_was_typed_for_an_earlier_upload_waits_to_be_checked() {
    batch 0 class --lab 0 --out typed --course due.ini
    sed 's/^bellbo,102,,6,/&2027-02-13T09:00/' typed/by-hand.csv >edited; mv edited typed/by-hand.csv
    fills typed canvas.csv 'Lab 0' '3=80 4=72'
    put $ping again/bellbo_LATE_102_9300_ping-1.c
    batch 0 again --lab 0 --out typed
    fills typed canvas.csv 'Lab 0' '3=80'
    left bellbo 'handed in again'
    sed 's/check 2027-02-13/2027-02-14/' typed/by-hand.csv >edited; mv edited typed/by-hand.csv
    fills typed canvas.csv 'Lab 0' '3=80 4=80'
    sed 's/^bellbo,102/ashann,101/' typed/by-hand.csv >edited; mv edited typed/by-hand.csv
    refuses "were only some columns sorted" gradebook typed --into canvas.csv --column 'Lab 0' --out never.csv
}

test_marks_carry_their_policy_to_a_clone_without_the_course_file() {
    { echo '[course]'; echo 'secret = the private words of the staff'; sed 1d due.ini; } >course.ini
    printf '[lab 0 extensions]\n"Bell, Bo" = 2027-02-13 17:00\n' >>course.ini
    batch 0 class --lab 0 --out timed
    [ -z "$(grep -rl 'private words' timed)" ]
    sed 's/^bellbo,102,,6,/&2027-02-15T09:00/' timed/by-hand.csv >edited; mv edited timed/by-hand.csv
    fills timed canvas.csv 'Lab 0' '3=80 4=64'
    mv course.ini staff.ini
    fills timed canvas.csv 'Lab 0' '3=80 4=64'
    refuses "marked with another secret" batch class --lab 0 --out timed --allow-unconfined

    netlab 0 course --new
    refuses "is not the course file that these marks were made with" gradebook timed --into canvas.csv --column 'Lab 0' --out never.csv
    fills timed canvas.csv 'Lab 0' '3=80 4=64' --course timed/policy.ini
    sed 's/2027-02-13/2027-02-14/' staff.ini >course.ini
    fills timed canvas.csv 'Lab 0' '3=80 4=72'
    rm course.ini
}

test_the_stored_policy_means_what_the_course_file_did() {
    cp "$course/grader/tests/stored/format-1-course.ini" full.ini
    printf '[lab 4 points]\n4.2 = 0\n[lab 5]\nborrow = 0-1\ncolumn = "Lab #5"\n' >>full.ini
    printf '[course]\nslip_days = 3\ndrop_lowest = 1\nborrow = none\nhand_share = 12.5%%\n' >short.ini
    for file in full.ini short.ini; do
        batch 0 ashann_101_9050_ping.c --lab 0 --out "marks-$file" --course $file
        meaning() { build/netlab course --course "$1" --json | jq 'del(.file, .has_secret)'; }
        [ "$(meaning $file)" = "$(meaning "marks-$file/policy.ini")" ]
    done
}

test_a_check_can_be_reweighted_or_dropped() {
    printf '[lab 0 points]\n0.6 = 0\n"0.2" = 50\n' >course.ini
    most=$(build/netlab grade 0 --from solutions --course due.ini --json | jq '[.labs[0].checks[].max_points] | add - .[5] - .[1] + 50')
    put "$flawed" home/00-warmup/ping.c
    netlab 0 grade 0 --from home
    says "dropped from this course"
    says "Score: $most/$most"
    fills marks canvas.csv 'Lab 0' ''
    left ashann 'run batch on it again'
    batch 0 class --lab 0 --out reweighted --json
    json_has "[.marks[] | .score, .max_score] == [$most, $most, $most, $most]"
    fills reweighted canvas.csv 'Lab 0' '3=100 4=100'

    printf '[lab 0 points]\n0.1 = 0\n' >course.ini
    netlab 1 grade 0 --json
    json_has '.score == 0'
    rm course.ini
}

test_one_labs_bug_costs_marks_once_unless_the_course_says_otherwise() {
    cp solutions/04-interpolation/interpolation.c labs/04-interpolation
    mkdir packed
    netlab 0 pack 4 --out packed/ann.zip
    says "Lab 4 is marked with the reference in place of your earlier labs (0,1,3)"
    batch 0 packed --lab 4 --out four --json
    json_has '.marks[0] | .score == 100 and .notes == []'
    printf '[course]\nborrow = none\n' >course.ini
    netlab 1 pack 4 --out packed/ann.zip
    says "Lab 4 is marked with your own code for earlier labs (0,1,3)"
    batch 0 packed --lab 4 --out four
    marks_are four ann=0
    rm course.ini
}

run_tests
