# The matches in stored/trace-hashes.txt, for golden_test.sh and for `make portability`.

golden_file=$(pwd)/grader/tests/stored/trace-hashes.txt

# Prints a line for each: its hash, stage, seconds and network.
golden_matches() {
    grep -v '^#' "$golden_file"
}

# golden_run STAGE SECONDS NETWORK: has the references play it, and prints the JSON.
golden_run() {
    mode=$([ "$1" = 9 ] && echo horde || echo ffa)
    build/netlab run --from solutions --in-process --json --stage "$1" --seconds "$2" --network "$3" --mode "$mode"
}
