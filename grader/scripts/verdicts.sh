# For a script that makes a list of checks. Set `work` to a folder, which this empties, and then source it.

rm -rf "$work"
mkdir -p "$work"
passed=0 failed=0 skipped=0

# Ends a check, with the reason.
wrong() {
    echo "$*" >&2
    exit 1
}

# check TITLE COMMAND...: runs it in a shell of its own, which stops at the first failure, and shows what it printed.
check() {
    title=$1
    shift
    set +e
    (
        set -e
        trap 'exit 1' INT TERM
        "$@"
    ) >"$work/check.log" 2>&1
    status=$?
    set -e
    if [ $status = 0 ]; then
        echo "ok    $title" && passed=$((passed + 1))
    else
        echo "FAIL  $title" && failed=$((failed + 1))
    fi
    head -n 40 "$work/check.log" | sed 's/^/      /'
}

skip() {
    echo "skip  $*" && skipped=$((skipped + 1))
}

sum_up() {
    echo "$passed passed, $failed failed, $skipped skipped"
    [ $failed = 0 ] && [ $passed != 0 ]
}
