# Turns a reference solution into its starter. In the reference,
#
#     // >>> What to do here.
#     ...code that students write...
#     // <<< return false;
#
# becomes a TODO comment, followed by the statement after "<<<" if there is one. A region with
# nothing after ">>>" holds helpers, and leaves no trace. Parameters that the starter no longer
# uses are cast to void, so that it compiles without a warning.

function mentions(text, name) {
    return (" " text " ") ~ ("[^A-Za-z0-9_>.]" name "[^A-Za-z0-9_]")
}

function casts(    list, count, parameters, i, name, result) {
    list = signature
    sub(/^[^(]*\(/, "", list)
    sub(/\) *\{$/, "", list)
    count = split(list, parameters, ",")
    for (i = 1; i <= count; i++) {
        name = parameters[i]
        sub(/\[.*/, "", name)
        sub(/.*[ *]/, "", name)
        if (name != "void" && !mentions(code, name)) {
            result = result "    (void)" name ";\n"
        }
    }
    return result
}

function emit(line) {
    if (in_function) {
        body = body line "\n"
    } else {
        print line
    }
}

/^ *\/\/ >>>/ {
    hidden = 1
    if (sub(/\/\/ >>> /, "/* TODO: ")) {
        emit($0 " */")
        if (in_function) {
            body = body "@CASTS@"
        }
    }
    next
}

/^ *\/\/ <<</ {
    hidden = 0
    if (!sub(/\/\/ <<< /, "")) {
        next
    }
}

hidden { next }

in_function && /^}/ {
    sub(/@CASTS@/, casts(), body)
    printf "%s", body
    in_function = 0
    signature = body = code = ""
}

{ emit($0) }

in_function { code = code " " $0; next }

/^[A-Za-z].*\(/ || signature != "" {
    signature = signature $0
    in_function = /\{$/
}
