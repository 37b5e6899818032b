#include "grader/sdl/venue.h"

#include "grader/cli/exhibition.h"
#include "grader/grading/standing.h"
#include "grader/output/terminal.h"
#include "grader/sdl/key_file.h"
#include "grader/sdl/seat_report.h"
#include "net/real/secret.h"
#include "sim/live/knock.h"
#include "sim/live/practice.h"
#include "sim/live/station.h"

#include <stdlib.h>
#include <string.h>

enum { HORDE_SCORE_LIMIT = 100 };

static const OptionSet hosts_choices =
    OPTIONS(OPTION_HOSTING, OPTION_SEATS, OPTION_SIDES, OPTION_SCORE_LIMIT, OPTION_MAP,
            OPTION_INPUT_DELAY, OPTION_SNAPSHOT_TICKS, OPTION_MAX_REWIND, OPTION_CREATURES,
            OPTION_BUDGET, OPTION_TRANSFER_RATE, OPTION_OPEN);

static bool refuse_any(const Options *options, OptionSet refused, const char *why,
                       Problem *problem) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (options_have(options, id) && options_include(refused, id)) {
            return problem_set(problem, "%s %s", options_name(id), why);
        }
    }
    return true;
}

static bool flags_suit(VenueKind kind, const Options *options, Problem *problem) {
    if (kind == VENUE_GUEST) {
        return refuse_any(options, hosts_choices,
                          "does not go with --join: the host chooses the match", problem);
    }
    if (kind == VENUE_PRACTICE) {
        return refuse_any(options, OPTIONS(OPTION_OPEN), "needs --host", problem) &&
               refuse_any(options, OPTIONS(OPTION_RELAY, OPTION_PORT, OPTION_CODE),
                          "needs --host or --join", problem);
    }
    return !options_have(options, OPTION_OPEN) ||
           refuse_any(options, OPTIONS(OPTION_CODE), "does not go with --open", problem);
}

static bool choose_players(Venue *venue, const Options *options, Problem *problem) {
    Scenario *scenario = &venue->scenario;
    const bool has_server = stage_has_server(scenario->stage);
    const bool is_practice = venue->kind == VENUE_PRACTICE;
    uint8_t most = has_server || is_practice ? MAX_PLAYERS : MAX_FORWARDED_PLAYERS;
    most = scenario->stage == STAGE_PING ? 2 : most;
    most = scenario->stage == STAGE_ROLLBACK ? ROLLBACK_PLAYERS : most;
    if (options_have(options, OPTION_SEATS)) {
        scenario->players = (uint8_t)options->numbers[OPTION_SEATS];
    } else if (!is_practice) {
        scenario->players = has_server ? MAX_PLAYERS : 2;
    }
    return scenario->players <= most ||
           problem_set(problem, "--players can be at most %u at stage %u", most, scenario->stage);
}

static bool find_best_stage(const Home *home, const Options *options, uint8_t *stage,
                            Problem *problem) {
    CodeChoice code;
    if (!choose_code(home, options, "labs", &code, problem)) {
        return false;
    }
    for (*stage = LAST_CORE_STAGE; *stage > STAGE_BROADCAST; --*stage) {
        const GradePlan plan = choose_plan(home, options, &code, *stage);
        const bool is_borrowed = (lab_modules(*stage) & ~code.borrowed) == 0;
        Standing standing = {0};
        if (!is_borrowed && !standing_find(&plan, *stage, &standing, problem)) {
            return false;
        }
        if (standing.failure == NULL) {
            break;
        }
    }
    terminal_progress_end();
    fprintf(stderr,
            "This copy has no solutions/, so this is your own code, at stage %u. --stage chooses "
            "another.\n",
            *stage);
    return true;
}

/* A guest plays at whatever stage the host does. */
static bool choose_stage(const Home *home, const Options *options, VenueKind kind, uint8_t *stage,
                         Problem *problem) {
    const bool is_given = options_have(options, OPTION_STAGE);
    const uint8_t usual = exhibition_is_horde(options) ? STAGE_BANDWIDTH : LAST_CORE_STAGE;
    *stage = is_given ? (uint8_t)options->numbers[OPTION_STAGE] : usual;
    return is_given || usual != LAST_CORE_STAGE || kind == VENUE_GUEST ||
           !lacks_default_reference(home, options, 0) ||
           find_best_stage(home, options, stage, problem);
}

/* At stage 1 there is nobody to choose one map for all, so there is no lobby. */
static bool choose_match(Venue *venue, const Options *options, uint8_t stage, Problem *problem) {
    const char *sides = options_have(options, OPTION_SIDES) ? options->texts[OPTION_SIDES] : "ffa";
    Scenario *scenario = &venue->scenario;
    venue->network = choose_network(options, "perfect", problem);
    if (venue->network == NULL ||
        !exhibition_scenario(options, stage, venue->network, scenario, problem) ||
        !choose_players(venue, options, problem)) {
        return false;
    }
    scenario->hosted = venue->kind == VENUE_HOST;
    scenario->lobby = venue->kind != VENUE_PRACTICE && stage != STAGE_BROADCAST &&
                      scenario->rules.map != MAP_WILDS;
    scenario->rules.score_limit = (uint8_t)options->numbers[OPTION_SCORE_LIMIT];
    if (exhibition_is_horde(options)) {
        scenario->rules.score_limit = options_have(options, OPTION_SCORE_LIMIT)
                                          ? scenario->rules.score_limit
                                          : HORDE_SCORE_LIMIT;
        return true;
    }
    scenario->rules.teams = strcmp(sides, "teams") == 0;
    return scenario->rules.teams || strcmp(sides, "ffa") == 0 ||
           problem_set(problem, "unknown mode '%.60s'; use ffa, teams or horde", sides);
}

static bool choose_name(Venue *venue, const Options *options, Problem *problem) {
    const char *name = options->texts[OPTION_NAME];
    if (name == NULL) {
        name = venue->kind == VENUE_PRACTICE ? "You" : "";
    }
    venue->seat.wanted = profile_make(name, 0);
    return strlen(name) < NAME_BYTES ||
           problem_set(problem, "--name can be at most %d bytes", NAME_BYTES - 1);
}

static bool choose_join_code(Venue *venue, const Options *options, Problem *problem) {
    return !options_have(options, OPTION_CODE) ||
           join_code_read(options->texts[OPTION_CODE], &venue->code, problem);
}

Venue *venue_plan(const Home *home, const Options *options, VenueKind kind, Problem *problem) {
    Venue *venue = calloc(1, sizeof *venue);
    if (venue == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    venue->kind = kind;
    venue->seat.stay_us = options->numbers[OPTION_STAY];
    venue->seat.rounds = (uint32_t)options->numbers[OPTION_ROUNDS];
    uint8_t stage = 0;
    if (flags_suit(kind, options, problem) && choose_join_code(venue, options, problem) &&
        choose_stage(home, options, kind, &stage, problem) &&
        choose_match(venue, options, stage, problem) && choose_name(venue, options, problem)) {
        venue->workshop = workshop_create(home, options, stage, problem);
    }
    if (venue->workshop == NULL) {
        venue_close(venue);
        return NULL;
    }
    return venue;
}

/* Only a server of stage 10 remembers its players. */
static bool give_player_key(const Venue *venue, Session *session, Problem *problem) {
    uint32_t key = 0;
    if (venue->kind == VENUE_GUEST && session->info.match.stage == STAGE_BIG_WORLDS &&
        !key_file_load(venue->seat.wanted.name, &key, problem)) {
        return false;
    }
    station_set_key(session, key);
    return true;
}

/* Among strangers the seed is a secret, unless it is given. */
static Session *open_station(Venue *venue, const Options *options, Problem *problem) {
    const char *relay = options->texts[OPTION_RELAY];
    const bool listens = venue->kind != VENUE_GUEST && relay == NULL;
    const SwitchboardPlan plan = {
        .line = {.port = listens && !options_have(options, OPTION_PORT)
                             ? LINE_USUAL_PORT
                             : (uint16_t)options->numbers[OPTION_PORT],
                 .relay = relay,
                 .join = options->texts[OPTION_JOIN]},
        .scenario = &venue->scenario,
        .wanted_stage = options_have(options, OPTION_STAGE) ? venue->scenario.stage : ANY_STAGE,
        .seed = options_have(options, OPTION_SEED) ? (uint64_t)options->numbers[OPTION_SEED]
                                                   : secret_random(),
        .code = venue->code,
        .is_open = options_have(options, OPTION_OPEN),
        .log = stderr,
    };
    Session *session = station_open(&plan, workshop_sandbox_maker(venue->workshop), problem);
    if (session != NULL && !give_player_key(venue, session, problem)) {
        session->close(session);
        return NULL;
    }
    return session;
}

Outcome venue_open(Venue *venue, const Options *options, Problem *problem) {
    Workshop *workshop = venue->workshop;
    Session *session =
        venue->kind == VENUE_PRACTICE
            ? practice_open(&venue->scenario, (uint64_t)options->numbers[OPTION_SEED],
                            workshop_maker(workshop), problem)
            : open_station(venue, options, problem);
    if (session == NULL) {
        return workshop_blame(workshop);
    }
    venue->seat.session = session;
    workshop->whose = sources_describe(&workshop->sources, NULL, session->info.match.stage);
    return OUTCOME_SUCCESS;
}

static const char *who_can_join(const Options *options) {
    if (!options_have(options, OPTION_OPEN)) {
        return "Players who have the join code";
    }
    return options_have(options, OPTION_RELAY) ? "Anyone who has the room's code"
                                               : "Anyone on this machine's networks";
}

void venue_invite(const Venue *venue, const Options *options) {
    const Session *session = venue->seat.session;
    Text words = {0};
    text_add(&words, "Stage %u, with code from %s. %s can join with:\n  netlab play %s\n",
             session->info.match.stage, venue->workshop->whose.text, who_can_join(options),
             session->invitation);
    text_make_safe(words.text);
    fputs(words.text, stderr);
}

Outcome venue_report(const Venue *venue, const Options *options, Problem *problem) {
    const Seat *seat = &venue->seat;
    if (seat_has_failed(seat)) {
        *problem = seat->session->end;
        return seat->last == SESSION_BROKEN ? OUTCOME_FAILED : OUTCOME_BAD_INPUT;
    }
    return seat_report(seat, venue->workshop->whose.text, options_have(options, OPTION_JSON),
                       problem);
}

void venue_close(Venue *venue) {
    if (venue->seat.session != NULL) {
        venue->seat.session->close(venue->seat.session);
    }
    spec_close(venue->network);
    free(venue->workshop);
    free(venue);
}
