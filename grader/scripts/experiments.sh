#!/bin/sh
# experiments.sh HANDOUT SEED: runs the commands of a handout's experiments on labs/, and prints each
# under its question's heading. `netlab batch --experiments` runs this where it has put a hand-in.
set -eu

# What the code prints goes to standard error, and could pass for a figure, so only netlab's last
# words are kept. A full disk is not the student's doing, and ends the script.
run() {
    ending=$({ sh -c "$1 >work/figures" 2>&1 </dev/null && echo 'status 0' || echo "status $?"; } | tail -n 2)
    case $ending in
    *'status 0') ;;
    *'status 3' | *'cannot write'*'status 2' | *'cannot make'*'status 2' | *'cannot create'*'status 2')
        echo "$ending" && exit 3
        ;;
    *) echo "It did not run to the end." ;;
    esac
}

# Without --in-process, the code is confined.
awk '/^## Experiment/ { inside = 1; next }
     /^## |^\*\*Try/ { inside = 0 }
     inside && /^[0-9]+\. / { print "## " $1 }
     inside && /^ *build\/netlab / { sub(/^ */, ""); sub(/ --in-process/, ""); sub(/ --out [^ ]*/, ""); print }' "$1" |
    while IFS= read -r line; do
        case $line in
        '## '*) echo "$line" ;;
        *)
            command="$line --seed $2"
            echo "\$ $command"
            case $line in
            *' sweep '*) command="$command --out work/sweep" ;;
            esac
            run "$command --from labs"
            grep -v 'work/sweep' work/figures || true
            ;;
        esac
    done
