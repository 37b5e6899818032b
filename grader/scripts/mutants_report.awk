# Reads the list of equivalent mutants, and then each mutant's verdict. Prints the survivors and a table.

function row(name, key,    survived, rest) {
    survived = count[key, "survived"]
    rest = count[key, "caught"] + survived
    printf "%-5s %7d %9d %11d %18.1f%%\n", name, count[key, "caught"], survived,
        count[key, "equivalent"], (rest > 0 ? 100 * count[key, "caught"] / rest : 100)
}

# An entry is "FILE: why", then "- the line as it was", then "+ as it becomes".
FNR == NR {
    if (/^[a-z]+\.c: /) { file = substr($0, 1, index($0, ":") - 1) }
    if (/^- /) { was = substr($0, 3) }
    if (/^\+ /) { is_equivalent[file, was, substr($0, 3)] = 1 }
    next
}

# One that any test can tell from the reference is not equivalent, whatever the list says.
{
    verdict = $1 == "survived" && ($3, $6, $7) in is_equivalent ? "equivalent" : $1
    count[$2, verdict]++
    count["all", verdict]++
    if (!($2 in seen)) { seen[labs[++lab_count] = $2] = 1 }
    if (verdict == "survived") {
        printf "%s:%d: %s\n- %s\n+ %s\n\n", $3, $4, $5, $6, $7
    }
}

END {
    print "lab    caught  survived  equivalent  caught of the rest"
    for (i = 1; i <= lab_count; i++) { row(labs[i], labs[i]) }
    row("all", "all")
    printf "%d more did not compile.\n", count["all", "invalid"]
}
