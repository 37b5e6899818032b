# The course file, and filling a gradebook. The marks are those of a batch that was stored in format 1.
. grader/tests/class/fixtures.sh

cp -R "$course/grader/tests/stored/format-1-marks" marks
cp "$course/grader/tests/stored/format-1-course.ini" term.ini

canvas_export() {
    printf '\357\273\277Student,ID,SIS Login ID,Section,Lab 0 (77),Lab 01 (78),Current Score\r\n'
    printf '    Points Possible,,,,20.00,10.00,(read only)\r\n'
    printf '"Doe, Jane",101,jd1,A,%s,"=9",1.5\r\n' "$1"
    printf '"Doe, Jane",102,jd2,A,%s,,\r\n' "$2"
    printf '"Müller, Jürgen",103,jm,"B ""late""",%s,,\r\n' "$3"
    printf '"Writer, W",108,ww,A,,,\r\n"Absent, A",200,aa,A,3,,'
}

# as_system SYSTEM NAMES...: makes other/, the same marks from students of that system and these names.
as_system() {
    rm -rf other; cp -R marks other
    system=$1
    shift
    jq --arg system "$system" '.marks |= [to_entries[] | .value + {system: $system, student: $ARGS.positional[.key]}
        | if $system == "none" then .lms_id = "" else . end]' marks/batch.json --args "$@" >other/batch.json
    head -n 1 marks/by-hand.csv >other/by-hand.csv
}

test_one_column_is_filled_and_every_other_byte_is_kept() {
    canvas_export '' 1 '' >export.csv
    netlab 0 gradebook marks --into export.csv --column 'lab 0' --out upload.csv --overwrite
    canvas_export 20 16 20 | cmp - upload.csv
    canvas_export '' 1 '' | cmp - export.csv
    says "Filled 3 of 4"
    says "writer (108): the hand-in has no mark"
    says "These are late, but no course file"
    says "which is replaced: - doejane (102): 1"
    says "left as they were (1): Absent, A (200)"

    for encoding in UTF-16LE UTF-16BE; do
        iconv -f UTF-8 -t $encoding export.csv >wide.csv
        netlab 0 gradebook marks --into wide.csv --column 'Lab 0' --out upload.csv --overwrite
        canvas_export 20 16 20 | iconv -f UTF-8 -t $encoding | cmp - upload.csv
    done
    canvas_export EX '' '' >export.csv
    netlab 0 gradebook marks --into export.csv --column 'Lab 0' --out upload.csv
    canvas_export EX 16 20 | cmp - upload.csv
}

# The lab is due at 17:00 in New York, with 15 minutes' grace, 10% a day, and a quarter by hand.
test_marks_by_hand_and_lateness_count() {
    cp -R marks timed
    cat >timed/by-hand.csv <<'END'
student;hand_score;out_of;handed_in;folder
a;4,5;6;2027-02-12T22:15:00Z;students/doejane-101
b;6;6;2027-02-13 17:16;students/doejane-102
c;3;6;2027-02-16 09:00;students/müllerjürgen-103
END
    canvas_export '' '' '' >export.csv
    netlab 0 gradebook timed --into export.csv --column 'Lab 0' --out upload.csv --course term.ini
    canvas_export 18.75 13.6 15.75 | cmp - upload.csv
    never_says "The extension for"
    grep -q '^müllerjürgen,103,"line 5: Müller, Jürgen (103)",100,3,6,2027-02-15 17:00 EST,2027-02-16 09:00 EST,1,15.75,20,,,100,$' upload-workings.csv

    sed 's/^a;4,5/a;/; s/2027-02-13 17:16//' timed/by-hand.csv >edited; mv edited timed/by-hand.csv
    netlab 0 gradebook timed --into export.csv --column 'Lab 0' --out upload.csv --course term.ini
    canvas_export '' 17 15.75 | cmp - upload.csv
    says "has no hand_score"
    sed 's/^b;6/b;7/' timed/by-hand.csv >edited; mv edited timed/by-hand.csv
    refuses "by-hand.csv, line 3: '7' is not a mark out of '6'" gradebook timed --into export.csv --column 'Lab 0' --out upload.csv
}

worksheet() {
    echo 'ID;Vollständiger Name;Status;Bewertung;Bestwertung;Last modified (submission)'
    echo "Teilnehmer/in101;Li Wei;;$1;12,50;Friday, 12 February 2027, 4:58 PM"
    echo "Teilnehmer/in102;Li Wei;;$2;12,50;Saturday, 13 February 2027, 12:01 AM"
}

test_moodles_worksheet_gives_the_ids_the_maximum_and_the_times() {
    as_system moodle 'Li Wei' 'Li Wei' Zoë Sam
    worksheet '' '' | iconv -f UTF-8 -t WINDOWS-1252 >sheet.csv
    grep -v '^hand_share\|^jm' term.ini >late.ini
    netlab 0 gradebook other --into sheet.csv --column Bewertung --out upload.csv --course late.ini
    worksheet 12,5 9 | iconv -f UTF-8 -t WINDOWS-1252 | cmp - upload.csv
    says "Zoë (103): no row is theirs"
    worksheet '' '' | sed "s/ AM/$(printf '\342\200\257')AM/" >sheet.csv
    netlab 0 gradebook other --into sheet.csv --column Bewertung --out upload.csv --course late.ini --json
    json_has '.students[1].days_late == 1'
}

test_names_are_matched_only_where_there_is_no_doubt() {
    as_system none 'li_wei' "$(printf 'ZOE\314\210 DAY')" ann@example.org sam
    printf 'Spring term\n\nFirst name,Surname,Email,Mark\nLi,Wei,l1@example.org\nLi,Wei,l2@example.org\nZoë,Day,z@example.org\nAnn,Ash,ann@example.org,\n' >list.csv
    netlab 0 gradebook other --into list.csv --column Mark --out upload.csv
    says "li_wei: more than one row could be theirs"
    sed 's/^Zoë.*/&,80/; s/^Ann.*/&100/' list.csv | cmp - upload.csv

    as_system none Day Ann 1 sam
    sed 's/^First/No,&/; s/^[LZA]/1,&/' list.csv >numbered.csv
    netlab 0 gradebook other --into numbered.csv --column Mark --out upload.csv --json
    json_has '[.students[].mark] == [null, 80, null, null]' # by her address alone

    as_system none ann 'Ash, Ann' l2 sam
    netlab 0 gradebook other --into list.csv --column Mark --out upload.csv --json
    json_has '.filled == 1 and (.students[0].left_because | test("another hand-in"))'
    netlab 0 gradebook other --into list.csv --column Mark --out upload.csv --match Email --json
    json_has '[.students[].mark] == [100, null, 100, null]'
}

test_a_wrong_column_or_file_is_refused() {
    canvas_export '' '' '' >export.csv
    while IFS='|' read -r column words; do
        refuses "$words" gradebook marks --into export.csv --column "$column" --out never.csv
    done <<'END'
Lab 9|has no column 'Lab 9'; it has 'Student', 'ID'
Current Score|works that column out itself
ID|not marks
END
    sed 's/Lab 01/Lab 0/' export.csv >twice.csv
    refuses "'Lab 0 (77)' and 'Lab 0 (78)'" gradebook marks --into twice.csv --column 'Lab 0' --out never.csv
    sed 's/20.00/2e1/' export.csv >odd.csv
    refuses "line 2: '2e1' is not a plain number" gradebook marks --into odd.csv --column 'Lab 0' --out never.csv
    printf 'Name,Mark\n"Doe,1\n' >torn.csv
    refuses "line 2: a quote is never closed" gradebook marks --into torn.csv --column Mark --out never.csv
    refuses "is not text" gradebook marks --into "$course/grader/tests/stored/format-1.zip" --column Mark --out never.csv
    refuses "must be another file" gradebook marks --into export.csv --column 'Lab 0' --out ./export.csv
    refuses "not a folder that 'netlab batch' wrote" gradebook labs --into export.csv --column 'Lab 0' --out never.csv
    [ ! -e never.csv ]
}

test_a_course_file_is_read_however_it_was_saved_and_its_seeds_never_change() {
    netlab 0 course --course term.ini --student 101 --json
    json_has '.labs[0] | .weight == 15 and .due == "2027-02-12 17:00 EST" and .hand_share_pct == 25 and .seed == 439847599'
    json_has '[.labs[].lab] == [0, 4] and .labs[1].borrow == "0,1,2,3" and .labs[1].late_penalty_pct == 10'
    jq .labs "$out" >clean
    { printf '\377\376'; sed 's/^/  /; s/earlier/Earlier  # so far/; s/$/\r/' term.ini | iconv -f UTF-8 -t UTF-16LE; } >saved.ini
    netlab 0 course --course saved.ini --student 101 --json
    jq .labs "$out" | cmp - clean

    sed 's/ = \(.*\)/ = "\1"/; s/^jm/“jm”/' term.ini >quoted.ini
    netlab 0 course --course quoted.ini --student 101 --json
    jq .labs "$out" | cmp - clean

    sed '/^secret/s/ = \(.*\)/ = "\1"/' term.ini >quoted.ini
    netlab 0 course --course quoted.ini --student 101 --json
    json_has '.labs[0].seed == 12124508'

    seed_of() { build/netlab course --course term.ini --student "$1" --json | jq '.labs[0].seed'; }
    [ "$(seed_of 'Doe, Jane')" = "$(seed_of jane_doe)" ]

    netlab 0 course --new
    says "a seed for each student"
    ls -l course.ini | grep -q '^-rw-------'
    refuses "must not be lost" course --new
    rm course.ini
}

test_a_wrong_course_file_is_refused_with_its_line() {
    while IFS='|' read -r lines words; do
        printf '[course]\ntime_zone = Europe/London\n\n%b\n' "$lines" >wrong.ini
        refuses "$words" course --course wrong.ini
    done <<'END'
secret = short|line 4: a secret of under 16
format = 2|format 2
late_penalty = 0.1|'0.1' is not a number written like 10%
late_penalty = "101%"|'101%' is not from 0% to 100%
slip_days = 1.5|not a whole number
[lab 0 points]\n4.1 = 3|lab 0 has no check '4.1'
[lab 0 points]\n0.6 = 1\nsmooths-and-follows = 2|check 0.6 is set twice
time_zone = UTC|set twice
wieght = 3|no setting 'wieght'
weight|line 4: it is neither
[lab 99]\nweight = 1|line 5: this is under [lab 99]
[lab 2]\nborrow = 2|only the labs before it
[lab 2]\ndue = 12/02/2027 17:00|not a date and time
[lab 2]\ndue = 2027-02-30 17:00|no such day
[lab 2]\ndue = 2027-03-28 01:30|the clocks change
[lab 2]\ndue = 2027-10-31 01:30|the clocks change
END
    printf '[course]\ntime_zone = Mars/Olympus\n' >wrong.ini
    refuses "no time zone 'Mars/Olympus'" course --course wrong.ini
    printf '[lab 1]\ndue = 2027-02-12 17:00\n' >wrong.ini
    refuses "needs a time_zone" course --course wrong.ini
    refuses "has no [lab 1]" batch labs --lab 1 --out never --course term.ini
}

test_each_student_gets_a_mystery_and_the_marker_gets_its_key_and_their_figures() {
    canvas_export '' '' '' >export.csv
    netlab 0 mystery export.csv --lab 0 --out mysteries --course term.ini --json
    json_has '[.key[].lms_id] == ["101", "102", "103", "108", "200"] and ([.key[].seed] | unique | length) == 5 and ([.key[].name] | unique | length) > 1'
    jq '.key[1]' "$out" >key
    folder=mysteries/students/$(jq -r .folder key)
    for word in "$(jq -r .check key)" "$(jq -r .name key)" "$(jq -r '.seen[:30]' key)"; do
        grep -qF -- "$word" mysteries/key.csv
        ! grep -rqF -- "$word" "$folder" || fail "the student's files give it away: $word"
    done
    netlab 0 replay "$folder/mystery.replay"
    says "Mystery"

    put $ping handins/doejane_102_1_ping.c
    printf '## Mystery\nNo idea.\n' >handins/doejane_102_2_answers.md
    batch 0 handins --lab 0 --out written --course term.ini --experiments
    netlab 0 sweep network=lan,lte,geostationary --stage 0 --from solutions --measure round_trip_ms --seed "$(jq .seed key)"
    figure=$(grep ' lte ' "$out")
    cp written/students/doejane-102/written.json "$out"
    json_has ".seed == $(jq .seed key) and .mystery.seen == $(jq .seen key) and (.figures | contains(\"$figure\"))"
    json_has '.quotes_seed == false'
    printf 'Surname,First name\nDoe,Jane\n' >names.csv
    refuses "give --match" mystery names.csv --lab 0 --out never
    refuses "is there already" mystery export.csv --lab 0 --out mysteries
    mkdir browsed; : >browsed/.DS_Store
    refuses "hidden files" mystery export.csv --lab 0 --out browsed
}

run_tests
