#!/bin/sh
# install.sh install|uninstall DESTDIR PREFIX. Run it from the top of the course, after building.
#
# The course goes in share/, programs and all, and not in lib/ or libexec/: confined code may read
# those. No path is built into netlab, so the prefix can be moved.
set -eu
umask 022

job=$1

stop() {
    echo "$job: $*" >&2
    exit 2
}

# Not every shell expands the ~ in PREFIX=~/.local.
absolute() {
    case $1 in
    '' | /*) printf '%s\n' "$1" ;;
    '~' | '~/'*) printf '%s\n' "$HOME${1#?}" ;;
    '~'*) stop "write $1 in full" ;;
    *) printf '%s\n' "$(pwd)/$1" ;;
    esac
}

[ -n "$3" ] || stop "PREFIX is empty"
destdir=$(absolute "$2")
prefix=$(absolute "$3")
top=${destdir%/}${prefix%/}

# These are below the prefix. The list names all that was made, with a / after each folder, and it
# tells netlab that it is installed.
course=share/netlab
command=bin/netlab
manual=share/man/man1/netlab.1
list=$course/build/installed.txt

# Removes the entries on standard input. A folder stays if anything else has been put in it.
remove() {
    LC_ALL=C sort -r | while IFS= read -r entry; do
        case $entry in
        */) rmdir "$top/${entry#./}" 2>/dev/null || true ;;
        ./*) rm -f "$top/${entry#./}" ;;
        esac
    done
}

check_place() {
    case ${prefix#/usr/local}/ in
    /lib/* | /lib32/* | /lib64/* | /libexec/* | /bin/* | /include/* | /nix/store/* | \
        /usr/lib/* | /usr/lib32/* | /usr/lib64/* | /usr/libexec/* | /usr/bin/* | /usr/include/*)
        stop "confined code can read all of $prefix, so choose another PREFIX"
        ;;
    esac
    for entry in $course $command $manual; do
        if [ ! -f "$top/$list" ] && { [ -e "$top/$entry" ] || [ -L "$top/$entry" ]; }; then
            stop "$top/$entry is there already, and make install did not put it there"
        fi
    done
}

# Prints the folders of the prefix that an install has made, or that this one will.
own_folders() {
    for folder in ./ ./bin/ ./share/ ./share/man/ ./share/man/man1/; do
        if [ ! -d "$top/$folder" ] || grep -qsxF $folder "$top/$list"; then
            echo $folder
        fi
    done
}

# Puts labs/ in $work as it was committed, or as dist.sh packed it. A release has neither.
fetch_labs() {
    if [ -e .git ]; then
        git archive -o "$work/labs.tar" HEAD labs || stop "cannot take labs/ from git's last commit"
    elif [ -f .labs.tar ]; then
        cp .labs.tar "$work/labs.tar"
    else
        tar -cf "$work/labs.tar" labs
    fi
    tar -xf "$work/labs.tar" -C "$work"
}

# Lays out in $work/new all that goes below the prefix.
lay_out() {
    draft=$work/new/$course
    mkdir -p "$draft" "$work/new/${command%/*}" "$work/new/${manual%/*}"
    lists=$work/lists
    mkdir "$lists"
    . grader/scripts/copying.sh
    select_course
    fetch_labs
    copy_course "$work"
    {
        grep '^solutions/' "$lists/own" || true
        ls build/netlab build/netlab-peer* build/netlab-sdl build/libpeer*.a || true
    } 2>/dev/null | take
    ln -s ../$course/build/netlab "$work/new/$command"
    sh grader/scripts/manual.sh >"$work/new/$manual"
    (
        cd "$work/new"
        echo "$folders"
        find ./$course -type d | sed 's|$|/|'
        find . ! -type d
    ) >"$work/new/$list"
    chmod -R a+rX,u+w,go-w "$work/new"
    find "$work/new" -type f -exec chmod a-w {} +
}

# The new copy is made on the same disk and then moved, so a full disk leaves the old one working.
install() {
    check_place
    folders=$(own_folders)
    work=$top/share/netlab.$$.tmp
    trap 'rm -rf "$work"; echo "$folders" | remove' EXIT
    trap 'exit 1' HUP INT TERM
    mkdir -p "$work" "$top/${command%/*}" "$top/${manual%/*}" ||
        stop "cannot write in $top; use sudo, or PREFIX=~/.local"
    lay_out
    trap '' HUP INT TERM
    [ ! -f "$top/$list" ] || remove <"$top/$list"
    mkdir -p "$top/${command%/*}" "$top/${manual%/*}"
    if [ -d "$top/$course" ]; then
        cp -Rp "$work/new/$course/." "$top/$course" # around whatever someone added
    else
        mv "$work/new/$course" "$top/$course"
    fi
    mv "$work/new/$command" "$top/$command"
    mv "$work/new/$manual" "$top/$manual"
    print_left_out
    echo "Installed $top/$command. Try 'netlab tour', and then 'netlab init DIR'."
    case :$PATH: in
    *:"${prefix%/}"/bin:*) ;;
    *) [ -n "$destdir" ] || echo "First put ${prefix%/}/bin on your PATH." ;;
    esac
}

uninstall() {
    [ -f "$top/$list" ] || stop "netlab is not installed in $top"
    remove <"$top/$list"
    echo "Removed netlab from $top. Workspaces and caches are as they were."
    [ ! -d "$top/$course" ] || echo "$top/$course has files that make install did not put there, so they stay."
}

case $job in
install | uninstall) "$job" ;;
*) stop "there is no such job" ;;
esac
