# Tab completion of netlab's commands, flags and values, for bash and zsh. In ~/.bashrc or ~/.zshrc:
#
#     source /path/to/the/course/grader/assets/completion.sh
#
# It asks netlab for its help, so it knows whatever that netlab does.

# _netlab_words PROGRAM COMMAND PREVIOUS CURRENT: prints the candidates. With none, files are offered.
_netlab_words() {
    if [ -z "$2" ]; then
        "$1" --help | awk '/^  [a-z]/ { print $1 }'
        return
    fi
    case $4 in
    -*)
        "$1" "$2" --help | awk '/^  --/ { print $1 }'
        return
        ;;
    esac
    case $3 in
    --network | --slow-link | network) "$1" network | awk '/^  [a-z]/ { print $1 }' ;;
    demo) "$1" demo --list ;;
    --debugger) printf '%s\n' gdb lldb ;;
    --stage | --borrow | grade | watch | hint | test | debug | packets | report | borrow | reset | pack | mistakes)
        find "$(dirname "$(command -v "$1")")/../labs" -maxdepth 1 -name '[0-9]*' | sed 's|.*/0\{0,1\}||; s/-.*//' | sort -n
        ;;
    esac
} 2>/dev/null

_netlab() {
    local current=${COMP_WORDS[COMP_CWORD]} command=
    [ "$COMP_CWORD" -le 1 ] || command=${COMP_WORDS[1]}
    COMPREPLY=($(compgen -W "$(_netlab_words "${COMP_WORDS[0]}" "$command" "${COMP_WORDS[COMP_CWORD - 1]}" "$current")" -- "$current"))
}

if [ -n "${ZSH_VERSION:-}" ]; then
    command -v compdef >/dev/null || { autoload -Uz compinit && compinit -i; }
    autoload -Uz bashcompinit && bashcompinit
fi
complete -o default -F _netlab netlab
