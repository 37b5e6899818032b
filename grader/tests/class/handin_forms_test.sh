# Hand-ins that differ only in how they were saved get one result. Links to the reference get none.
. grader/tests/class/fixtures.sh

file=00-warmup/ping.c

# including NAME: the flawed solution, which then needs a header by that name.
including() {
    printf '#include "%s"\n' "$1"
    sed 's/calloc(1,/calloc(ONE,/' "$flawed"
}
echo '#define ONE 1' >header

# save PATH: writes its input there.
save() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# scores_are FOLDER SCORE: every student has it.
scores_are() {
    others=$(jq -r --argjson score "$2" '.marks[] | select(.score != $score) | "\(.folder)=\(.score // .status)"' "$1/batch.json")
    [ -z "$others" ] || fail "these differ: $others"
}

test_every_encoding_gets_the_same_mark_and_counts_as_a_copy() {
    save saved/clean/ping.c <"$flawed"
    { printf '\376\377' && iconv -t UTF-16BE "$flawed"; } | save saved/wide/ping.c
    sed 's/$/\r/' "$flawed" | iconv -t UTF-16 | save "saved/renamed/Lab 0.txt"
    { echo '// A Mac.' && cat "$flawed" && printf '\032\0'; } | tr '\n' '\r' | save saved/mac/ping.c
    sed "s/^    /$(printf '\302\240\342\200\213')/; s|netcode/ping|Netcode\\\\Ping|" "$flawed" | save saved/pasted/ping.c
    batch 0 saved --lab 0 --out saved-marks --seed 1 --json
    scores_are saved-marks 80
    json_has '[.copies[].students] == [["clean", "mac", "pasted", "renamed", "wide"]]'
}

test_every_layout_gets_the_same_mark() {
    including 'Util\Own.h' | save laid/subfolder/labs/$file
    iconv -t UTF-16 header | save laid/subfolder/labs/00-warmup/util/own.h
    including ../include/own.h | save laid/flat_1_10_ping-1.c; put header laid/flat_1_11_own-1.h
    including tests/own.h | save laid/reserved/labs/$file; put header laid/reserved/labs/00-warmup/tests/own.h
    including 'C:\Users\me\own.h' | save laid/absolute/ping.c; put header laid/absolute/own.h
    including own.inc | save 'windows/build\docs\tests\final.c'; put header 'windows/build\docs\tests\own.inc'
    echo '#error edited' >'windows/build\docs\tests\netcode\ping.h'
    zipped windows "laid/powershell/handin.zip (1)"
    batch 0 laid --lab 0 --out laid-marks --seed 1 --json
    json_has '.marks | length == 5'
    scores_are laid-marks 80
}

test_what_is_not_plain_text_gets_no_score_and_a_note() {
    { cat $ping && echo '/* appended */' | iconv -t UTF-16LE; } | save odd/mixed/ping.c
    printf '{\\rtf1\\ansi int x;}' | save odd/rich/ping.c
    including own.h | save odd/torn/ping.c; printf '\377\376\0\330a\0' >odd/torn/own.h
    iconv -t UTF-16LE $ping | save odd/unmarked/ping.c
    batch 0 odd --lab 0 --out odd-marks
    marks_are odd-marks "mixed=refused rich=refused torn=refused unmarked=refused"
    noted odd-marks unmarked "UTF-16 with no byte-order mark"
    noted odd-marks mixed "mixes two encodings"
    noted odd-marks rich "rich text"
    noted odd-marks torn "own.h cannot be read: it starts as UTF-16LE"
}

test_grade_and_pack_take_the_same_forms() {
    fresh_labs
    rm labs/$file
    including 'Util\Own.h' | iconv -t UTF-16 >labs/00-warmup/Ping.C
    printf '#include "..\\..\\top.inc"\r#include <StdIO.h>\r' | save labs/00-warmup/util/own.h
    iconv -t UTF-16 header >labs/top.inc
    netlab 1 grade 0 --json
    json_has '.score == 80 and .labs[0].warnings == ""'
    netlab 1 pack 0 --json
    json_has '.score == 80'

    unzip -q build/handin.zip -d unzipped
    (cd unzipped && find . -type f) | while read -r name; do
        put "unzipped/$name" "again/me$(echo "${name#.}" | tr / '\\')"
    done
    zipped again again.zip
    netlab 0 grade --from again.zip --check 0.1

    echo '#define ONE oops' >labs/top.inc
    netlab 1 grade 0 --check 0.1
    says "labs/00-warmup/Ping.C:"
    fresh_labs
}

test_messages_name_the_students_own_file_and_line() {
    while IFS='|' read -r statement words; do
        insert $file ping_send "$statement" '#include <assert.h>'
        iconv -t UTF-16 mine/$file >wide; mv wide mine/$file
        netlab 1 grade 0 --from mine --check 0.1
        says " mine/$file:$line:"
        says "$words"
        never_says "cache"
    done <<'END'
int x = ;|int x = ;
*(volatile int *)(size_t)ping->other = 1;|it used a bad pointer
assert(now_us < 0);|Assertion
END
}

test_a_manifest_cannot_name_a_file_outside_the_hand_in() {
    put $ping climbing/a/$file; put header climbing/escape.h
    echo '{"format": 1, "labs": [0], "borrowed": "", "files": ["../escape.h"]}' >climbing/a/netlab-manifest.json
    (cd climbing/a && zip -qr ../../climbing.zip . ../escape.h)
    refuses "lists ../escape.h" grade --from climbing.zip
    [ -z "$(find build -name escape.h)" ]
}

test_a_link_out_of_someone_elses_folder_is_refused() {
    while IFS='|' read -r change words; do
        rm -rf linked; mkdir -p linked/00-warmup
        (cd linked && eval "$change")
        refuses "$words" grade 0 --from linked
        refuses "$words" pack 0 --from linked
    done <<'END'
ln -s "$copy/$ping" $file|ping.c is a link to the reference
ln "$copy/$ping" $file|ping.c is a link to the reference
rmdir 00-warmup && ln -s ../solutions/00-warmup .|ping.c is a link to the reference
ln -s "$copy/$second" all.inc && echo '#include "../all.inc"' >$file|all.inc is a link to the reference
ln -s "$flawed" $file|ping.c is a link to a file outside linked
END
}

test_an_include_of_the_reference_earns_nothing_without_landlock() {
    chmod 755 "$scratch"
    rm -rf linked; mkdir -p linked/00-warmup; ln -s "$copy/solutions" linked/way
    for name in "../../$ping" "$copy/$ping" "../way/$file"; do
        printf '#define NAME "%s"\n#include NAME\n' "$name" >linked/$file
        NETLAB_WITHOUT=landlock netlab 1 grade 0 --from linked --json
        json_has '.score == 0'
        says "part of the reference solutions"
    done
    echo "#include \"../../$ping\"" | save borrower/ann/labs/$file
    put $ping borrower/ann/$ping
    NETLAB_WITHOUT=landlock batch 0 borrower --lab 0 --out borrower-marks
    marks_are borrower-marks "ann=0"
}

test_ordinary_links_still_work() {
    rm -rf real; put $ping real/kept.c; mkdir real/00-warmup; ln -s ../kept.c real/$file
    ln -s real shortcut
    netlab 0 grade 0 --from shortcut --check 0.1
    fresh_labs
    ln -sf "$copy/real/kept.c" labs/$file
    netlab 0 grade 0 --check 0.1
}

run_tests
