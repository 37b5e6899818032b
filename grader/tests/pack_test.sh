# pack gives the marker's score, or else does not say to hand in.
. grader/tests/harness.sh

ping=labs/00-warmup/ping.c
cp "$course/grader/manifest.txt" grader

start_work() {
    fresh_labs
    cp solutions/00-warmup/ping.c $ping
}

is_not_ready() {
    netlab 1 pack 0
    says "$1"
    says "is not ready"
    never_says "Hand in"
}

test_a_file_that_is_left_out_is_named_even_where_it_can_be_read() {
    export NETLAB_WITHOUT=landlock
    touch "$scratch/absolute.h" common/mine.h
    chmod a+rx "$scratch"
    start_work
    printf '#include "%s"\n' "$scratch/absolute.h" mine.h >>$ping
    is_not_ready "leaves out $scratch/absolute.h"
    says "leaves out mine.h"
}

test_a_second_c_file_is_explained_and_can_be_included() {
    start_work
    echo 'int helper(void) { return 1; }' >labs/00-warmup/helper.c
    echo 'int helper(void); int use_helper(void) { return helper(); }' >>$ping
    netlab 1 grade 0 --check 0.1
    says "helper.c is not compiled or handed in"
    is_not_ready "would score 0"
    echo '#include "helper.c"' >>$ping
    netlab 0 pack 0
    says "Hand in"
}

test_in_a_clone_of_the_staffs_tree_git_finds_an_edited_header() {
    start_work
    git init -q .
    git add common
    git -c user.name=test -c user.email=test@example.org commit -q -m Course
    echo '#define MINE 1' >>common/netcode/ping.h
    refuses "marking uses the original: common/netcode/ping.h." pack 0
}

run_tests
