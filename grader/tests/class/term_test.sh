# A course total. The last test is a whole term, from downloads to totals. Each expected mark is
# worked out in its comment, and not taken from netlab.
. grader/tests/class/marks.sh

# totals_are TOTALS ARGUMENTS...
totals_are() {
    wanted_totals=$1
    shift
    netlab 0 total "$@" --out totals.csv --json
    [ "$(jq -c '[.students[].total_pct]' "$out")" = "$wanted_totals" ] || fail "the totals are $(jq -c '[.students[].total_pct]' "$out")"
}

marks_of zero 0 canvas 'ashann|101|100' 'bellbo|102|50' 'cruzcy|103|'
marks_of one 1 canvas 'ashann|101|40' 'cruzcy|103|100'
printf '[lab 0]\nweight = 10\n[lab 1]\nweight = 30\n' >two.ini
export_with() {
    printf 'Student,ID,Section,Lab 0 (1),Lab 1 (2),Labs (3)\n    Points Possible,,,10,20,50\n'
    printf '"Ash, Ann",101,A,%s,,\n"Bell, Bo",102,A,,%s,\n"Cruz, Cy",103,A,%s,,\n' "$@"
}

test_labs_count_by_weight_and_an_unknown_mark_gives_no_total() {
    export_with '' '' '' >export.csv
    totals_are '[55,12.5,null]' zero one --into export.csv --course two.ini # (10 + 12) / 40, and 5 / 40
    json_has '.students[2].left_because | contains("Lab 0: the hand-in has no mark")'
    grep -qx '"Bell, Bo",102,50,0,12.5,"Lab 1, no hand-in.",' totals.csv
    netlab 0 total zero one --into export.csv --column Labs --out upload.csv --course two.ini
    export_with '' '' '' | sed '3s/$/27.5/; 4s/$/6.25/' | cmp - upload.csv
}

test_what_was_typed_in_the_gradebook_counts() {
    export_with 10 EX 5 >export.csv
    totals_are '[55,50,87.5]' zero one --into export.csv --course two.ini # Bo has lab 0 alone; (5 + 30) / 40
    export_with 9.5 '' '' >export.csv
    totals_are '[null,12.5,null]' zero one --into export.csv --course two.ini
    json_has '.students[0].left_because | contains("the gradebook has 9.5")'
}

test_nobody_gets_zero_while_a_hand_in_has_no_owner() {
    export_with '' '' 0 >export.csv
    marks_of stray 1 canvas 'ashann|101|40' 'cruzcy|103|100' 'team|102|100'
    totals_are '[55,null,75]' zero stray --into export.csv --course two.ini
    by_hand stray '3,,,nobody'
    totals_are '[55,12.5,75]' zero stray --into export.csv --course two.ini
}

test_a_term_that_is_not_whole_is_refused() {
    refuses "none of these folders has its marks" total zero --into export.csv --out never.csv --course two.ini
    refuses "is a second folder for lab 1" total one stray --into export.csv --out never.csv
    refuses "names one lab" total zero one --into export.csv --column 'Lab 1' --out never.csv
    marks_of moodle 0 moodle 'Ann Ash|1|100'
    refuses "copy that assignment's grading worksheet to moodle/roster.csv" total moodle --into export.csv --out never.csv --course due.ini
    [ ! -e never.csv ]
}

# hand_in DOWNLOAD NAME_ID FILE
hand_in() {
    put "$3" "$1/$2_assignsubmission_file/${4:-${3##*/}}"
}

test_a_term_of_three_labs_with_groups_an_extension_and_a_regrade() {
    cat >course.ini <<'END'
[course]
secret = the words of this term's staff
time_zone = Europe/London
late_penalty = 10%
slip_days = 1
drop_lowest = 1
[lab 0]
weight = 10
due = 2027-02-12 17:00
[lab 1]
weight = 20
due = 2027-02-19 17:00
hand_share = 25%
[lab 4]
weight = 30
due = 2027-02-26 17:00
[lab 4 extensions]
Di Day = 2027-02-28 17:00
END
    # Lab 0. Ann: 100%. Bo: the starter, and then 80% after a regrade. Cy: four days late, but
    # Moodle gave him an extension, 100%. Di: 80%, three days late, 56%.
    hand_in d0 'Ann Ash_1' $ping; hand_in d0 'Bo Bell_2' $starter; hand_in d0 'Cy Cruz_3' $second
    hand_in d0 'Di Day_4' "$flawed" ping.c; zipped d0 lab0.zip
    worksheet '1|Ann Ash' '2|Bo Bell' \
        "3|Cy Cruz|$submitted - Extension granted until: Wednesday, 17 February 2027, 5:00 PM||Tuesday, 16 February 2027, 9:00 AM" \
        "4|Di Day|$submitted - 2 days 16 hours late||Monday, 15 February 2027, 9:00 AM" >sheet0.csv
    batch 0 lab0.zip --lab 0 --out marks-0 --roster sheet0.csv
    put "$flawed" bo/ping.c
    batch 0 bo --lab 0 --out marks-0 --student 'Bo Bell'

    # Lab 1, in groups whose ids are the other group's participants'. Red, Ann and Di: 75% + half of
    # 25% = 87.5%, a day late, 78.75%. Blue, Bo and Cy: the starter, and 25% by hand.
    hand_in d1 'Red_12' solutions/01-broadcast/broadcast.c; hand_in d1 'Blue_11' labs/.fresh/01-broadcast/broadcast.c
    sat='Saturday, 20 February 2027, 9:00 AM'
    worksheet "11|Ann Ash||Red|$sat" '12|Bo Bell||Blue' '13|Cy Cruz||Blue' "14|Di Day||Red|$sat" | sed 's/,s1\([1-4]\)@/,s\1@/' >sheet1.csv
    batch 0 d1 --lab 1 --out marks-1 --roster sheet1.csv
    sed 's/^Red,12,,[0-9]*/Red,12,4,8/; s/^Blue,11,,[0-9]*/Blue,11,8,8/' marks-1/by-hand.csv >edited; mv edited marks-1/by-hand.csv

    # Lab 4. Ann: three days late, 70%. Bo: 100%. Cy: nothing. Di: a day after her extension, 90%.
    for who in 'Ann Ash_21' 'Bo Bell_22' 'Di Day_24'; do
        hand_in d4 "$who" solutions/04-interpolation/interpolation.c
    done
    mon='Monday, 1 March 2027, 9:00 AM'
    worksheet "21|Ann Ash|||$mon" '22|Bo Bell' '23|Cy Cruz|No submission||-' "24|Di Day|||$mon" | sed 's/,s2\([1-4]\)@/,s\1@/' >sheet4.csv
    sed 's/slip_days = 1/slip_days = 2/' course.ini >edited; mv edited course.ini # the newest version holds
    touch -t 203001010000 course.ini
    batch 0 d4 --lab 4 --out marks-4 --roster sheet4.csv

    rm course.ini # the rest is done in a clone that lacks it
    fills marks-0 sheet0.csv Grade '2=50 3=40 4=50 5=28'
    fills marks-1 sheet1.csv Grade '2=39.38 3=12.5 4=12.5 5=39.38'
    fills marks-4 sheet4.csv Grade '2=35 3=50 5=45'

    # Ann drops lab 1, and uses both slip days on lab 4: (10 + 27) / 40 = 92.5.
    # Bo drops lab 1: (8 + 30) / 40 = 95.
    # Cy drops lab 4: (10 + 5) / 30 = 50.
    # Di drops lab 0, and uses a day on each of the others: (17.5 + 30) / 50 = 95.
    printf 'First name,Surname,Email address,Assignment: Lab 0 (Real)\n' >export.csv
    printf '%s,%s,s%s@example.org,%s\n' Ann Ash 1 50.00 Bo Bell 2 40.00 Cy Cruz 3 50.00 Di Day 4 28.00 >>export.csv
    totals_are '[92.5,95,50,95]' marks-0 marks-1 marks-4 --into export.csv
    json_has '[.students[3].labs[] | .slip_days, .dropped] == [0, true, 1, false, 1, false]'
}

run_tests
