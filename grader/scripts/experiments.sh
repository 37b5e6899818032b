#!/bin/sh
# experiments.sh HANDOUT SEED: runs the commands of a handout's experiments on labs/, and prints each
# under its question's heading. `netlab batch --experiments` runs this where it has put a hand-in.
set -eu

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
            # What the code prints goes to standard error, and could pass for a figure.
            sh -c "$command --from labs" 2>/dev/null </dev/null >work/figures || echo "It did not run to the end."
            grep -v 'work/sweep' work/figures || true
            ;;
        esac
    done
