# For tests that run programs side by side. Source it after harness.sh.
# Every program that is started must also stop by itself, as --seconds makes it.

# Players' keys stay out of the user's own folder.
export XDG_STATE_HOME="$scratch/state"

# start NAME COMMAND...: its output goes to $scratch/NAME.out and .err.
start() {
    started=$scratch/$1
    shift
    # Emptied here, so that nobody reads what an earlier program of this name wrote.
    : >"$started.out"
    : >"$started.err"
    "$@" >"$started.out" 2>"$started.err" &
    echo $! >"$started.pid"
    trap stop_all EXIT
}

stop_all() {
    for file in "$scratch"/*.pid; do
        [ ! -f "$file" ] || { kill "$(cat "$file")" && wait "$(cat "$file")"; } 2>/dev/null || true
        rm -f "$file"
    done
}

# Makes its output the one that `says`, `json_has` and `fail` look at.
look_at() {
    cp "$scratch/$1.out" "$out"
    cp "$scratch/$1.err" "$err"
}

# finish NAME STATUS: waits for it to end, and expects that exit status.
finish() {
    status=0
    wait "$(cat "$scratch/$1.pid")" || status=$?
    rm "$scratch/$1.pid"
    look_at "$1"
    [ "$status" = "$2" ] || fail "$1: exit status $status, not $2"
}

# stop NAME SIGNAL STATUS
stop() {
    kill "-$2" "$(cat "$scratch/$1.pid")"
    finish "$1" "$3"
}

# Runs a command again and again, for up to a minute, until it succeeds.
eventually() {
    give_up=$(($(date +%s) + 60))
    until "$@"; do
        [ "$(date +%s)" -lt $give_up ] || fail "never so: $*"
        sleep 0.1
    done
}

has_said() {
    look_at "$1"
    has_words "$2"
}

# Waits for a host, a server or a relay to say how to reach it. Sets `port`, `room` and `code`.
await_invitation() {
    eventually has_said "$1" "netlab play --"
    port=$(sed -n 's/.*netlab play .*:\([0-9]*\).*/\1/p' "$err")
    room=$(sed -n 's/.*--join \([^ ]*\).*/\1/p' "$err")
    code=$(sed -n 's/.*--code //p' "$err")
}

serve() {
    start server build/netlab serve --port 0 --seconds 120 --json "$@"
    await_invitation server
}

join() {
    bot=$1
    shift
    start "$bot" build/netlab play --join "127.0.0.1:$port" --bot --name "$bot" --json "$@"
}

# The first round's winner, and the scores of the players whose names start with "bot".
first_round() {
    jq -c '.rounds[0] | [.winner, (.scores | map(select(.name | startswith("bot"))))]' "$out"
}
