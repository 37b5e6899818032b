# Sourced by release.sh and install.sh, which copy the course into the folder $draft. They run from
# the top of the course.
#
# It takes only the kinds of file that the course is made of, so that nothing else that an instructor
# keeps in the tree can go out with it.

# Copies the files that are named on standard input, a line each.
take() {
    tar -cf - -T - | tar -xf - --no-same-owner -C "$draft"
}

# The starters are made afresh, and of the answers only the questions' headings are kept, in case
# someone has worked in labs/.
copy_labs() (
    [ ! -d solutions/00-warmup/mistakes ] || sh grader/scripts/starters.sh "$draft/labs" >/dev/null
    cd "$1"
    if [ ! -d "$draft/labs" ]; then
        find labs/.fresh labs/.starters -type f | take
        cp -R labs/.fresh/. "$draft/labs"
    fi
    find labs/[0-9]* -type f \( -name README.md -o -name hints.md -o -path '*/tests/*.[ch]' \) | take
    for answers in labs/[0-9]*/answers.md; do
        awk 'NR == 1 { print $0 "\n\nGive the commands that you ran, their figures, and a few sentences for each question." }
             /^## / { print "\n" $0 }' "$answers" >"$draft/$answers"
    done
)

# copy_course FOLDER: all but solutions/. The handouts and unit tests come from FOLDER/labs.
copy_course() {
    ls -d Makefile README.md .clang-format .clang-tidy .gitattributes .gitignore | take
    find common grader -type f \( -name '*.[ch]' -o -name '*.sh' -o -name '*.awk' -o -name '*.mk' -o -name '*.lua' \
        -o -path 'grader/assets/*' -o -path 'grader/tests/*.js' -o -path 'grader/tests/stored/format-*' \) | take
    find docs -type f \( -name '*.md' -o -name '*.png' -o -name '*.svg' \) | take
    copy_labs "$1"
}
