#include "grader/grading/result.h"

const CheckResult *result_first_failure(const LabResult *result) {
    for (size_t i = 0; i < result->count; i++) {
        if (result->checks[i].status == CHECK_FAILED) {
            return &result->checks[i];
        }
    }
    return NULL;
}

bool result_was_played(const CheckResult *failure) {
    return failure->network.text[0] != '\0';
}

const char *result_cause(const CheckResult *result) {
    if (result->status != CHECK_FAILED || result->cause.text[0] != '\0') {
        return result->cause.text;
    }
    if (result->was_cut_short) {
        return "The code crashed, hung or passed a limit.";
    }
    return result_was_played(result) ? "" : "The code does not build.";
}

static void add_line(Text *message, const char *label, const char *line) {
    if (line[0] != '\0') {
        text_add(message, "%s%s%s", message->text[0] != '\0' ? "\n" : "", label, line);
    }
}

Text result_message(const CheckResult *result) {
    Text message = {0};
    add_line(&message, "", result->saw.text);
    add_line(&message, "Network: ", result->network.text);
    add_line(&message, "", result->cause.text);
    add_line(&message, "", result->root_cause.text);
    add_line(&message, "Borrow: ", result->borrow.text);
    add_line(&message, "Read: ", result->handout.text);
    text_make_safe(message.text); /* in case it was cut in the middle of a character */
    return message;
}

Path result_source(const CheckResult *result, const Path *file) {
    const bool has_copy = result->copies != NULL && file->text[0] != '\0';
    return has_copy ? path_join(result->copies, path_name(file->text)) : *file;
}
