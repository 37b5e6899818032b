/* What --network takes: netem's words, ping logs, Mahimahi traces and network files. */
#include "grader/fuzz/target.h"

#include "grader/output/network_figures.h"
#include "net/formats/network_file.h"
#include "net/formats/spec.h"

#include <string.h>

static const char *const netem_examples[] = {
    "tc qdisc add dev eth0 root netem delay 50ms 10ms distribution pareto loss 5% limit 100",
    "delay 1s 0.5s distribution normal loss gemodel 0.51% 25% 90% 1% reorder 10% any-order",
    "lte duplicate 1% corrupt 1% rate 2mbit in-order",
    "outage 200ms every 30s stall 100us every 2min handover 20ms every 15s",
    "loss random 1% 25% rate 10kbps",
    NULL};

static const char *const ping_examples[] = {
    "a start 2s interval 0.2s" NEXT_PART "PING example.org (192.0.2.1) 56(84) bytes of data.\n"
    "[1700000000.25] 64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=10.5 ms\n"
    "no answer yet for icmp_seq=2\n"
    "From 192.0.2.254 icmp_seq=3 Destination Host Unreachable\n"
    "[1700000001.25] 64 bytes from 192.0.2.1: icmp_seq=6 ttl=57 time=0.031 ms\n"
    "[1700000001.26] 64 bytes from 192.0.2.1: icmp_seq=6 ttl=57 time=9 ms (DUP!)\n"
    "--- example.org ping statistics ---\n"
    "7 packets transmitted, 2 received, +1 duplicates, 71% packet loss, time 1208ms\n",
    "a" NEXT_PART "PING example.org (192.0.2.1): 56 data bytes\nRequest timeout for icmp_seq 0\n"
    "64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=7.0 ms\n"
    "2 packets transmitted, 1 packets received, 50.0% packet loss\n",
    "a" NEXT_PART "Pinging example.org [192.0.2.1] with 32 bytes of data:\r\n"
    "Reply from 192.0.2.1: bytes=32 time=12ms TTL=57\r\nRequest timed out.\r\n"
    "Antwort von 192.0.2.1: Bytes=32 Zeit<1ms TTL=57\r\nPing statistics for 192.0.2.1:\r\n"
    "    Packets: Sent = 3, Received = 2, Lost = 1 (33% loss),\r\n",
    "a" NEXT_PART "11:42:01 64 bajtů od 192.0.2.1: pořadí=65535 TTL=57 čas=12,5 ms\n"
    "11:42:02 64 bajtů od 192.0.2.1: pořadí=0 TTL=57 čas=2 ms\n",
    NULL};

static const char *const mahimahi_examples[] = {"a delay 20ms start 1s" NEXT_PART
                                                "# a cell\n0\n0\n4\n9\n250\n",
                                                "a,b" NEXT_PART "1\n2\n" NEXT_PART "30\n", NULL};

static const char *const network_file_examples[] = {
    "a" NEXT_PART "netlab network 1\nall: fibre # at first\nplayer 0 up: delay 80ms rate 200kbit\n"
    "players 0,2-4 from 1s until 2s: b\nplayer 1 to player 0: lte\n"
    "all down from 0.5s for 0.2s: blackout\nall from 1s for 1s: hold\nall: slower 100ms\n" NEXT_PART
    "1\n5\n",
    NULL};

static bool names_a_folder(const char *path) {
    TextFile file;
    Problem problem;
    const bool names = text_file_open(&file, path, 1, &problem) && network_file_recognises(&file) &&
                       memchr(file.text, '/', file.size) != NULL;
    text_file_close(&file);
    return names;
}

static void study(const Spec *spec) {
    const ProbeRunPlan plan = {0, SERVER_NODE, true, 20, 100 * MILLISECOND};
    ProbeRun probe_run = {0};
    Problem problem;
    spec_summary(spec);
    link_mean_loss(layout_link(&spec->layout, 0, SERVER_NODE, 0));
    layout_delay(&spec->layout, 0, SERVER_NODE, layout_next_change(&spec->layout, 0) / 2);
    if (spec_is_playable(spec, &problem) && probe_run_run(&probe_run, &spec->layout, 1, plan)) {
        json_decref(json_of_probe_run(&probe_run, WAY_ROUND_TRIP));
    }
    samples_free(&probe_run.samples);
}

/* What --network is given, and then the files a and b. No other folder's files may be named. */
static void run_network(Input *input) {
    const char *text = input_text(input);
    const char *first = input_file(input, "a");
    if (strchr(text, '/') != NULL || names_a_folder(first) ||
        names_a_folder(input_file(input, "b"))) {
        return;
    }
    Problem problem;
    Spec *spec = spec_open_beside(text, first, &problem);
    if (spec != NULL) {
        study(spec);
    }
    spec_close(spec);
}

const Target network_targets[] = {
    {"netem", run_network, .examples = netem_examples, .trials = 100},
    {"ping-log", run_network, .examples = ping_examples, .trials = 100},
    {"mahimahi", run_network, .examples = mahimahi_examples, .trials = 50},
    {"network-file", run_network, .examples = network_file_examples, .trials = 100},
    {0},
};
