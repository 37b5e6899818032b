# From a score to the mark in a gradebook: the column, its maximum, lateness and marks by hand.
. grader/tests/class/marks.sh

marks_of canvas 0 canvas 'ashann|101|100' 'bellbo|102|100' 'cruzcy|103|100|late'
marks_of moodle 0 moodle 'Ann Ash|1|100' 'Bo Bell|2|100' 'Cy Cruz|3|100' 'Di Day|4|100'
printf 'Student,ID,Section,Lab 0 (1),Lab 1 (2),Midterm (3)\n    Points Possible,,,10,20,30\n' >canvas.csv
printf '"Ash, Ann",101,A,,,\n"Bell, Bo",102,A,9.5,,\n"Cruz, Cy",103,A,,,\n' >>canvas.csv
late='Tuesday, 16 February 2027, 9:00 AM'

test_another_labs_column_and_a_typed_mark_each_need_a_flag() {
    refuses "names another lab" gradebook canvas --into canvas.csv --column 'Lab 1' --out never.csv
    refuses "is not 'Lab 0 (1)'" gradebook canvas --into canvas.csv --column Midterm --out never.csv
    for heading in 'lab01' 'Homework 2' 'Lockstep' 'Lab 0: prediction' 'Assignment: Lab 10 (Real)'; do
        printf 'Name,"%s"\nAnn Ash,\n' "$heading" >one.csv
        refuses "names another lab" gradebook canvas --into one.csv --column "$heading" --out never.csv
    done
    [ ! -e never.csv ]
    fills canvas canvas.csv 'Lab 1' '3=20 4=20 5=20' --any-column
    printf '[lab 0]\ncolumn = "Lab 1"\n' >column.ini
    fills canvas canvas.csv 'Lab 1' '3=20 4=20 5=20' --course column.ini
    refuses "puts lab 0 in the column 'Lab 1'" gradebook canvas --into canvas.csv --column 'Lab 0' --out never.csv --course column.ini

    fills canvas canvas.csv 'Lab 0' '3=10 5=10'
    left bellbo 'has 9.5 already'
    grep -q '^"Bell, Bo",102,A,9.5,' upload.csv
    fills canvas canvas.csv 'Lab 0' '3=10 4=10 5=10' --overwrite
    fills canvas canvas.csv 'Lab 0' '4=10' --overwrite --student 102
    grep -q '^"Bell, Bo",102,A,10,' upload.csv
}

test_a_worksheet_is_read_with_a_total_row_an_empty_maximum_or_its_columns_moved() {
    { worksheet '1|Ann Ash' '2|Bo Bell' | sed '3s/50.00//'; echo 'Total,,,,,,100.00,,'; } >sheet.csv
    fills moodle sheet.csv Grade '2=50 3=50' --course due.ini
    printf 'Maximum grade,Status,Full name,Last modified (submission),Grade,Identifier\n' >moved.csv
    printf '50,%s,Ann Ash,"%s",,Participant 1\n' "$submitted" "$late" >>moved.csv
    fills moodle moved.csv Grade '2=30' --course due.ini
    sed 's/50.00//' sheet.csv >none.csv
    refuses "does not give one Maximum Grade" gradebook moodle --into none.csv --column Grade --out never.csv
    refuses "not marks" gradebook moodle --into sheet.csv --column 'Maximum Grade' --out never.csv
}

test_moodles_gradebook_export_says_what_the_marks_are_out_of() {
    printf '"First name",Surname,"Email address","Assignment: Lab 0 (Real)","Assignment: Lab 0 (Feedback)"\nAnn,Ash,s1@example.org,-,\n' >export.csv
    netlab 0 gradebook moodle --into export.csv --column 'Lab 0' --out upload.csv --course due.ini
    says "into 'Assignment: Lab 0 (Real)', out of 10 (the lab's weight"
    grep -qx 'Ann,Ash,s1@example.org,10,' upload.csv
    worksheet "1|Ann Ash|||$late" >sheet.csv
    fills moodle export.csv 'Lab 0' '2=30' --course due.ini --roster sheet.csv
}

test_moodles_extensions_count_and_its_drafts_wait() {
    worksheet "1|Ann Ash|$submitted - Graded - Extension granted until: Wednesday, 17 February 2027, 5:00 PM - ||$late" \
        "2|Bo Bell|$submitted - Extension granted until: Monday, 15 February 2027, 5:00 PM||$late" \
        "3|Cy Cruz|Draft (not submitted)" "4|Di Day|$submitted - Extension granted until: 17.2.2027||$late" >sheet.csv
    fills moodle sheet.csv Grade '2=50 3=45' --course due.ini
    left 'Cy Cruz' draft
    left 'Di Day' 'the date of their extension'
    sed 's/ - / – /g' sheet.csv >dashes.csv
    fills moodle dashes.csv Grade '2=50 3=45' --course due.ini
    fills moodle sheet.csv Grade '2=50 3=50 5=50'
    cp -R moodle accepted; by_hand accepted '3,,2027-02-13T09:00'
    fills accepted sheet.csv Grade '2=50 3=45 4=45' --course due.ini

    worksheet "1|Ann Ash|Zur Bewertung abgegeben" "2|Bo Bell|Zur Bewertung abgegeben||Freitag, 12. Februar 2027, 16:10" \
        "3|Cy Cruz|Entwurf (nicht abgegeben)" | sed '1s/Identifier/ID/' >german.csv
    fills moodle german.csv Grade '2=50' --course due.ini
    left 'Bo Bell' 'cannot be read'
    left 'Cy Cruz' 'Entwurf'
}

test_a_late_mark_waits_for_a_mistyped_extension_or_a_missing_time() {
    worksheet '1|Ann Ash' "2|Bo Bell|||$late" "3|Cy Cruz|||$late" "4|Di Day|$submitted - 2 days late||-" >sheet.csv
    with() { printf '[lab 0 extensions]\n%s\n' "$1" | cat due.ini - >with.ini; }
    with 'Bo Bell = 2027-02-17 17:00'
    fills moodle sheet.csv Grade '2=50 3=50 4=30' --course with.ini
    left 'Di Day' 'nothing says how late'
    with 'Bo Bel1 = 2027-02-17 17:00'
    fills moodle sheet.csv Grade '2=50' --course with.ini
    left 'Bo Bell' "'Bo Bel1' names nobody"
    grep -v 'Di Day' sheet.csv >section.csv; with 'Di Day = 2027-02-17 17:00'
    fills moodle section.csv Grade '2=50 3=30 4=30' --course with.ini
    with 'Bo Bell = 2026-02-17 17:00'
    fills moodle sheet.csv Grade '2=50 4=30' --course with.ini
    left 'Bo Bell' 'not clear whether the extension'

    fills canvas canvas.csv 'Lab 0' '3=10' --course due.ini
    left cruzcy 'nothing says how late'
    grep -v due due.ini >undated.ini
    fills canvas canvas.csv 'Lab 0' '3=10' --course undated.ini
    left cruzcy 'no due date'
}

test_a_mark_by_hand_is_never_worth_nothing() {
    cp -R canvas hand; by_hand hand '1,3' '3,,,,62.5%'
    fills hand canvas.csv 'Lab 0' '5=6.25'
    left ashann 'no course file gives this lab a hand_share'
    printf '[course]\nhand_share = 0%%\n' >none.ini
    fills hand canvas.csv 'Lab 0' '3=10 5=6.25' --course none.ini
    by_hand hand '11,3'
    refuses "line 2: no hand-in has the folder 'students/h11'" gradebook hand --into canvas.csv --column 'Lab 0' --out never.csv
}

test_a_slip_of_the_hand_in_by_hand_csv_gives_no_mark() {
    refused() { refuses "$1" gradebook hand --into canvas.csv --column 'Lab 0' --out never.csv; }
    by_hand hand '1,,,,0.85'
    refused 'looks like a fraction'
    by_hand hand '1,,,,85'; sed '1s/override_pct/override/' hand/by-hand.csv >edited; mv edited hand/by-hand.csv
    refused 'must have one named override_pct'
    by_hand hand '1,3' '2,4'; sed '3s/^6/60/' hand/by-hand.csv >edited; mv edited hand/by-hand.csv
    refused 'very different out_of'
    by_hand hand '3,,2026-02-13T09:00'
    fills hand canvas.csv 'Lab 0' '3=10' --course due.ini
    left cruzcy 'is the year right'
}

test_another_assignments_or_a_newer_worksheet_gives_no_mark() {
    worksheet '1|Ann Ash' '2|Bo Bell' >right.csv
    sed 's/Participant /&1/' right.csv >other.csv
    fills moodle other.csv Grade '' --roster right.csv
    left 'Ann Ash' 'the worksheet of another assignment'
    printf 'Name,Email address,Lab 0\nAnn Ash,s1@example.org,\nCy Cruz,s3@example.org,\n' >export.csv
    fills moodle export.csv 'Lab 0' '' --roster other.csv
    fills moodle export.csv 'Lab 0' '2=50' --roster right.csv
    left 'Cy Cruz' 'must list every section'
    marks_of group 0 moodle 'Red|7|100'
    worksheet '1|Ann Ash||Red' >right-groups.csv; sed 's/Participant /&1/' right-groups.csv >other.csv
    fills group other.csv Grade '' --roster right-groups.csv
    left Red 'are of different assignments'
    worksheet '1|Ann Ash' "2|Bo Bell|||$late" >newer.csv
    fills moodle newer.csv Grade '2=50' --roster right.csv
    left 'Bo Bell' 'a newer submission'
}

test_a_markers_comment_is_returned_and_stays_text() {
    cp -R moodle commented; mkdir commented/feedback
    echo '<html><body>the report</body></html>' | tee commented/feedback/h1.html >commented/feedback/h3.html
    by_hand commented "$(printf '1,,,,,"=1+1 <b>Très ""bien""</b>\r\n%0300d"' 7)"
    worksheet '1|Ann Ash' '2|Bo Bell' '3|Cy Cruz|Draft (not submitted)' >sheet.csv
    fills commented sheet.csv Grade '2=50 3=50'
    html=$(printf '<p>=1+1 &#60;b&#62;Tr&#232;s "bien"&#60;/b&#62;<br>%0300d</p>' 7)
    grep -qF ",\"$(echo "$html" | sed 's/"/""/g')\"" upload.csv
    [ "$(unzip -Z1 upload-feedback.zip)" = annash_1_assignsubmission_file_feedback.html ]
    unzip -p upload-feedback.zip | grep -qF "$html</section>the report"
}

run_tests
