# The rule for the files that a user names as outputs (grader/cli/outputs.h), through every flag that has it.
. grader/tests/class/marks.sh

ping=labs/00-warmup/ping.c
match='--stage 0 --seconds 1 --in-process'

ping_log() {
    echo '64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=20 ms' >"$1"
}

# keeps FILE WORDS ARGUMENTS...: the command is refused, and the file stays as it was.
keeps() {
    kept=$1
    shift
    cp "$kept" "$scratch/before"
    refuses "$@"
    cmp "$kept" "$scratch/before"
}

twice() {
    netlab "$@"
    netlab "$@"
}

test_no_flag_replaces_a_students_source() {
    for command in "run $match --record" "run $match --pcap" 'replay any.replay --pcap' 'replay any.replay --screenshot' \
        'demo loss --record' 'demo loss --screenshot' 'play --bot --seconds 0.1 --screenshot' 'grade 0 --junit' \
        'serve --port 0 --stage 10 --seconds 0.1 --save' 'report 0 --out' 'pack 0 --out' 'export gradescope --lab 0 --out' \
        'gradebook marks --into export.csv --out' 'total marks --into export.csv --out'; do
        keeps $ping "$ping is there already" $command $ping
    done
    keeps $ping "cannot make the folder $ping" demo loss --frames $ping
    keeps $ping "cannot make the folder $ping" demo --slides $ping
    [ ! -e build/cache ] || fail "some work was done before the refusal"
}

test_a_file_of_a_similar_kind_is_kept() {
    echo 'name,mark' >marks.csv
    keeps marks.csv "marks.csv is there already" sweep delay=0 $match --out marks
    echo '<svg xmlns="http://www.w3.org/2000/svg"/>' >logo.svg
    keeps logo.svg "logo.svg is there already" sweep delay=0 $match --out logo
    [ ! -e logo.csv ]
    zip -q essay.docx $ping
    keeps essay.docx "is there already" pack 0 --out essay.docx
}

test_no_file_of_the_network_is_replaced_whatever_its_name() {
    ping_log log.replay
    ln -s log.replay symbolic.replay
    ln log.replay hard.pcapng
    printf 'netlab network 1\nall: log.replay\n' >rules.xml
    keeps log.replay "this command reads" run $match --network log.replay --record ./log.replay
    keeps log.replay "this command reads" run $match --network 'log.replay loss 1%' --record symbolic.replay
    keeps log.replay "this command reads" run $match --network symbolic.replay --pcap hard.pcapng
    keeps log.replay "this command reads" run $match --slow-link rules.xml --record log.replay
    keeps rules.xml "this command reads" grade 0 --network rules.xml --junit rules.xml
    seq 100 >cell.up
    seq 100 >cell.down
    ln cell.down cell.png
    keeps cell.down "this command reads" play --bot --seconds 0.1 --network cell --screenshot cell.png
    ping_log log.csv
    keeps log.csv "this command reads" sweep delay=0 $match --network log.csv --out log
    keeps log.csv "log.csv is there already" sweep network=lan,log.csv $match --out log
    keeps log.csv "this command reads" sweep network=log.csv,lan $match --out log
}

test_no_other_input_is_replaced() {
    mkdir film
    netlab 0 run $match --record film/0002.png
    keeps film/0002.png "this command reads" replay film/0002.png --screenshot film/0002.png
    keeps film/0002.png "this command reads" replay film/0002.png --frames film
    netlab 1 pack 0 --out handin.xml
    keeps handin.xml "this command reads" grade --from handin.xml --junit handin.xml
    keeps handin.xml "this command reads" run $match --against handin.xml --record handin.xml
    keeps grader/assets/report.html "this command reads" report 0 --out grader/assets/report.html
    echo 'name' >upload-workings.csv
    keeps upload-workings.csv "this command reads" total marks --into upload-workings.csv --out upload.csv
    mkdir marks
    echo '{}' >marks/batch.json
    refuses "belongs to a folder of marks" sweep delay=0 $match --out marks/results
}

test_two_outputs_cannot_be_one_file() {
    ln -s . here
    for other in both ./both here/both "$copy/both" BOTH; do
        refuses "would both write" run $match --record both --pcap "$other"
    done
    refuses "would both write" demo loss --frames new --screenshot here/new/0001.png
    refuses "would both write" demo loss --frames new --screenshot new
    [ ! -e both ]
    [ ! -e new ]
}

test_an_output_that_cannot_be_written_stops_the_command_before_its_work() {
    refuses "cannot write nowhere/results.xml" grade 0 --junit nowhere/results.xml
    refuses "cannot write nowhere/a.png" play --bot --seconds 3600 --screenshot nowhere/a.png
    refuses "not an ordinary file" grade 0 --junit labs
}

test_a_command_replaces_its_own_output_under_any_name() {
    : >empty
    twice 0 run $match --record empty --pcap packets.pcap
    twice 0 replay empty --screenshot picture --frames frames --seconds 0.1
    twice 0 sweep delay=0 $match --out plot
    netlab 0 sweep loss=0 $match --out plot
    twice 1 grade 0 --junit results
    twice 1 report 0 --out page.htm
    twice 1 pack 0 --out handin
    cp "$course/Makefile" .
    twice 0 export gradescope --lab 0 --out autograder
}

test_a_gradebook_with_another_ending_can_be_written_again() {
    marks_of lab-0 0 moodle 'Ann Ash|1|100'
    worksheet '1|Ann Ash' >sheet.csv
    twice 0 gradebook lab-0 --into sheet.csv --column Grade --out filled.txt
    twice 0 total lab-0 --into sheet.csv --out totals.txt
}

run_tests
