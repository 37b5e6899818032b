# Lab code that misbehaves earns nothing, is told why, and leaves nothing behind.
. grader/tests/harness.sh

ping=00-warmup/ping.c

no_process_is_left() {
    ps -A -o args >"$scratch/processes"
    ! grep -F "$copy/build/" "$scratch/processes" || fail "a process was left"
}

# earns_nothing WORDS [FLAGS]: grades mine/ from elsewhere, so that its processes have full paths.
earns_nothing() {
    words=$1
    shift
    status=0
    (cd "$scratch" && "$copy/build/netlab" grade 0 --from "$copy/mine" --json "$@") >"$out" 2>"$err" ||
        status=$?
    [ $status = 1 ] || fail "exit status $status"
    json_has '.score == 0 and .labs[0].checks[0].status == "fail"'
    says "$words"
    no_process_is_left
}

test_a_compile_error_gives_its_line() {
    insert $ping ping_send 'int x = ;'
    earns_nothing "ping.c:$line:"
}

test_a_missing_file_or_function_is_named() {
    copy_references
    sed 's/ping_estimate/ping_estimat/' solutions/$ping >mine/$ping
    earns_nothing ping_estimate
    rm mine/$ping
    earns_nothing "ping.c is missing"
}

test_a_huge_file_is_refused() {
    copy_references
    yes '/* padding */' | head -n 100000 >>mine/$ping
    earns_nothing "over the limit of 1024 KB"
}

test_a_crash_gives_its_line() {
    insert $ping ping_send '*(volatile int *)(size_t)ping->other = 1;'
    earns_nothing "player 0 crashed at $copy/mine/$ping:$line: it used a bad pointer"
    earns_nothing "ping.c:$line: it used a bad pointer" --in-process
}

test_a_failed_assert_gives_its_line() {
    insert $ping ping_send 'assert(now_us < 0);' '#include <assert.h>'
    earns_nothing "ping.c:$line: Assertion"
}

test_endless_recursion_gives_its_line() {
    insert $ping ping_send 'if (now_us >= 0) { ping_send(ping, now_us, outbox); }'
    earns_nothing "ran out of stack"
}

test_a_loop_gives_its_line() {
    insert $ping ping_send 'for (volatile int i = 0; i < 2; i = 0) {}'
    earns_nothing "stuck in a loop at $copy/mine/$ping:$line"
    earns_nothing "stuck in a loop at $copy/mine/$ping:$line" --in-process
}

test_a_loop_before_main_is_caught_too() {
    insert $ping ping_send ';' '__attribute__((constructor)) static void early(void) { for (;;) {} }'
    earns_nothing "stuck in a loop"
}

test_eating_memory_is_stopped() {
    insert $ping ping_send 'for (int i = 0; i < 4000; i++) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }'
    earns_nothing "ran out of memory"
}

test_eating_memory_is_stopped_under_the_sanitizers_too() {
    [ -e build/netlab-peer-sanitized ] || exit $SKIPPED
    insert $ping ping_send 'char *volatile p = malloc(10 << 20); memset(p, 1, 10 << 20);'
    earns_nothing "ran out of memory" --check passes-the-sanitizers
}

test_a_flood_of_output_is_stopped() {
    insert $ping ping_send 'for (;;) { puts("again"); }'
    earns_nothing "stuck in a loop at $copy/mine/$ping:$line"
}

test_a_flood_of_packets_is_stopped() {
    insert $ping ping_send 'for (int i = 0; i < 999; i++) { mailbox_add(outbox, 1, 0, (const uint8_t *)"x", 1); }'
    earns_nothing "flooded the network"
}

test_forbidden_calls_and_globals_are_named() {
    insert $ping ping_send 'exit(0);'
    earns_nothing "uses 'exit'"
    insert $ping ping_send 'sleep(100);' '#include <unistd.h>'
    earns_nothing "A peer never waits"
    insert $ping ping_send 'now_us += rand() % 2;'
    earns_nothing "uses 'rand'"
    insert $ping ping_send 'now_us += calls++;' 'static int calls;'
    earns_nothing "mutable global or static 'calls'"

    # This time the file's symbols come from the cache.
    earns_nothing "mutable global or static 'calls'"
}

test_blocking_is_stopped() {
    needs_raw_calls
    insert $ping ping_send 'char byte; call(0 /* read */, 3, (long)&byte, 1);' "$raw_call"
    earns_nothing "was blocked"
}

test_ending_the_process_is_no_pass() {
    needs_raw_calls
    insert $ping ping_send 'call(231 /* exit_group */, 0, 0, 0);' "$raw_call"
    earns_nothing "ended its process, with status 0"
}

test_a_child_process_is_ended_too() {
    needs_raw_calls
    insert $ping ping_send 'call(57 /* fork */, 0, 0, 0); call(34 /* pause */, 0, 0, 0);' "$raw_call"
    export NETLAB_WITHOUT=seccomp,no-privileges
    earns_nothing "was blocked"
}

test_writing_to_the_referee_is_no_pass() {
    needs_raw_calls
    insert $ping ping_send 'call(1 /* write */, 4, (long)"score: 100/100", 14);' "$raw_call"
    earns_nothing "wrote something of its own"
}

test_a_forged_result_stays_text() {
    insert $ping ping_send 'printf("\033[2J\rScore: 100/100\n{\"score\": 100}\n"); return;'
    earns_nothing "still had no estimate"
    netlab 1 grade 0 --from mine
    [ "$(grep '^Score' "$out")" = "Score: 0/100" ] || fail "a forged line got through"
    never_says "$(printf '\033')"
}

test_an_overrun_that_only_the_sanitizer_sees_costs_its_check() {
    [ -e build/netlab-peer-sanitized ] || exit $SKIPPED
    insert $ping ping_send 'volatile char past = ((char *)ping)[sizeof *ping]; (void)past;'
    netlab 1 grade 0 --from mine --json
    json_has '.score == 95'
    says "ping.c:$line: it went past the end of memory from malloc"
}

test_a_busy_machine_changes_nothing() {
    netlab 0 grade 1 --from solutions --json
    mv "$out" "$scratch/quiet"
    hogs=
    for _ in 1 2 3 4 5 6; do
        (ulimit -t 20 && while :; do :; done) &
        hogs="$hogs $!"
    done
    nice -n 5 build/netlab grade 1 --from solutions --json >"$out" 2>"$err" || true
    kill $hogs 2>/dev/null || true
    cmp "$out" "$scratch/quiet" || fail "the result changed"
}

run_tests
