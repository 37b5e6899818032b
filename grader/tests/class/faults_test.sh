# A full disk, a read-only folder, Ctrl-C, and two netlabs at once. The disks are small ones in a mount
# namespace of this test's own. batch_test.sh has two batches at once, and one that is killed.
if [ $# -eq 0 ] && unshare -rm true 2>/dev/null; then
    exec unshare -rm sh "$0" in-namespace
fi
. grader/tests/class/fixtures.sh
. "$course/grader/tests/background.sh"

disk=$scratch/disk
mkdir "$disk"
[ $# -eq 1 ] && mount -t tmpfs -o size=48m,nr_inodes=2000 disk "$disk" 2>/dev/null || skip_all
trap 'cd / && umount -l "$disk"; rm -rf "$scratch"' EXIT

mine=labs/00-warmup/ping.c
cp "$course"/labs/00-warmup/hints.md labs/00-warmup
cp "$flawed" $mine
put $ping class/ann/ping.c
zipped class class.zip
cp -R "$course/grader/tests/stored/format-1-marks" old-marks
printf 'Student,ID,Lab 0\nPoints Possible,,20\n"Doe, Jane",101,\n' >export.csv
netlab 1 pack 0 --out handin.zip
cp -Rp . "$disk/course"
cd "$disk/course" || exit 1

# leave_room KB
leave_room() {
    rm -f "$disk/filler"
    head -c "$1"k /dev/zero >"$disk/room"
    cat /dev/zero >"$disk/filler" 2>/dev/null || true
    rm "$disk/room"
}

leave_files() {
    mount -o remount,nr_inodes=$(($(df --output=iused "$disk" | tail -n 1) + $1)) "$disk"
}

repair_disk() {
    rm -f "$disk/filler"
    mount -o remount,rw,nr_inodes=2000 "$disk"
}

# Files that a command is told to write over. Each must stay as it was.
precious='old.replay old.csv old.svg old.zip old.html upload.csv'
contents="<svg font-family='sans-serif' font-size='13'>,stage,seed,round_trip_ms," # a sweep takes this for its own
begin() {
    repair_disk
    rm -rf labs/borrowed.txt $mine.old-* build/runs build/handins build/grading marks
    cp "$flawed" $mine
    for file in $precious; do
        echo "$contents" >"$file"
    done
}

nothing_is_lost() {
    [ "$(cat $precious | uniq)" = "$contents" ] || fail "a file was written over"
    cmp "$flawed" $mine
    [ -z "$(find . -name '*.tmp' -not -path './build/cache/*')" ] || fail "a temporary file was left"
}

# stops STATUS ARGUMENTS...: it names $cause, and blames no code.
stops() {
    netlab "$@"
    says "$cause"
    never_says "does not compile"
    never_says FAIL
}

each_command_stops() {
    stops 3 grade 0
    stops 3 grade --from handin.zip
    stops 3 sweep delay=0 --stage 0 --seconds 1
    stops 3 pack 0
    stops 3 report 0
    stops 3 reset 0
    stops 3 borrow 0
    stops 3 batch class.zip --lab 0 --out marks --allow-unconfined
    stops 2 sweep delay=0 --stage 0 --seconds 1 --out old
    stops 2 pack 0 --out old.zip
    stops 2 gradebook old-marks --into export.csv --column 'Lab 0' --out upload.csv
    nothing_is_lost
}

test_a_full_disk_stops_each_command_and_loses_nothing() {
    begin
    netlab 0 grade 0 --from solutions
    netlab 1 grade 0
    rm -r build/runs
    leave_room 0
    cause="No space left on device"
    each_command_stops
    stops 3 hint 0
    stops 2 run --stage 0 --seconds 1 --record old.replay
    stops 2 report 0 --from solutions --out old.html
    nothing_is_lost
}

test_a_read_only_disk_stops_each_command() {
    begin
    mount -o remount,ro "$disk"
    cause="Read-only file system"
    each_command_stops
    stops 3 hint 0
    stops 3 run --stage 0
    stops 2 run --stage 0 --record old.replay
    stops 2 report 0 --out old.html
    stops 2 serve --port 0 --stage 10 --save old.save --seconds 0.1
}

test_a_disk_that_fills_at_any_moment_is_never_a_compile_error() {
    begin
    cause="No space left on device"
    for room in 4 8 12 16 24 40 100; do
        rm -rf build/cache
        leave_room $room
        stops 3 grade 0 --from solutions
    done
    repair_disk
    for files in 0 1 2 3 4 5; do
        rm -rf build/cache
        leave_files $files
        stops 3 grade 0 --from solutions
    done
    repair_disk
    netlab 0 grade 0.1 --from solutions
}

test_a_batch_on_a_disk_that_fills_leaves_nobody_out_and_resumes() {
    begin
    for files in $(seq 0 2 30); do
        rm -rf build/grading marks
        leave_files "$files"
        ! build/netlab batch class.zip --lab 0 --out marks --allow-unconfined >"$out" 2>"$err" || fail "it gave a mark"
        says "No space left on device"
    done
    repair_disk
    batch 0 class.zip --lab 0 --out marks
    marks_are marks ann=100
}

test_output_that_cannot_be_written_is_no_success() {
    begin
    exits 3 sh -c 'build/netlab grade 0.1 >/dev/full'
    says "cannot write the output"
}

has_temporary() {
    [ -n "$(find . -maxdepth 1 -name "$1.*.tmp")" ]
}

# A shell has what it starts in the background ignore Ctrl-C, unless told otherwise.
start_netlab() {
    name_of_job=$1
    shift
    start "$name_of_job" env --default-signal=INT build/netlab "$@"
}

test_ctrl_c_keeps_the_old_file_and_leaves_no_temporary_file() {
    begin
    start_netlab run run --stage 0 --seconds 3600 --record old.replay
    eventually has_temporary old.replay
    stop run INT 130
    says interrupted
    start_netlab report report all --from solutions --out old.html
    eventually has_temporary old.html
    stop report INT 130
    nothing_is_lost
}

test_graders_at_once_each_get_their_own_result() {
    begin
    rm -rf build/cache
    netlab 1 report 0 --out alone.html
    rm -r build/cache
    start_netlab right grade 0 --from solutions --json
    start_netlab wrong grade 0 --json
    start_netlab page report 0 --out together.html
    finish right 0
    json_has '.score == 100'
    finish wrong 1
    json_has '.score == 80'
    finish page 1
    cmp alone.html together.html
}

test_a_report_outlives_another_grader_that_clears_its_recording() {
    begin
    start_netlab page report 0-1 --out together.html
    until [ -e build/runs/0.6.replay ]; do sleep 0.01; done
    rm build/runs/0.6.replay
    finish page 1
}

test_resets_and_borrows_at_once_lose_nothing() {
    begin
    for lab in 1 2 3 4 5 6; do
        build/netlab borrow $lab >/dev/null &
        build/netlab reset 0 >/dev/null &
    done
    wait
    [ "$(tail -n 1 labs/borrowed.txt)" = 1,2,3,4,5,6 ]
    cat $mine.old-* | cmp - "$flawed"
    cmp $starter $mine
}

test_a_save_has_one_server_and_outlives_a_full_disk_and_ctrl_c() {
    begin
    serve --stage 10 --save wilds.save
    eventually test -f wilds.save
    refuses "another netlab is writing wilds.save" serve --port 0 --stage 10 --save wilds.save --seconds 0.1
    leave_room 0
    stop server INT 2
    says "No space left on device"
    repair_disk
    netlab 0 serve --port 0 --stage 10 --save wilds.save --seconds 0.1
    nothing_is_lost
}

run_tests
