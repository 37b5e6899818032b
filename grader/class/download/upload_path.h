/* What the path of an uploaded file says about it. A path runs through archives as if they were
 * folders, as in "handin.zip/00-warmup/ping.c". */
#ifndef GRADER_CLASS_DOWNLOAD_UPLOAD_PATH_H
#define GRADER_CLASS_DOWNLOAD_UPLOAD_PATH_H

#include "grader/os/files.h"

#include <stdint.h>

/* A file's name, without what is added on the way: "ping-1.c", "ping (2).c" and "ping.c.txt" all
 * give "ping.c". */
const char *upload_path_plain_name(const char *path);

/* The lab whose own folder the file is directly in, or LAB_COUNT. */
uint8_t upload_path_lab_folder(const char *path);

/* The lab that the path belongs to at any depth, as "00-warmup copy/old/a.h" does; or LAB_COUNT. */
uint8_t upload_path_lab(const char *path);

/* The number in the last "lab3" or "Lab 03" of a path; or LAB_COUNT. */
uint8_t upload_path_lab_mentioned(const char *path);

/* For a file directly in a lab's folder, the length of the part before "labs/00-warmup/ping.c", or
 * else before "00-warmup/ping.c". That part is the root of its course tree. */
size_t upload_path_root_length(const char *path);

/* The length of the folders that both paths start with, including the last slash. */
size_t upload_path_shared_length(const char *a, const char *b);

/* Whether a path has a word such as "old", "copy" or "backup" in it. */
bool upload_path_is_backup(const char *path);

typedef struct {
    int number;         /* negative if there is none */
    size_t stem_length; /* of the text before the number */
} VersionNumber;

/* The number in the first part of a path, as in "attempt 2/ping.c", "v2/ping.c" or "ping-2.c". */
VersionNumber upload_path_version(const char *path);

/* The number that a browser adds to a second download, as in "ann (1).zip"; or 0. */
int upload_path_download_number(const char *name);

#endif
