# Code that was written against the first release's headers. solutions/format-1 has that release's references and second
# solutions, as its own `pack` wrote them.
. grader/tests/class/fixtures.sh

old=solutions/format-1

# Stages 9 to 12 run every module between them.
builds_every_module() {
    for lab in 9 10 11 12; do
        netlab 0 grade $lab --from "$1" --check $lab.1 --in-process --json
        json_has '.labs[0].warnings == ""'
    done
}

test_a_hand_in_of_format_1_is_upgraded_as_it_is_opened() {
    builds_every_module $old/references.zip
    builds_every_module $old/alternatives.zip
    netlab 0 grade 7 --from $old/alternatives.zip --in-process --json
    json_has '.score == 100'
}

test_the_command_upgrades_a_folder_once_and_keeps_a_backup() {
    unzip -q $old/references.zip -d mine
    cp solutions/06-prediction/prediction.c mine/06-prediction
    sed 's/$/\r/' mine/07-packet-loss/reliability.c >crlf; mv crlf mine/07-packet-loss/reliability.c
    cp -R mine before
    netlab 1 grade 12 --from mine
    says "netlab upgrade"
    netlab 0 upgrade --from mine --json
    json_has '(.files | index("12-rollback/rollback.c")) != null and (.files | index("06-prediction/prediction.c")) == null'
    cmp mine/.before-upgrade/07-packet-loss/reliability.c before/07-packet-loss/reliability.c
    [ "$(grep -c "$(printf '\r')" mine/07-packet-loss/reliability.c)" = "$(wc -l <before/07-packet-loss/reliability.c)" ]
    builds_every_module mine
    netlab 0 upgrade --from mine
    says "No file in mine uses the old names"
}

test_a_file_whose_only_old_name_is_a_member_is_upgraded() {
    mkdir -p member/04-interpolation
    unzip -p $old/references.zip 04-interpolation/interpolation.c >member/04-interpolation/interpolation.c
    netlab 1 grade 4 --from member --borrow 0-3 --check 4.1
    says "netlab upgrade"
    netlab 0 upgrade --from member
    netlab 0 grade 4 --from member --borrow 0-3 --check 4.1

    # A student's own member of that name is no reason to suggest the upgrade for another error.
    printf '%s\n' 'struct { int dry; } own = {.dry = 1};' '#error unrelated' >member/04-interpolation/interpolation.c
    netlab 1 grade 4 --from member --borrow 0-3 --check 4.1
    says "unrelated"
    never_says "netlab upgrade"
}

# own_names FOLDER: lab 8 as it was, with a header of the student's own that has both old and new names in it.
own_names() {
    mkdir -p "$1"
    printf '%s\n' 'typedef struct { int sight, view_time, view_time_; const char *text; } ViewTime;' \
        '#define OWN ((ViewTime){.sight = 1, .view_time = 2, .view_time_ = 3, .text = "Sight"})' >"$1/own.h"
    { echo '#include "own.h"'; unzip -p $old/references.zip 08-lag-compensation/compensation.c; } >"$1/compensation.c"
}

test_a_students_own_names_stay_apart() {
    own_names clash/08-lag-compensation
    netlab 0 upgrade --from clash
    grep -qF '{.view_time = 1, .view_time_ = 2, .view_time__ = 3, .text = "Sight"}' clash/08-lag-compensation/own.h
    netlab 0 grade 8 --from clash --borrow 0-7 --check 8.1 --in-process
}

test_batch_marks_loose_files_with_the_old_names_and_says_so() {
    mkdir -p class/loose class/new class/broken
    unzip -p $old/references.zip 12-rollback/rollback.c >class/loose/rollback.c
    cp $old/alternatives.zip class/packed.zip
    cp solutions/12-rollback/rollback.c class/new
    { cat class/new/rollback.c; echo 'int x = ;'; } >class/broken/rollback.c
    batch 0 class --lab 12 --out marks
    marks_are marks "broken=0 loose=100 new=100 packed=100"
    noted marks loose "first release"
    cmp marks/students/broken/labs/12-rollback/rollback.c class/broken/rollback.c
    netlab 0 grade 12 --from marks/students/loose/labs --check 12.1 --in-process
    kept=$(ls -i marks/students/loose/result.json)
    ln marks/students/loose/result.json held
    batch 0 class --lab 12 --out marks
    [ "$(ls -i marks/students/loose/result.json)" = "$kept" ]
}

run_tests
