/* Tells what one line of ping's output is. Words are translated, so this goes by the line's shape:
 *
 *     64 bytes from 192.0.2.1: icmp_seq=7 ttl=57 time=12.3 ms      Linux, macOS and BusyBox
 *     Reply from 192.0.2.1: bytes=32 time=12ms TTL=57              Windows
 *     Reply from 2001:db8::1: time=12ms                            Windows, over IPv6
 *
 * Anything may come before, such as a timestamp. */
#ifndef NET_FORMATS_PING_LINE_H
#define NET_FORMATS_PING_LINE_H

#include "base/micros.h"

#include <stdbool.h>

typedef enum {
    PING_NOTHING, /* a comment, a rule or a date */
    PING_UNKNOWN, /* words: a banner, or a failure in a language that we do not know */
    PING_HEADING, /* starts a run; or on Windows, its summary */
    PING_REPLY,
    PING_FAILURE,    /* a probe has had no reply, or none yet */
    PING_CUT_SHORT,  /* a reply with no time */
    PING_OTHER_UNIT, /* a reply whose time is not in milliseconds */
    PING_SUMMARY,
} PingLineKind;

enum { PING_ADDRESS_BYTES = 48, PING_UNKNOWN_NUMBER = -1 };

typedef struct {
    PingLineKind kind;
    bool is_numbered; /* it is from a ping that numbers its probes, which Windows' does not */
    bool counts_from_zero;

    int64_t sequence;
    Micros round_trip_us;
    bool is_marked_duplicate;
    Micros stamp_us; /* from ping -D, or PING_UNKNOWN_NUMBER */

    char address[PING_ADDRESS_BYTES]; /* of a heading */

    int64_t sent, received; /* of a summary */
    Micros took_us;         /* from its first probe to its last, or PING_UNKNOWN_NUMBER */
} PingLine;

PingLine ping_line_read(const char *line);

#endif
