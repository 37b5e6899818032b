# Who can join a match over real UDP, how they leave, and where their lab code runs.
. grader/tests/harness.sh
. "$course/grader/tests/background.sh"

PATH=$PATH:/usr/sbin:/sbin

# Makes a network namespace whose only addresses are loopback and 10.0.0.1. A player who joins 10.0.0.1 sends from it,
# and so counts as another machine. Sets `inside` to the words that run a command there.
make_network() {
    unshare -rn ip link set lo up 2>/dev/null || exit $SKIPPED
    start network unshare -rn sh -ec 'ip link set lo up; ip address add 10.0.0.1/32 dev lo; echo ready; exec sleep 120'
    eventually has_said network ready
    inside="nsenter -t $(cat "$scratch/network.pid") -U -n --preserve-credentials"
}

# from_afar STATUS FLAGS...
from_afar() {
    afar_status=$1
    shift
    exits "$afar_status" $inside build/netlab play --bot --seconds 1 --json --join "10.0.0.1:$port" "$@"
}

test_another_machine_needs_the_code_and_nothing_reaches_lab_code_without_it() {
    make_network
    for stage in 1 8; do
        start host $inside build/netlab play --host --stage $stage --bot --seconds 120 --json --code bcdf-ghjk
        await_invitation host
        [ "$code" = BCDF-GHJK ] || fail "it shows another code"
        from_afar 2
        says "needs a join code"
        from_afar 2 --code BCDF-GHJM
        says "the join code is wrong"
        stop host TERM 0
        json_has '.packets == 0'

        start host $inside build/netlab play --host --stage $stage --bot --seconds 120
        await_invitation host
        from_afar 0 --code "$code"
        json_has '(.scores | length) == 2'
        stop host TERM 0
    done
}

test_an_open_server_lets_anyone_in() {
    make_network
    start server $inside build/netlab serve --open --seconds 120
    await_invitation server
    never_says "--code"
    from_afar 0
    json_has '.player == 0'
    from_afar 2 --code BCDF-GHJK
    says "has no join code"
}

test_a_send_that_fails_is_reported() {
    make_network
    start lost $inside build/netlab play --bot --seconds 1 --join 10.9.9.9
    start server $inside build/netlab serve --seconds 120
    await_invitation server
    start guest $inside build/netlab play --bot --seconds 120 --join 10.0.0.1 --code "$code"
    eventually has_said server "has joined"
    $inside ip address delete 10.0.0.1/32 dev lo
    eventually has_said server "Warning: cannot send to 10.0.0.1"
    finish lost 2
    says "cannot send to 10.9.9.9:27960 (Network is unreachable)"
    says "Local Network permission"
}

test_a_client_written_from_the_protocol_page_joins_with_a_code() {
    ${CC:-cc} -o "$scratch/client" "$course/grader/tests/protocol_client.c" $(pkg-config --cflags --libs libsodium)
    serve --score-limit 37
    exits 1 "$scratch/client" "$port" BBBBBBBB
    says "the code is right"
    # More than a server has places for, each as soon as the one before has left.
    for _ in $(seq 20); do
        exits 0 "$scratch/client" "$port" "$(echo "$code" | tr -d -)"
        json_has '.score_limit == 37 and .health == 100 and .seat == 0'
    done
}

test_a_guest_who_leaves_frees_the_last_place_at_once() {
    for stage in 1 8; do
        start host build/netlab play --host --port 0 --stage $stage --players 2 --bot --seconds 120
        await_invitation host
        netlab 0 play --bot --join "127.0.0.1:$port" --seconds 1 --network "delay 100ms"
        netlab 0 play --bot --join "127.0.0.1:$port" --seconds 0.3
        stop host TERM 0
    done
}

test_a_guest_reads_that_the_host_left() {
    serve
    join plain --seconds 120
    join encrypted --seconds 120 --code "$code"
    eventually has_said server "Player 1 has joined"
    stop server TERM 0
    for guest in plain encrypted; do
        finish $guest 2
        json_has '.error == "the host left"'
    done
}

# System call 41 opens a socket, and fails with -1, which is EPERM, under confinement.
test_lab_code_is_confined_at_both_ends() {
    needs_raw_calls
    needs_sandbox
    insert 00-warmup/ping.c ping_create 'printf("socket gave %ld.\n", call(41, 2, 2, 0));' "$raw_call"
    serve --from mine
    netlab 0 play --bot --join "127.0.0.1:$port" --seconds 1 --from mine
    says "socket gave -1."
    eventually has_said server "socket gave"
    says "socket gave -1."
    # Grading's limit on a whole run would end a long match.
    peer=$(grep -l "^PPid:[[:space:]]*$(cat "$scratch/server.pid")\$" /proc/[0-9]*/status 2>/dev/null || true)
    grep -q '^Max cpu time *unlimited' "${peer%/status}/limits" || fail "the server's peer has a limit on CPU time"
}

test_a_crash_in_a_servers_lab_code_is_explained_and_its_guest_is_told() {
    insert 00-warmup/ping.c ping_create '*(volatile int *)0 = 1;'
    serve --from mine
    join guest --seconds 120
    finish server 1
    says "the server crashed at"
    says "ping.c:$line"
    finish guest 2
    says "the host left"
}

run_tests
