/* Splitting written answers by question, and telling whether they are blank. */
#include "grader/course/sections.h"

#include "base/integers.h"
#include "grader/course/answers.h"
#include "grader/os/text.h"
#include "testing/scratch.h"

#include <glib.h>

#define TITLE "# Lab 4: answers\n\n"
#define INSTRUCTION                                                                                \
    "Give the commands that you ran, their figures, and a few sentences for each question.\n\n"
#define ONE "## 1. The buffer against frozen frames\n"
#define TWO "## 2. The snapshot rate\n"
#define THREE "## 3. What got worse\n"

enum { MAX_PARTS = 5 };

/* A document is its parts, joined. Each part must end up under its key. */
typedef struct {
    const char *name;
    struct {
        const char *key, *text;
    } parts[MAX_PARTS];
} Example;

static const Example examples[] = {
    {"the sheet", {{"", TITLE INSTRUCTION}, {"1", ONE "a\n"}, {"2", TWO "b\n"}, {"3", THREE "c"}}},
    {"fenced code", {{"1", ONE "```sh\n# 3 runs\n## 2. again\n```\na\n"}}},
    {"a quoted heading", {{"1", ONE "~~~\n" TWO "~~~\n"}, {"2", TWO "b\n"}}},
    {"indented code", {{"1", ONE "\n    # 3 runs\n    " TWO "\n\t## 3. x\n"}}},
    {"a quotation", {{"1", ONE "> " TWO}}},
    {"a comment with no fence", {{"1", ONE "# 3 runs\n# 2. again\n"}, {"2", TWO "b\n"}}},
    {"a subheading", {{"1", ONE "### 2 things I noticed\na\n"}, {"3", THREE}}},
    {"numbered subheadings", {{"1", ONE "### 1. First\n### 2. Second\n### 3. Third\n"}}},
    {"a title as a subheading", {{"1", ONE "### What got worse\n"}, {"3", "## 3. Costs\n"}}},
    {"a measurement", {{"1", ONE "## 2.5 ms of jitter\n## 3rd run\n## 2-3 runs\n"}}},
    {"a list", {{"1", ONE "1. a\n2. b\n3. c\n---\n"}, {"2", TWO}}},
    {"an underlined table", {{"1", ONE "\n3 runs\n------\n"}}},
    {"an unclosed fence", {{"1", ONE "```\n# 3 runs\n"}, {"2", TWO "b\n"}, {"3", THREE}}},
    {"an unclosed fence, reworded", {{"1", "## 1. A\n```\n# 3. go\n"}, {"2", "## 2. B\nb\n"}}},
    {"an unclosed fence before another block",
     {{"1", ONE "```\na\n"}, {"2", TWO "```\n# 3 runs\n```\n"}, {"3", THREE "```sh\nc\n```\n"}}},
    {"unclosed HTML", {{"1", ONE "<!-- a\n"}, {"2", TWO "<div>\n"}, {"3", THREE}}},
    {"setext", {{"1", "1. Buffer\n---\na\n\n"}, {"2", "2. Rate\n===\nb\n"}, {"3", "Q3\n--\n"}}},
    {"other levels", {{"1", "# 1. Buffer\n"}, {"2", "#### 2. Rate\n"}, {"3", "### 3) Costs\n"}}},
    {"other wording", {{"1", "## Question 1\n"}, {"2", "## Q2: rate\n"}, {"3", "## 3 \u2013 x\n"}}},
    {"bare numbers", {{"", "# 3 answers\n"}, {"1", "## 1 a\n### 3 runs\n"}, {"2", "## 2 b\n"}}},
    {"no numbers", {{"1", "## Frozen frames and my buffer\n"}, {"2", "## SNAPSHOT RATE\n"}}},
    {"no space", {{"1", ONE "a\n"}, {"2", "##2. The snapshot rate\n"}}},
    {"bold text", {{"1", "**1. Buffer.** a\n\n1. x\n2. y\n\n"}, {"2", "**2.** b\n"}}},
    {"plain text", {{"1", "1. a\n\n"}, {"2", "2. b:\n1. x\n2. y\n3. z\n\n"}, {"3", "3. c\n"}}},
    {"plain prefixes", {{"1", "Q1: a\n"}, {"2", "Q2: b\nQuestion 1 showed it.\n"}}},
    {"out of order", {{"3", THREE "c\n"}, {"1", ONE "a\n"}, {"2", "## 2. Rate\nb\n"}}},
    {"a repeated number", {{"1", ONE "a\n"}, {"2", TWO}, {"1", "## 1. Continued\nmore\n"}}},
    {"a wrong number", {{"2", TWO}, {"3", "## 2. What got worse\n"}}},
    {"an unknown number", {{"3", THREE "## 9. Extra\n"}}},
    {"the mystery", {{"3", THREE "It is a mystery.\n"}, {"mystery", "### The Mystery\nm\n"}}},
    {"other line endings", {{"1", "## 1. A\r\n```\r# 2. x\r```\r\n"}, {"2", "## 2. B\r\n"}}},
    {"no headings", {{"", "All of my answers.\n"}}},
};

static Questions example_questions(void) {
    Questions questions = questions_of_sheet(TITLE INSTRUCTION ONE TWO THREE);
    questions_add(&questions, 0, (Words){"mystery"});
    return questions;
}

static void expect_split(const Example *example) {
    g_autoptr(GString) document = g_string_new(NULL);
    json_t *wanted = json_object();
    for (size_t i = 0; i < MAX_PARTS && example->parts[i].key != NULL; i++) {
        const char *before = json_string_value(json_object_get(wanted, example->parts[i].key));
        g_string_append(document, example->parts[i].text);
        json_object_set_new(
            wanted, example->parts[i].key,
            json_sprintf("%s%s", before != NULL ? before : "", example->parts[i].text));
    }
    const Questions questions = example_questions();
    json_t *sections = sections_split(document->str, &questions);
    char *found = json_dumps(sections, 0);
    expect(json_equal(sections, wanted), "%s was split as %s", example->name, found);
    free(found);
    json_decref(sections);
    json_decref(wanted);
}

static void each_line_goes_under_its_question(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        expect_split(&examples[i]);
    }
}

/* Every sequence of four of these lines. */
static void no_text_is_lost_or_repeated(void **state) {
    (void)state;
    static const char *const lines[] = {ONE,   "```\n",   "2. b\n", "---\n",    "\n",     "<pre>\n",
                                        "# 3", "    é\n", "- #\n",  "[a]: b\n", "**2**\r"};
    const Questions questions = example_questions();
    const size_t count = COUNT_OF(lines);
    for (size_t choice = 0; choice < count * count * count * count; choice++) {
        g_autoptr(GString) document = g_string_new(NULL);
        g_string_append_printf(document, "%s%s%s%s", lines[choice % count],
                               lines[choice / count % count], lines[choice / count / count % count],
                               lines[choice / count / count / count]);
        json_t *sections = sections_split(document->str, &questions);
        size_t size = 0;
        for (void *at = json_object_iter(sections); at != NULL;
             at = json_object_iter_next(sections, at)) {
            size += json_string_length(json_object_iter_value(at));
        }
        json_decref(sections);
        expect(size == document->len, "%zu bytes are left of: %s", size, document->str);
    }
}

static void the_rubric_is_split_and_ends_at_the_next_heading(void **state) {
    (void)state;
    const Questions questions = example_questions();
    json_t *rubric = sections_of_rubric("## Mistakes\n**2. No.**\n## Rubric\nTwo each.\n\n"
                                        "**1. Buffer.** a\n```\n## 2. x\n**3. y**\n```\n"
                                        "**2. Rate.** b\n## Oral check\n3. c\n",
                                        &questions);
    json_t *wanted = json_pack("{ss ss ss}", "", "Two each.\n\n", "1",
                               "**1. Buffer.** a\n## 2. x\n**3. y**\n", "2", "**2. Rate.** b\n");
    assert_true(json_equal(rubric, wanted));
    json_decref(rubric);
    json_decref(wanted);
}

static bool is_blank(const char *text) {
    scratch_write(ANSWERS_FILE, text);
    return answers_are_blank(ANSWERS_FILE);
}

static void answers_are_blank_only_if_nothing_was_written(void **state) {
    (void)state;
    assert_true(answers_are_blank("missing.md"));
    assert_true(is_blank(TITLE INSTRUCTION ONE "  \n" TWO));
    assert_true(is_blank(TITLE INSTRUCTION "### 1. Buffer\n\n2. Rate\n-------\n"));
    assert_false(is_blank(TITLE INSTRUCTION ONE "a\n" TWO));
    assert_false(is_blank(TITLE INSTRUCTION "All my answers are here.\n\n" ONE TWO));
    assert_false(is_blank(TITLE ONE "### It is 3 ticks\n" TWO));
    assert_false(is_blank(TITLE ONE "#3 was the best run\n"));
    assert_false(is_blank("### 1. Buffer\na\n" TWO));
}

static void only_a_sheets_own_headings_count_as_questions(void **state) {
    (void)state;
    scratch_write(ANSWERS_FILE, ONE "```\n## 7. x\n```\n### 8. y\n" TWO "## 2. Again\n" THREE);
    assert_int_equal(answers_count_questions(ANSWERS_FILE), 3);
    assert_int_equal(answers_count_questions("missing.md"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_goes_under_its_question),
        cmocka_unit_test(no_text_is_lost_or_repeated),
        cmocka_unit_test(the_rubric_is_split_and_ends_at_the_next_heading),
        cmocka_unit_test(answers_are_blank_only_if_nothing_was_written),
        cmocka_unit_test(only_a_sheets_own_headings_count_as_questions),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
