# Lists small changes to the parts of a reference that students write, one on a line, with tabs between:
# the line's number, the kind of change, the line as it was, and as it becomes.

function emit(kind, changed) {
    printf "%d\t%s\t%s\t%s\n", FNR, kind, code, changed
}

# One mutant for each place in the line that has `old`.
function replace_each(kind, old, new,    done, rest, at) {
    done = ""
    rest = code " "
    while ((at = index(rest, old)) > 0) {
        changed = done substr(rest, 1, at - 1) new substr(rest, at + length(old))
        done = done substr(rest, 1, at + length(old) - 1)
        rest = substr(rest, at + length(old))
        if (old !~ /1$/ || rest !~ /^[0-9]/) {
            sub(/ +$/, "", changed)
            emit(kind, changed)
        }
    }
}

function is_whole_statement() {
    return starts_statement && $0 ~ /^ / && code ~ /;$/ && code !~ /^[}]/
}

/^ *\/\/ >>>/ { inside = 1; starts_statement = 1; next }
/^ *\/\/ <<</ { inside = 0 }
in_comment || /^ *\/\*/ { in_comment = $0 !~ /\*\//; next }
!inside || /^#/ || NF == 0 { next }

{
    code = $0
    sub(/^ +/, "", code)
    sub(/ *\/\*.*\*\/$/, "", code)

    count = split("< >= <= > > <= >= < == != != ==", flips, " ")
    for (i = 1; i < count; i += 2) {
        replace_each("flip", " " flips[i] " ", " " flips[i + 1] " ")
    }
    count = split("< <= <= < > >= >= >", edges, " ")
    for (i = 1; i < count; i += 2) {
        replace_each("off-by-one", " " edges[i] " ", " " edges[i + 1] " ")
    }
    replace_each("off-by-one", " + 1", " + 0")
    replace_each("off-by-one", " - 1", " - 0")

    # Without a declaration, or a function's result, the rest would not compile or would mean nothing.
    if (is_whole_statement() && code !~ /^(return .|[A-Za-z_][A-Za-z0-9_]* +\**[A-Za-z_])/) {
        emit("drop", ";")
    }
    starts_statement = code ~ /[;{}:]$/
}
