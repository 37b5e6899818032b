# Looking into a failure: the debugger, the packets, and the report in a browser.
. grader/tests/harness.sh

fresh_labs
build/netlab borrow 0-3 >/dev/null
make_mistake 04-interpolation/interpolation.c 4.3

test_packets_lists_those_of_the_peer_at_fault() {
    netlab 1 grade --check 4.3 --json
    at=$(jq -r '.labs[0].checks[0].message' "$out" | sed -n '1s/^At \([0-9.]*\) s, \(client .\).*/\1 \2/p')
    netlab 0 packets
    says "around ${at%% *} s"
    says "${at#* } <- the server: DATA"
    says "FAIL 4.3"
    refuses "check 4.1 does not fail" packets 4.1
    refuses "'4.99' is neither" packets 4.99
}

# debugged ARGUMENTS...: runs `debug` under gdb, which reads its commands from standard input.
debugged() {
    DEBUGINFOD_URLS='' build/netlab debug "$@" --debugger gdb >"$out" 2>"$err"
}

test_the_debugger_stops_in_the_students_file_at_the_peer_and_step_of_the_fault() {
    command -v gdb >/dev/null && gdb -batch -ex run true 2>&1 | grep -q 'exited normally' || return $SKIPPED
    printf 'frame\nframe function call_lab_code\nprintf "node %%d at %%.2f\\n", call->node, call->now_us / 1e6\n' | debugged
    at=$(sed -n 's/.*At \([0-9.]*\) s, client \(.\).*/\2 at \1/p' "$out")
    says "node $at"
    grep -A2 '^(gdb) #0' "$out" | grep -q 'labs/04-interpolation/interpolation.c' || fail "it is not in the lab's file"

    # This fails in the check's second match.
    insert 00-warmup/ping.c ping_estimate 'if (ping->estimate.round_trip_us > 40000) *(volatile int *)0 = 1;'
    printf 'delete\ncontinue\n' | debugged 0.1 --from mine
    says "This is the step of player"
    says "SIGSEGV"
    says "ping.c:$line"
}

test_the_report_plays_and_scrubs_and_a_students_text_stays_text() {
    has_browser || return $SKIPPED
    trick='</script><img id=trick src=x><!--<script>'
    echo "$trick" >labs/04-interpolation/answers.md
    printf '#warning "%s"\n' "$trick" >>labs/04-interpolation/interpolation.c
    netlab 1 report 0,2,4 --out "$scratch/José.html"
    ! grep -qE '(src|href)=.?http|url\(' "$scratch/José.html" || fail "it names something on the network"
    in_browser "$scratch/José.html" probe.js
    json_has '.errors == [] and .heading == "netlab report: 92/300" and .tricks_as_elements == 0 and .tricks_as_text == 2
        and (.players | length) == 3 and (.players[2] | .plots == 6 and .packets > 10 and .scrub_redraws and .plays and .returns)
        and .players[0].plots == 2 and all(.players[]; .blank_canvases == 0)'
    refuses "not a .html file" report 4 --out labs/04-interpolation/interpolation.c
}

run_tests
