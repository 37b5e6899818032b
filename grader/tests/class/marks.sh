# Makes up marks folders and Moodle worksheets, for the tests of gradebook and total. Nothing is graded.
. grader/tests/class/fixtures.sh

# marks_of FOLDER LAB SYSTEM HAND-IN...: each is "name|id|score", and then "|late" if Canvas says so.
marks_of() {
    folder=$1 lab=$2 system=$3
    shift 3
    rm -rf "$folder"; mkdir "$folder"
    jq -n --argjson lab "$lab" --arg system "$system" '{format: 1, lab: $lab, run: 1, shard: null, marks: [
        $ARGS.positional | to_entries[] | .key as $n | .value | split("|") | {
            student: .[0], lms_id: .[1], system: $system, flagged_late: (.[3] == "late"), folder: "h\($n + 1)",
            status: (if .[2] == "" then "no-code" else "graded" end), score: (.[2] | tonumber? // null), max_score: 100}]}' \
        --args "$@" >"$folder/batch.json"
    by_hand "$folder"
}

# by_hand FOLDER ROW...: each is "N,hand_score,handed_in,belongs_to,override_pct,comment" for the Nth hand-in.
by_hand() {
    folder=$1
    shift
    echo out_of,folder,hand_score,handed_in,belongs_to,override_pct,comment >"$folder/by-hand.csv"
    [ $# -eq 0 ] || printf '6,students/h%s\n' "$@" >>"$folder/by-hand.csv"
}

on_time='Friday, 12 February 2027, 4:10 PM'
submitted='Submitted for grading'

# worksheet ROW...: each is "participant|name|status|group|time".
worksheet() {
    echo 'Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Last modified (submission)","Feedback comments"'
    printf '%s\n' "$@" | awk -F '|' -v status="$submitted" -v time="$on_time" '{
        printf "\"Participant %s\",\"%s\",s%s@example.org,\"%s\",\"%s\",,50.00,\"%s\",\n", $1, $2, $1, $3 ? $3 : status, $4, $5 ? $5 : time }'
}

printf '[course]\ntime_zone = UTC\nlate_penalty = 10%%\n[lab 0]\nweight = 10\ndue = 2027-02-12 17:00\n' >due.ini

# fills FOLDER SHEET COLUMN MARKS FLAGS...: the marks that it writes, as "line=mark" in the order of the sheet's lines.
fills() {
    folder=$1 sheet=$2 column=$3 wanted_marks=$4
    shift 4
    netlab 0 gradebook "$folder" --into "$sheet" --column "$column" --out upload.csv --json "$@"
    found=$(jq -r '[.students[] | select(.mark != null) | [(.row | capture("line (?<n>[0-9]+)").n | tonumber), .mark]]
        | sort | map("\(.[0])=\(.[1])") | join(" ")' "$out")
    [ "$found" = "$wanted_marks" ] || fail "it filled: $found"
    [ "$(diff "$sheet" upload.csv | grep -c '^>')" -le "$(echo "$found" | wc -w)" ] || fail "it changed other lines"
}

# left NAME WORDS: the last output gives this reason for one of that hand-in's marks.
left() {
    jq -e --arg name "$1" --arg words "$2" 'any(.students[]; .student == $name and .mark == null and (.left_because // "" | contains($words)))' \
        "$out" >/dev/null || fail "$1 is not left because: $2"
}
