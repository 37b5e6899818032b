# Each mark goes to the right rows of a gradebook: names and ids, groups, Blackboard and git clones.
. grader/tests/class/marks.sh

canvas_export() {
    printf 'Student,ID,SIS Login ID,Section,Lab 0 (77)\n    Points Possible,,,,20\n'
    printf '"Ash, Ann",101,aa1,A,\n"O'"'"'Bé, Bo",102,bo2,A,\n"Cruz, Cy",103,cc3,A,\n"Day, Di",1,dd4,A,\n'
}
canvas_export >canvas.csv

test_a_moodle_groups_id_is_not_a_participants() {
    put $ping "groups/Team Red_41_assignsubmission_file/ping.c"
    put $starter "groups/Team Blue_42_assignsubmission_file/ping.c"
    batch 0 groups --lab 0 --out group-marks
    worksheet '41|Ann Ash||Team Blue' '42|Bo Bell||Team Red' '43|Cy Cruz||Team Red' '44|Di Day||Team Blue' >sheet.csv
    fills group-marks sheet.csv Grade '2=0 3=50 4=50 5=0'
    [ "$(unzip -Z1 upload-feedback.zip | xargs)" = "teamblue_42_assignsubmission_file_feedback.html teamred_41_assignsubmission_file_feedback.html" ]

    sed '1s/Group/Gruppe/' sheet.csv >german.csv
    fills group-marks german.csv Grade '2=0 3=50 4=50 5=0'
    sed '1s/Group/Something/' sheet.csv >ungrouped.csv
    fills group-marks ungrouped.csv Grade ''
    left 'Team Red' "the row with the id 41 is for 'Ann Ash'"
}

test_a_group_that_could_be_another_or_a_student_is_not_filled() {
    marks_of m 0 moodle 'A|41|100' 'Team 11|7|100' 'Di Day|44|100'
    worksheet '41|Student A||Team 1 1' '42|Bo Bell||Team 11' '43|Cy Cruz||Di Day' '44|Di Day||Other' >sheet.csv
    fills m sheet.csv Grade ''
    left A "is for 'Student A'"
    left 'Team 11' 'more than one group'
    left 'Di Day' 'both a student and a group'
}

test_an_id_counts_only_if_the_name_agrees() {
    marks_of m 0 canvas 'ashann|101|100' 'obbo|102|50' 'someoneelse|103|100' 'daydi|999|100'
    fills m canvas.csv 'Lab 0' '3=20 4=10'
    left someoneelse "is for 'Cruz, Cy'"
    left daydi 'no row is theirs'
    sed 's/,101,/,101.0,/' canvas.csv >scripted.csv
    fills m scripted.csv 'Lab 0' '3=20 4=10'
    by_hand m '3,,,cc3' '4,,,nobody'
    fills m canvas.csv 'Lab 0' '3=20 4=10 5=20'
    by_hand m '3,,,"cc3; Di Day"' '4,,,aa1'
    fills m canvas.csv 'Lab 0' '4=10 5=20 6=20'
    left ashann 'another hand-in is the same'
    by_hand m '3,,,"cc3; dd5"'
    fills m canvas.csv 'Lab 0' '3=20 4=10'
    left someoneelse "nobody in the gradebook goes by 'dd5'"

    marks_of m 0 canvas 'zaklukasz|101|100'
    sed 's/Ash, Ann/Żak, Łukasz/' canvas.csv >polish.csv
    fills m polish.csv 'Lab 0' '3=20'

    marks_of m 0 moodle 'Bo Bell|7|100' 'Participant|8|50'
    printf 'Name,ID number,Mark\nAnn Ash,7,\nBo Bell,8,\n' >list.csv
    fills m list.csv Mark '3=100'
    fills m list.csv Mark '' --match 'ID number'
    worksheet '8|' >anonymous.csv
    fills m anonymous.csv Grade '2=25'
}

test_a_canvas_group_whose_name_ends_in_digits_gets_its_mark_through_the_roster() {
    put $ping canvas/team_1_103_9003_ping.c
    put "$flawed" canvas/team_2_LATE_102_9004_ping.c
    echo 'Because.' >canvas/team_1_103_9005_20270212_answers.md
    put $starter canvas/daydi_1_9006_04_ping.c
    printf 'name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id\n' >groups.csv
    printf '"%s",%s,,%s,A,%s,%s\n' 'Ash, Ann' 101 aa1 'Team 1' 102 "O'Bé, Bo" 102 bo2 'Team 2' 103 'Cruz, Cy' 103 cc3 'Team 1' 102 >>groups.csv
    batch 0 canvas --lab 0 --out canvas-marks
    marks_are canvas-marks "daydi-1=0 team_1-103=100 team_2-102=80"
    fills canvas-marks canvas.csv 'Lab 0' '6=0'
    left team_1 'give the roster'
    fills canvas-marks canvas.csv 'Lab 0' '3=20 4=16 5=20 6=0' --roster groups.csv
    [ "$(unzip -Z1 upload-feedback.zip | xargs)" = "daydi_1_9006_feedback.html team_103_9005_feedback.html team_102_9004_feedback.html" ]
    batch 0 canvas --lab 0 --out canvas-marks --roster groups.csv
    fills canvas-marks canvas.csv 'Lab 0' '3=20 4=16 5=20 6=0'

    sed '/cc3/s/Team 1/Team 2/' groups.csv >moved.csv
    fills canvas-marks canvas.csv 'Lab 0' '4=16 5=16 6=0' --roster moved.csv
    left team_1 "is for 'Cruz, Cy'"
    sed 's/101,,aa1/555,,zz/' groups.csv >stranger.csv
    fills canvas-marks canvas.csv 'Lab 0' '4=16 5=20 6=0' --roster stranger.csv
    left team_1 'on line 2 of the roster, has no row'
}

test_blackboards_attempts_are_one_student_and_give_the_time() {
    put $starter bb/Lab_0_j_doe_attempt_2027-02-11-09-00-00_ping.c
    put $ping bb/Lab_0_j_doe_attempt_2027-02-13-09-00-00_ping.c
    put "$flawed" bb/Lab_0_j_roe_attempt_2027-02-12-16-59-59_ping.c
    printf 'Name: Jo Roe (j_roe)\r\nAssignment: Lab_0\r\n' >bb/Lab_0_j_roe_attempt_2027-02-12-16-59-59.txt
    batch 0 bb --lab 0 --out bb-marks --course due.ini
    marks_are bb-marks "j_doe=100 j_roe=80"
    printf '"Last Name","First Name","Username","Student ID","Last Access","Lab 0 [Total Pts: 30 Score] |512"\n' >bb.csv
    printf '"Doe","Jo","j_doe","7","2027-02-13","Needs Grading"\n"Roe","Jo","j_roe","8","2027-02-13",""\n' >>bb.csv
    fills bb-marks bb.csv 'Lab 0' '2=27 3=24'
}

test_git_clones_are_matched_by_a_rosters_logins() {
    marks_of m 0 none 'lab-0-ann-codes||100' 'lab-0-cc3||50' 'lab-0-stranger||10'
    printf 'identifier,github_username,github_id,name\naa1,ann-codes,103,Annie\nbo2,cc3,101,\ncc3,cy,5,\n' >classroom.csv
    fills m canvas.csv 'Lab 0' '3=20 4=10' --roster classroom.csv --match github_username
    left lab-0-stranger 'no row is theirs'
    fills m canvas.csv 'Lab 0' '3=20 4=10' --roster classroom.csv
    printf 'Name,GitHub,Mark\nAnn Ash,ann-codes,\nBo Bell,cc3,\n' >own.csv
    fills m own.csv Mark '2=100 3=50'
    marks_of m 0 none 'mary-cc3||100' 'aa1||50' 'cc3||10'
    fills m canvas.csv 'Lab 0' '3=10' --roster classroom.csv
    left cc3 'more than one row'
}

test_a_space_of_any_kind_in_a_name_gives_the_same_seed() {
    seed_of() { build/netlab course --student "$(printf "$1")" --json | jq -e '.labs[0].seed'; }
    plain=$(seed_of 'Jane Doe')
    for name in 'Jane\302\240Doe' 'Jane\342\200\257Doe\302\240' 'Jane \342\200\213Doe' 'Jane\240Doe' 'Jane\tDoe'; do
        [ "$(seed_of "$name")" = "$plain" ] || fail "$name has another seed"
    done
    [ "$(seed_of 'Jane Roe')" != "$plain" ]
}

run_tests
