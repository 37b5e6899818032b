# Makes up hand-ins, for the tests of an instructor's commands. Their shapes are modelled on Canvas's
# and Moodle's source, and are not captured from either.
. grader/tests/harness.sh

cp -R "$course/grader/scripts" "$course/grader/build.mk" grader
for lab in "$course"/labs/[0-9]*; do
    cp "$lab/README.md" "$lab/answers.md" "labs/${lab##*/}"
done

ping=solutions/00-warmup/ping.c
starter=labs/.fresh/00-warmup/ping.c
second=solutions/00-warmup/alternative/ping.c

# It fails only the check of smoothing, and scores 80.
flawed=$scratch/flawed.c
patch -s -o "$flawed" $ping "$(grep -lx 'Check: 0.6' solutions/00-warmup/mistakes/*.patch | head -n 1)"

# put SOURCE PATH: copies a file, and makes its folders.
put() {
    mkdir -p "$(dirname "$2")"
    cp "$1" "$2"
}

# zipped FOLDER ARCHIVE: moves what is in a folder into an archive.
zipped() {
    mkdir -p "$(dirname "$2")"
    (cd "$1" && zip -qry "$scratch/made.zip" .)
    mv "$scratch/made.zip" "$2"
    rm -r "$1"
}

# batch STATUS ARGUMENTS...: these tests are not of confinement, so they run on any system.
batch() {
    status_of_batch=$1
    shift
    netlab "$status_of_batch" batch "$@" --allow-unconfined
}

# marks_are FOLDER TEXT: each student's folder, and their score or else their status.
marks_are() {
    found=$(jq -r '[.marks[] | "\(.folder)=\(.score // .status)"] | join(" ")' "$1/batch.json")
    [ "$found" = "$2" ] || fail "the marks are: $found"
}

# noted FOLDER STUDENT WORDS
noted() {
    jq -r '.notes[]' "$1/students/$2/result.json" | grep -qF -- "$3" || fail "$2 has no note: $3"
}
