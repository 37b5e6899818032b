# Sourced after selecting.sh. It stops a copy of the course that would not build or run, because a
# selected file uses one that is left out.

stop_for_needed() {
    stop "$1 is not one of the course's own files, but $2; add it to release.txt"
}

# grep_selected FILES-PATTERN GREP-ARGUMENTS...: searches the selected files whose paths match.
grep_selected() {
    pattern=$1
    shift
    grep -E "$pattern" "$lists/selected" | tr '\n' '\0' | xargs -0 grep "$@" /dev/null || true
}

# An #include is looked up beside its file, in common/, and at the top.
check_includes() {
    grep_selected '\.[ch]$' -E '^ *# *include *["<]' | awk -F '["<>]' '
        function check(path) {
            while (sub(/[^\/]+\/\.\.\//, "", path) || sub(/\/\.\//, "/", path)) {}
            if (path in others) print path "\t" file
        }
        FILENAME == ARGV[1] { others[$0] = 1; next }
        {
            file = $1; sub(/:[^:]*$/, "", file)
            folder = file; sub(/[^\/]*$/, "", folder)
            check(folder $2); check("common/" $2); check($2)
        }' "$lists/others" - >"$lists/needed"
    [ ! -s "$lists/needed" ] ||
        stop_for_needed "$(head -n 1 "$lists/needed" | cut -f 1)" "$(head -n 1 "$lists/needed" | cut -f 2) includes it"
}

# Scripts and makefiles name a file by its path. A page's template has a line with @ and its name.
check_mentions() {
    grep -E '^(common|grader)/' "$lists/others" >"$lists/candidates" || return 0
    while IFS= read -r file; do
        user=$({
            grep_selected '^Makefile$|\.mk$|^grader/scripts/' -lwF -e "$file"
            grep_selected '^grader/assets/.*\.html$' -lxF -e "@${file#grader/assets/}"
        } | head -n 1)
        [ -z "$user" ] || stop_for_needed "$file" "$user uses it"
    done <"$lists/candidates"
}

# Prints "type name" for the global symbols of the C files that are named on standard input.
symbols_of() {
    cat >"$lists/sources"
    SOURCES=$lists/sources MAKEFLAGS='' make --no-print-directory -s -f grader/build.mk symbols 2>/dev/null ||
        stop "cannot tell whether the build needs $(head -n 1 "$lists/sources"); run 'make setup', or move that file away"
}

# The build takes every C file in its folders. One is needed if it defines a symbol that the selected
# files use and do not define. On macOS, a symbol's name has an underscore before it.
check_symbols() {
    grep -E '^(common|grader)/.*\.c$' "$lists/others" >"$lists/candidates" || return 0
    while IFS= read -r file; do
        printf '%s\n' "$file" | symbols_of >"$lists/symbols"
        awk '$1 != "U" { sub(/^_/, "", $2); if ($2 != "main") print $2 }' "$lists/symbols" >"$lists/defined"
        [ -s "$lists/defined" ] || continue
        grep_selected '\.c$' -lwF -f "$lists/defined" | symbols_of >"$lists/symbols"
        symbol=$(awk 'NR == FNR { wanted[$0] = 1; next }
            { sub(/^_/, "", $2) } $1 == "U" { used[$2] = 1 } $1 != "U" { defined[$2] = 1 }
            END { for (name in wanted) if (name in used && !(name in defined)) { print name; exit } }' \
            "$lists/defined" "$lists/symbols")
        [ -z "$symbol" ] || stop_for_needed "$file" "the build needs its $symbol"
    done <"$lists/candidates"
}

# A file that students complete has its name in its lab's descriptor.
check_modules() {
    grep -E '^labs/[0-9][^/]*/[^/]*\.c$' "$lists/others" >"$lists/candidates" || return 0
    while IFS= read -r file; do
        if [ -f "solutions/${file#labs/}" ] && grep -qsF ".name = \"$(basename "$file" .c)\"" "grader/${file%/*}/descriptor.c"; then
            stop "$file is a lab's file that the manifest lacks; commit the new lab, and run 'make manifest'"
        fi
    done <"$lists/candidates"
}

check_nothing_needed_is_left_out() {
    check_modules
    check_includes
    check_mentions
    check_symbols
}
