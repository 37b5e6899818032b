/* Reads a page of docs/, so that a test can hold the code to what the page says.
 * Such a test must be run from the top folder of the course. */
#ifndef TESTING_PAGE_H
#define TESTING_PAGE_H

#include "testing/expect.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[64 * 1024];
} Page;

/* Line ends become spaces, so that a phrase is found wherever its lines break. */
static inline void page_read(Page *page, const char *path) {
    FILE *file = fopen(path, "rb");
    expect(file != NULL, "cannot read %s; run this test from the top folder", path);
    const size_t size = fread(page->text, 1, sizeof page->text - 1, file);
    fclose(file);
    page->text[size] = '\0';
    for (char *end = strchr(page->text, '\n'); end != NULL; end = strchr(end, '\n')) {
        *end = ' ';
    }
}

/* Fails the test unless the page holds this phrase. The rest is as for printf. */
#define expect_on_page(page, ...)                                                                  \
    do {                                                                                           \
        Problem phrase;                                                                            \
        problem_set(&phrase, __VA_ARGS__);                                                         \
        expect(strstr((page)->text, phrase.text) != NULL, "the page does not say \"%s\"",          \
               phrase.text);                                                                       \
    } while (false)

#endif
