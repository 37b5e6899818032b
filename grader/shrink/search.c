#include "grader/shrink/search.h"

#include "grader/os/process.h"

typedef struct {
    const CheckRun *check_run;
    ShrinkResult *result;
    Finding finding; /* of the smallest case so far */
    Micros deadline_us;
    bool broke;
    Problem *problem;
} Search;

/* Chooses some of a case's packet faults. All zeros drops none. */
typedef struct {
    size_t first, end;  /* drops those with an index from one up to the other */
    Micros before_us;   /* and those that were sent before this */
    uint32_t kinds;     /* and those whose kind's bit is set */
    NodeSet only_nodes; /* and, if this is not 0, those that are neither to nor from one of these */
} FaultFilter;

static bool is_dropped(FaultFilter filter, const PacketFault *fault, size_t index) {
    const NodeSet ends = NODE(fault->packet.from) | NODE(fault->packet.to);
    return (index >= filter.first && index < filter.end) ||
           fault->packet.sent_us < filter.before_us || (filter.kinds >> fault->kind & 1U) != 0 ||
           (filter.only_nodes != 0 && (ends & filter.only_nodes) == 0);
}

/* A copy of `shrunk` with a list of its own, less the faults that can no longer matter. */
static ShrunkCase filtered(const ShrunkCase *shrunk, FaultFilter filter) {
    ShrunkCase copy = *shrunk;
    copy.faults = (PacketFaults){.is_replayed = true};
    const NodeSet nodes = players_first(shrunk->players) | NODE(SERVER_NODE);
    for (size_t i = 0; i < shrunk->faults.count; i++) {
        const PacketFault *fault = &shrunk->faults.list[i];
        if (!is_dropped(filter, fault, i) && fault->packet.sent_us < shrunk->stop_us &&
            nodes_have(nodes, fault->packet.from) && nodes_have(nodes, fault->packet.to)) {
            packet_faults_add(&copy.faults, *fault);
        }
    }
    return copy;
}

static bool is_over(Search *search) {
    search->result->was_stopped = wall_clock_us() >= search->deadline_us;
    return search->broke || search->result->was_stopped;
}

static bool play(Search *search, ShrunkCase *candidate, Finding *finding) {
    const Scenario scenario = shrunk_case_scenario(candidate);
    search->result->matches++;
    search->broke =
        !check_run_try(search->check_run, candidate->round, &scenario, finding, search->problem) ||
        (candidate->faults.is_incomplete && !problem_set(search->problem, "out of memory"));
    return !search->broke && finding->saw.text[0] != '\0';
}

/* Keeps the candidate if it fails in the same way. Its faults are still those of the smallest. */
static bool try_case(Search *search, const ShrunkCase *changed, FaultFilter filter) {
    if (is_over(search)) {
        return false;
    }
    ShrunkCase candidate = filtered(changed, filter);
    Finding finding;
    const bool fails = play(search, &candidate, &finding) && finding.rule == search->finding.rule &&
                       shrunk_case_counts(&candidate, &finding);
    if (!fails) {
        shrunk_case_free(&candidate);
        return false;
    }
    shrunk_case_free(&search->result->smallest);
    search->result->smallest = candidate;
    search->finding = finding;
    return true;
}

static bool try_without(Search *search, FaultFilter filter) {
    const ShrunkCase *smallest = &search->result->smallest;
    bool drops_any = false;
    for (size_t i = 0; i < smallest->faults.count; i++) {
        drops_any = drops_any || is_dropped(filter, &smallest->faults.list[i], i);
    }
    return drops_any && try_case(search, smallest, filter);
}

/* What is judged at the end of a match needs the whole match. */
static void shorten(Search *search) {
    ShrunkCase changed = search->result->smallest;
    changed.stop_us = search->finding.at_us + 1;
    if (!search->finding.is_final && changed.stop_us < search->result->smallest.stop_us) {
        try_case(search, &changed, (FaultFilter){0});
    }
}

static void remove_players(Search *search) {
    ShrunkCase changed = search->result->smallest;
    const uint8_t players = changed.players;
    for (changed.players = stage_has_server(changed.lab) ? 1 : 2; changed.players < players;
         changed.players++) {
        if (try_case(search, &changed, (FaultFilter){0})) {
            return;
        }
    }
}

static void remove_impairments(Search *search) {
    for (size_t i = MAX_IMPAIRMENTS; i-- > 0;) {
        ShrunkCase changed = search->result->smallest;
        changed.impairments[i].is_kept = false;
        if (search->result->smallest.impairments[i].is_kept) {
            try_case(search, &changed, (FaultFilter){0});
        }
    }
}

static void halve_impairments(Search *search) {
    for (size_t i = 0; i < MAX_IMPAIRMENTS; i++) {
        for (bool is_shorter = true; is_shorter;) {
            ShrunkCase changed = search->result->smallest;
            Span *span = &changed.impairments[i].span;
            span->for_us /= 2;
            is_shorter = changed.impairments[i].is_kept && span->for_us >= TICK_US &&
                         try_case(search, &changed, (FaultFilter){0});
        }
    }
}

/* These guesses remove most faults in a few matches: the cause is usually of one kind, near the
 * peer that went wrong, and not long before it did. */
static void remove_faults_by_guessing(Search *search) {
    static const Micros windows_us[] = {300 * MILLISECOND, SECOND, 3 * SECOND};
    for (size_t i = 0; search->finding.kind == FINDING_AT_A_MOMENT && i < COUNT_OF(windows_us);
         i++) {
        if (try_without(search,
                        (FaultFilter){.before_us = search->finding.at_us - windows_us[i]})) {
            break;
        }
    }
    try_without(search, (FaultFilter){.kinds = 1U << PACKET_JITTERED});
    try_without(search, (FaultFilter){.kinds = 1U << PACKET_DUPLICATED});
    try_without(search, (FaultFilter){.kinds = 1U << PACKET_LOST});
    if (search->finding.node < MAX_PLAYERS) {
        try_without(search, (FaultFilter){.only_nodes = NODE(search->finding.node)});
    }
}

/* Tries to remove each half of the list, then each quarter, and so on down to each fault. */
static void remove_faults_in_chunks(Search *search) {
    const PacketFaults *faults = &search->result->smallest.faults;
    for (size_t size = faults->count; size > 1 && !is_over(search);) {
        size = ((size < faults->count ? size : faults->count) + 1) / 2;
        for (size_t first = 0; first < faults->count && !is_over(search);) {
            first +=
                try_without(search, (FaultFilter){.first = first, .end = first + size}) ? 0 : size;
        }
    }
}

static void simplify_script(Search *search) {
    if (!search->check_run->check->needs_whole_script) {
        remove_players(search);
        remove_impairments(search);
    }
}

bool shrink_search(const CheckRun *check_run, uint8_t round, ShrinkResult *result,
                   Problem *problem) {
    *result = (ShrinkResult){.smallest = shrunk_case_of_round(
                                 check_run->own->stage, check_run->check, check_run->seed, round)};
    Search search = {check_run, result, .deadline_us = wall_clock_us() + SHRINK_TIME_LIMIT_US,
                     .problem = problem};
    if (!play(&search, &result->smallest, &search.finding)) {
        return !search.broke && problem_set(problem, "the check passed when it was played again");
    }
    result->smallest.faults.is_replayed = true;
    result->original = shrunk_case_describe(&result->smallest);
    result->original_faults = shrunk_case_count_faults(&result->smallest);

    try_without(&search, (FaultFilter){.end = SIZE_MAX});
    shorten(&search);
    simplify_script(&search);
    remove_faults_by_guessing(&search);
    shorten(&search);
    for (size_t before = SIZE_MAX; result->smallest.faults.count < before;) {
        before = result->smallest.faults.count;
        remove_faults_in_chunks(&search);
    }
    simplify_script(&search);
    if (!check_run->check->needs_whole_script) {
        halve_impairments(&search);
    }
    shorten(&search);
    return !search.broke;
}
