/* Ping logs. These are written for the tests, in the shape of each program's output. */
#include "net/formats/trace.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "testing/scratch.h"

#define LINUX_HEADING "PING example.org (192.0.2.1) 56(84) bytes of data.\n"
#define LINUX(sequence, time)                                                                      \
    "64 bytes from 192.0.2.1: icmp_seq=" #sequence " ttl=57 time=" #time " ms\n"
#define LINUX_SUMMARY(counts)                                                                      \
    "\n--- example.org ping statistics ---\n" counts "\nrtt min/avg/max/mdev = 1.0/2.0/3.0/0.5 "   \
    "ms\n"
#define WINDOWS_HEADING "\nPinging example.org [192.0.2.1] with 32 bytes of data:\n"
#define WINDOWS(time) "Reply from 192.0.2.1: bytes=32 time" time "ms TTL=57\n"
#define WINDOWS_SUMMARY(counts)                                                                    \
    "\nPing statistics for 192.0.2.1:\n    Packets: " counts                                       \
    ",\nApproximate round trip times in milli-seconds:\n    Minimum = 0ms, Maximum = 0ms, "        \
    "Average = 0ms\n"

static Trace *try_reading(const char *text, Problem *problem) {
    scratch_write("log", text);
    TextFile file;
    Trace *trace = text_file_open(&file, "log", 16, problem) ? trace_read(&file, problem) : NULL;
    text_file_close(&file);
    return trace;
}

static Trace *read_log(const char *text) {
    Problem problem;
    Trace *trace = try_reading(text, &problem);
    expect(trace != NULL && trace->is_ping_log, "%s",
           trace == NULL ? problem.text : "it was not taken for a ping log");
    return trace;
}

/* `probes` lists each round trip in milliseconds, or x if it was lost. */
static void expect_probes(const char *text, const char *probes) {
    Trace *trace = read_log(text);
    const Samples *samples = &trace->log.round_trips;
    char listed[200] = "";
    for (size_t i = 0; i < samples->count; i++) {
        const size_t used = strlen(listed);
        snprintf(listed + used, sizeof listed - used, "%s%s", i > 0 ? " " : "",
                 samples->delays_us[i] == SAMPLE_LOST
                     ? "x"
                     : decimal_short(samples->delays_us[i], MILLISECOND, 3).text);
    }
    trace_destroy(trace);
    assert_string_equal(listed, probes);
}

static void expect_refusal(const char *text, const char *cause) {
    Problem problem;
    expect(try_reading(text, &problem) == NULL, "it was accepted, and should have given \"%s\"",
           cause);
    expect(strstr(problem.text, cause) != NULL, "\"%s\" does not say \"%s\"", problem.text, cause);
}

static void loss_shows_as_a_gap_or_only_in_the_summary(void **state) {
    (void)state;
    expect_probes(LINUX_HEADING LINUX(2, 10.5) LINUX(4, 0.031) LINUX_SUMMARY(
                      "6 packets transmitted, 2 received, 66.6667% packet loss, time 5008ms"),
                  "x 10.5 x 0.031 x x");
    expect_probes(LINUX_HEADING LINUX_SUMMARY(
                      "2 packets transmitted, 0 received, 100% packet loss, time 1001ms"),
                  "x x");
}

static void linux_counts_from_one_and_macos_and_busybox_from_zero(void **state) {
    (void)state;
    expect_probes(LINUX_HEADING LINUX(1, 5), "5");
    expect_probes("PING 2001:db8::1(2001:db8::1) 56 data bytes\n64 bytes from 2001:db8::1: "
                  "icmp_seq=1 ttl=57 time=5 ms\n",
                  "5");
    expect_probes("PING example.org (192.0.2.1): 56 data bytes\n" LINUX(1, 5), "x 5");
    expect_probes("PING6(56=40+8+8 bytes) 2001:db8::2 --> 2001:db8::1\n16 bytes from 2001:db8::1, "
                  "icmp_seq=1 hlim=57 time=5.000 ms\n",
                  "x 5");
    expect_probes("64 bytes from 192.0.2.1: seq=1 ttl=57 time=5.000 ms\n3 packets transmitted, 1 "
                  "packets received, 66% packet loss\n",
                  "x 5 x");
}

static void the_end_of_a_log_starts_where_it_starts(void **state) {
    (void)state;
    expect_probes(LINUX(480, 5) LINUX(482, 6), "5 x 6");
}

static void a_late_reply_is_no_loss_and_an_error_is_no_reply(void **state) {
    (void)state;
    expect_probes(
        "PING example.org (192.0.2.1): 56 data bytes\nRequest timeout for icmp_seq 0\n" LINUX(1, 7)
            LINUX(0, 1500) "92 bytes from 192.0.2.254: Destination Host Unreachable\nVr HL TOS  "
                           "Len   ID Flg  off TTL Pro  cks      Src      Dst\nRequest timeout for "
                           "icmp_seq 2\n",
        "1500 7 x");
    expect_probes(
        LINUX_HEADING "no answer yet for icmp_seq=1\n" LINUX(
            1, 1200) "From 192.0.2.254 icmp_seq=2 Frag needed and DF set (mtu = 1492)\nping: "
                     "sendmsg: Network is unreachable\nno answer yet for icmp_seq=3",
        "1200 x x");
}

static void the_first_reply_counts_whether_or_not_the_others_are_marked(void **state) {
    (void)state;
    const char *text = LINUX_HEADING LINUX(1, 5) LINUX(1, 9) LINUX(
        2, 6) "64 bytes from 192.0.2.7: icmp_seq=1 ttl=64 time=1100 ms (DUP!)\n" LINUX(1, 1200)
        LINUX_SUMMARY(
            "2 packets transmitted, 2 received, +3 duplicates, 0% packet loss, time 1001ms");
    expect_probes(text, "5 6");
    Trace *trace = read_log(text);
    assert_int_equal(trace->log.duplicates, 3);
    trace_destroy(trace);
}

static void the_count_wraps(void **state) {
    (void)state;
    expect_probes(LINUX(65534, 1) LINUX(0, 3) LINUX(65535, 1002) LINUX(2, 4), "1 1002 3 x 4");
}

static void words_units_and_decimal_points_are_translated(void **state) {
    (void)state;
    expect_probes("64 Bytes von 192.0.2.1: icmp_seq=1 ttl=57 Zeit=0,045 ms\n2 Pakete übertragen, 1 "
                  "empfangen, 50% Paketverlust, Zeit 1001ms\n",
                  "0.045 x");
    expect_probes("64 bajtů od 192.0.2.1: pořadí=1 TTL=57 čas=12,5 ms\n64 bajtů od 192.0.2.1: "
                  "pořadí=3 TTL=57 čas=2 ms\n",
                  "12.5 x 2");
    expect_probes("64 字节，来自 192.0.2.1: icmp_seq=1 ttl=57 时间=3.5 毫秒\n已发送 2 个包，已接收 "
                  "1 个包, 50% packet loss, time 1001ms\n",
                  "3.5 x");
    expect_probes("Ответ от 192.0.2.1: число байт=32 время=37мс TTL=55\nПревышен интервал ожидания "
                  "для запроса.\nОтвет от 192.0.2.1: число байт=32 время<1мс TTL=55\n",
                  "37 x 0");
    expect_probes("192.0.2.1 からの応答: バイト数 =32 時間 =7ms "
                  "TTL=55\n要求がタイムアウトしました。\n\n192.0.2.1 の ping 統計:\nパケット数: "
                  "送信 = 2、受信 = 1、損失 = 1 (50% の損失)、\n",
                  "7 x");
    expect_probes("Respuesta desde 192.0.2.1: bytes=32 tiempo<1m TTL=128\nTiempo de espera agotado "
                  "para esta solicitud.\n",
                  "0 x");
    expect_probes("Antwort von 2001:db8::1: Zeit=11ms\nZeit\x81"
                  "berschreitung der Anforderung.\nAntwort von 2001:db8::1: Zeit=9ms\n",
                  "11 x 9");
    expect_probes("R\x82ponse de 192.0.2.1\xff: octets=32 temps=6\xffms TTL=58\n", "6");
}

static void windows_gives_a_line_to_each_probe(void **state) {
    (void)state;
    expect_probes(
        WINDOWS_HEADING "Request timed out.\n" WINDOWS(
            "=12") "Reply from 192.0.2.9: Destination host unreachable.\nPING: transmit failed. "
                   "General failure.\n" WINDOWS("<1") WINDOWS_SUMMARY(
                       "Sent = 6, Received = 3, Lost = 3 (50% loss)") "Control-C\n^C\nC:"
                                                                      "\\Users\\me>\n",
        "x 12 x x 0 x");
    expect_probes(WINDOWS_HEADING "Request timed out.\nRequest timed out.\n", "x x");
}

static void windows_goes_on_after_a_summary_along_the_way(void **state) {
    (void)state;
    expect_probes(
        WINDOWS_HEADING WINDOWS("=1") WINDOWS_SUMMARY(
            "Sent = 1, Received = 1, Lost = 0 (0% loss)") "Control-Break\nRequest timed "
                                                          "out.\n" WINDOWS("=2") WINDOWS_SUMMARY(
                                                              "Sent = 3, Received = 2, Lost = "
                                                              "1 (33% loss)"),
        "1 x 2");
}

static void only_a_summary_can_say_that_unknown_words_were_a_probe(void **state) {
    (void)state;
    expect_probes(WINDOWS_HEADING WINDOWS("=1") "Kein Weg dorthin.\n" WINDOWS("=2")
                      WINDOWS_SUMMARY("Sent = 3, Received = 2, Lost = 1"),
                  "1 x 2");
    expect_probes(WINDOWS_HEADING WINDOWS("=1") "moved to the kitchen\n" WINDOWS("=2")
                      WINDOWS_SUMMARY("Sent = 2, Received = 2, Lost = 0"),
                  "1 2");
    expect_probes(WINDOWS("=1") "# moved to the kitchen\nFri 12/25/2026 11:42\n" WINDOWS(
                      "=2") "End of the log.\n",
                  "1 2");
    expect_refusal(WINDOWS("=1") "moved to the kitchen\n" WINDOWS("=2"),
                   "log, line 2: cannot tell whether this line is a lost probe");
}

static void banners_and_timestamps_change_nothing(void **state) {
    (void)state;
    expect_probes("Wi-Fi at 192.0.2.50, signal 80%:\n2026\nme@home:~$ ping -c 3 "
                  "example.org\n2026-12-25 11:42:01 " LINUX_HEADING
                  "2026-12-25 11:42:01 " LINUX(1, 5) "[11:42:02] " LINUX(
                      2, 6) "Fri Dec 25 11:42:03 UTC 2026 3 packets transmitted, 2 received, 33% "
                            "packet loss, time 2002ms\nme@home:~$\n",
                  "5 6 x");
    expect_probes("Die Verbindung schlägt oft fehl.\n25.12.2026 11:42:01 - Pinging 192.0.2.1 with "
                  "32 bytes of data:\n25.12.2026 11:42:01 - " WINDOWS(
                      "=5") "25.12.2026 11:42:06 - Request timed out.\n",
                  "5 x");
}

static void runs_to_one_address_are_joined(void **state) {
    (void)state;
    expect_probes(LINUX_HEADING LINUX(1, 5) LINUX_SUMMARY(
                      "2 packets transmitted, 1 received, 50% packet loss, time 1001ms")
                      LINUX_HEADING LINUX(1, 4) LINUX_HEADING LINUX(2, 3),
                  "5 x 4 x 3");
    expect_probes(WINDOWS_HEADING WINDOWS("=1") WINDOWS_SUMMARY("Sent = 1, Received = 1, Lost = 0")
                      WINDOWS_HEADING
                  "Request timed out.\n" WINDOWS_SUMMARY("Sent = 1, Received = 0, Lost = 1"),
                  "1 x");
}

static void a_last_line_that_was_cut_off_is_left_out(void **state) {
    (void)state;
    const char *whole = LINUX(1, 5) LINUX(2, 123);
    for (size_t size = strlen(LINUX(1, 5)); size < strlen(whole) - strlen("ms\n"); size++) {
        char text[200];
        snprintf(text, sizeof text, "%.*s", (int)size, whole);
        expect_probes(text, "5");
    }
}

static void what_is_ambiguous_is_refused_with_its_line(void **state) {
    (void)state;
    expect_refusal(LINUX(1, 5) LINUX(2, 5) LINUX(3, 5) LINUX(1, 6),
                   "line 4: the count goes back to 1");
    expect_refusal(LINUX(1, 5) LINUX(1, 4), "line 2: the count goes back to 1");
    expect_refusal(
        LINUX_HEADING LINUX(1, 5) "PING other (192.0.2.2) 56(84) bytes of data.\n" LINUX(1, 5),
        "line 3: this pings 192.0.2.2, and the lines before it ping 192.0.2.1");
    expect_refusal(LINUX(9, 5) "9 packets transmitted, 9 received, 0% packet loss\n",
                   "line 2: the summary counts 9 replies, but the log shows 1");
    expect_refusal(LINUX(1, 5) LINUX(2, 5) "1 packets transmitted, 1 received, 0% packet loss\n",
                   "line 3: the summary counts 1 probes");
    expect_refusal("64 bytes from 192.0.2.1: icmp_seq=1 ttl=57\ntime=5 ms\n" LINUX(2, 5),
                   "line 1: this reply has no time");
    expect_refusal("64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=1.2 s\n",
                   "line 1: this reply's time is not in milliseconds");
    expect_refusal(LINUX(1, 5) WINDOWS("=5"), "line 2: this line is from another kind of ping");
    expect_refusal(LINUX_HEADING, "log is a ping log with no probes in it");
    expect_refusal(LINUX_HEADING "999999999 packets transmitted, 0 received, 100% packet loss\n",
                   "over the limit of 10000000 probes");
    expect_refusal("\n\n", "log is empty");
    expect_refusal("\nDear diary\n", "line 2: 'Dear diary' is not the start of a ping log");
}

static Micros interval_of(const char *text) {
    Trace *trace = read_log(text);
    const Micros interval_us = trace->log.round_trips.interval_us;
    trace_destroy(trace);
    return interval_us;
}

static void the_pace_comes_from_pings_own_clock_and_is_otherwise_a_second(void **state) {
    (void)state;
    assert_int_equal(
        interval_of(
            LINUX(1, 5) "11 packets transmitted, 1 received, 90% packet loss, time 2009ms\n"),
        200000);
    assert_int_equal(
        interval_of("[1700000000.105000] " LINUX(1, 5) "[1700000002.601000] " LINUX(5, 501)),
        500000);
    assert_int_equal(
        interval_of("[1700000000.105000] " LINUX(1, 5) "[1700000004.260000] " LINUX(5, 5)), SECOND);
    assert_int_equal(interval_of(WINDOWS("=5") WINDOWS("=5")), SECOND);
}

static void any_damage_to_a_log_is_survived(void **state) {
    (void)state;
    static const char *const logs[] = {
        LINUX_HEADING "[1700000000.105000] " LINUX(1, 5) LINUX(3, 0.5)
            LINUX_SUMMARY("4 packets transmitted, 2 received, 50% packet loss, time 3003ms"),
        WINDOWS_HEADING WINDOWS("=1") "Request timed out.\n" WINDOWS_SUMMARY(
            "Sent = 2, Received = 1, Lost = 1 (50% loss)")};
    static const char harm[] = "0199=<%:.,[ \n\xff";
    Random random = random_stream(1, 0);
    int accepted = 0;
    for (size_t i = 0; i < 2000; i++) {
        char text[600];
        const size_t size = (size_t)snprintf(text, sizeof text, "%s", logs[i % 2]);
        for (size_t n = 0; n <= i % 12; n++) {
            text[random_u32(&random) % size] = harm[random_u32(&random) % strlen(harm)];
        }
        Problem problem = {""};
        Trace *trace = try_reading(text, &problem);
        expect(trace != NULL || strncmp(problem.text, "log", 3) == 0,
               "\"%s\" does not name the file", problem.text);
        accepted += trace != NULL;
        trace_destroy(trace);
    }
    assert_int_in_range(accepted, 500, 1900);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loss_shows_as_a_gap_or_only_in_the_summary),
        cmocka_unit_test(linux_counts_from_one_and_macos_and_busybox_from_zero),
        cmocka_unit_test(the_end_of_a_log_starts_where_it_starts),
        cmocka_unit_test(a_late_reply_is_no_loss_and_an_error_is_no_reply),
        cmocka_unit_test(the_first_reply_counts_whether_or_not_the_others_are_marked),
        cmocka_unit_test(the_count_wraps),
        cmocka_unit_test(words_units_and_decimal_points_are_translated),
        cmocka_unit_test(windows_gives_a_line_to_each_probe),
        cmocka_unit_test(windows_goes_on_after_a_summary_along_the_way),
        cmocka_unit_test(only_a_summary_can_say_that_unknown_words_were_a_probe),
        cmocka_unit_test(banners_and_timestamps_change_nothing),
        cmocka_unit_test(runs_to_one_address_are_joined),
        cmocka_unit_test(a_last_line_that_was_cut_off_is_left_out),
        cmocka_unit_test(what_is_ambiguous_is_refused_with_its_line),
        cmocka_unit_test(the_pace_comes_from_pings_own_clock_and_is_otherwise_a_second),
        cmocka_unit_test(any_damage_to_a_log_is_survived),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
