# The class page, as a marker uses it in a browser.
. grader/tests/class/fixtures.sh

has_browser || skip_all

# hand_in "NAME_ID" SOURCE [NAME OF THE FILE]
hand_in() {
    put "$2" "download/${1}_assignsubmission_file/${3:-ping.c}"
}

cat >answers.md <<'END'
My name is at the top.

## 3. A weight of 1/64
THIRD, and it is a mystery why.
```
a fence that is never closed

## 1. Ticks in a round trip
```sh
# 3 runs
```
### 2 things I noticed
FIRST </script><img id=trick src=x>

Question 2
----------
SECOND_has_one_very_long_word_that_is_far_wider_than_the_screen_of_any_phone_that_a_marker_has
END
{ cat $second && echo 'enum { MINE };'; } >own.c
hand_in "Zoë O'Neil_1" "$flawed"
hand_in "Zoë O'Neil_1" answers.md answers.md
hand_in "Łukasz Żak_2" "$flawed"
hand_in "Émile Durand_3" $ping
hand_in "Ann Lee_4" own.c
hand_in "Bob Ray_5" answers.md essay.pdf
echo notes >download/README.txt
batch 0 download --lab 0 --out marks --experiments

# Gives each student another maximum, so that the order of the scores is not that of the percentages.
rescale='.[0].summary.marks[] |= . + ({"1": {score: 1200, max_score: 1500}, "2": {score: 29, max_score: 100},
    "3": {score: 1, max_score: 1}, "4": {score: 45, max_score: 60}}[.lms_id] // {})'
{
    sed '/id="results">/q' marks/class.html
    sed '1,/id="results">/d' marks/class.html | sed '/<\/script>/q' | sed 's/<\/script>//' | jq -c "$rescale" | sed 's/</\\u003c/g'
    echo '</script>'
    sed '1,/id="results">/d' marks/class.html | sed '1,/<\/script>/d'
} >rescaled.html
in_browser rescaled.html class/class_page_probe.js

test_each_answer_is_beside_its_own_figures_and_rubric() {
    json_has '.errors == [] and (.questions | keys) == ["", "1", "2", "3"] and .questions[""][0] == "My name is at the top."'
    json_has '.questions["1"] | (.[0] | contains("# 3 runs\n```\n### 2 things I noticed\nFIRST")) and (.[-1] | startswith("1. Ticks"))'
    json_has '.questions["2"] | (.[0] | contains("SECOND")) and (.[-1] | startswith("2. With"))'
    json_has '.questions["3"] | (.[0] | endswith("never closed")) and (.[-1] | startswith("3. A weight"))'
    json_has '.questions["1"][1] | startswith("$ build/netlab ") and contains("--seed 1\n")'
}

test_a_students_text_stays_text() {
    json_has '.tricks_as_elements == 0 and (.questions["1"][0] | endswith("</script><img id=trick src=x>"))'
}

test_statistics_and_sorting_go_by_percentage() {
    json_has '.bars == [0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1] and (.averages | startswith("Mean 71.0%, median 77.5%"))'
    json_has '.sorted == {lowest: "2 4 1 3 5", highest: "3 1 4 2 5", name: "4 5 3 2 1"}'
    json_has '.rows[0] | contains("45/60 (75%)")'
}

test_search_ignores_accents_and_case_and_finds_checks() {
    json_has '.found | .ZOE == "1" and .["zoë"] == "1" and .lukasz == "2" and .oneil == "1" and .["no such"] == ""'
    json_has '.found | .["smooths-and-follows"] == "2 1" and .["Smooths and"] == "2 1" and .["0.6"] == "2 1" and .["0.60"] == ""'
}

test_copies_are_called_identical() {
    json_has '.found.identical == "3 2 1" and .found["zoe identical"] == "1"'
    json_has '(.rows[2] | contains("ping.c identical to the reference")) and (.rows[4] | contains("identical to another student"))'
    json_has '.copies | length == 2 and all(contains("identical to"))'
}

test_unmatched_files_and_the_command_to_regrade_are_shown() {
    json_has '.headings | any(. == "Files that could not be matched to a student")'
    json_has '.command | test("^build/netlab grade 0 --from MARKS/students/.*-1/labs --seed [0-9]+ --course MARKS/policy.ini$")'
}

test_the_page_fits_a_phone() {
    json_has '.phone.overflow == 0 and .phone.narrowest_text > 300'
}

run_tests
