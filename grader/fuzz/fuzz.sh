#!/bin/sh
# fuzz.sh SECONDS [TARGET...]: runs each target, or all of them, from fresh seeds and one at a time.
# fuzz.mk runs this, from the top of the course.
set -eu

seconds=$1
shift
case $seconds in
'' | *[!0-9]* | 0*) echo "FUZZ_SECONDS must be a whole number from 1, not '$seconds'." >&2 && exit 2 ;;
esac

out=build/fuzz
all=$(unset FUZZ_TARGET && $out/fuzzer)
[ $# -gt 0 ] || set -- $all
for target; do
    echo "$all" | grep -qxF -- "$target" || { echo "There is no target '$target'. There are:" $all >&2 && exit 2; }
done

# The files that a target is there for.
subject() {
    case $1 in
    dissect) echo common/sim/dissect.c common/netcode/sync_status.c common/netcode/packed.c common/netcode/transfer_packet.c ;;
    peer-*) ls solutions/"$(printf %02d "${1#*-}")"-*/*.c 2>/dev/null || echo common/netcode/peer ;;
    udp-router) echo common/app/session common/net/udp/transport.c common/net/udp/cipher.c common/net/udp/key_*.c ;;
    relay) echo common/net/udp/relay.c ;;
    pipe) echo common/sim/peer_codec*.c common/sim/runner.c ;;
    judges-*) echo common/sim/truth.c common/sim/measure grader/referee grader/labs ;;
    recording) echo common/sim/recording.c common/sim/truth.c common/sim/measure ;;
    save) echo common/netcode/save.c ;;
    netem | mahimahi) echo "common/net/formats/$1.c" ;;
    ping-log) echo common/net/formats/ping_*.c ;;
    network-file) echo common/net/formats/network_file.c ;;
    encodings) echo common/text grader/host/console.c ;;
    scenario) echo grader/cli/own_scenario.c ;;
    words) echo grader/class/policy/dates.c grader/cli/options.c grader/cli/sweep_settings.c ;;
    lab-files) echo grader/course/answers.c grader/course/borrowed.c grader/course/hints.c grader/class/duplicate_check.c ;;
    handin) echo grader/course/handin_unpack.c ;;
    download) echo grader/class/download ;;
    course-file) echo grader/class/policy/policy.c ;;
    sheet) echo grader/class/sheet.c grader/gradebook/class_list.c grader/gradebook/headings.c ;;
    gradebook) echo grader/gradebook/*.c ;;
    esac
}

# The share of those files' lines that the target's corpus runs.
lines_run() {
    FUZZ_TARGET=$1 LLVM_PROFILE_FILE=$out/counts/$1.raw $out/counter -runs=0 "$out/corpus/$1" >/dev/null 2>&1
    llvm-profdata merge -o "$out/counts/$1" "$out/counts/$1.raw"
    llvm-cov report $out/counter -instr-profile="$out/counts/$1" $(subject "$1") |
        awk '$1 == "TOTAL" { print $10 " of " $8 " lines" }'
}

# A match frees tens of megabytes, which ASan would otherwise hold on to.
export ASAN_OPTIONS=quarantine_size_mb=64 UBSAN_OPTIONS=print_stacktrace=1
mkdir -p $out/findings $out/logs
result=0
for target; do
    corpus=$out/corpus/$target
    log=$out/logs/$target.log
    rm -rf "$corpus" "$out/scratch/$target"
    mkdir -p "$corpus"
    if FUZZ_TARGET=$target FUZZ_SEEDS=$corpus $out/fuzzer -max_total_time="$seconds" -timeout=60 \
        -entropic_scale_per_exec_time=1 -print_funcs=0 -print_final_stats=1 \
        -artifact_prefix="$out/findings/$target-" "$corpus" >"$log" 2>&1; then
        printf 'ok    %-14s %8d runs  %s\n' "$target" "$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")" \
            "$([ -z "${FUZZ_COVERAGE:-}" ] || lines_run "$target")"
    else
        result=1
        printf 'FAIL  %-14s %s\n' "$target" "$log"
        grep -E 'runtime error|^SUMMARY|^This should be so' "$log" || true
        sed -n "s|.*Test unit written to |      Again: FUZZ_TARGET=$target $out/fuzzer |p" "$log"
    fi
done
exit $result
