/* bench-packing: lab 9's reference builds one client's packets, among 2,000 creatures and 16 tanks
 * that drive in circles. Prints the packets, and the seconds spent on them and on their reports. */
#include "game/step.h"
#include "grader/os/process.h"
#include "netcode/delta.h"
#include "netcode/relevance.h"

#include <stdio.h>
#include <stdlib.h>

/* The room is what 64 kbit leaves of each of 20 packets a second. Acks take 100 ms. */
enum { PACKETS = 4000, SNAPSHOT_TICKS = 3, ROOM_BYTES = 340, ACK_PACKETS = 2 };

typedef struct {
    World world;
    Horde horde;
    Encoder *encoder;
    InterestManager *interest_manager;
} Server;

static void play_to_the_next_snapshot(Server *server) {
    TickInput input = {.present = players_first(MAX_PLAYERS)};
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        input.commands[player] = (Command){.drive = STICK_FULL, .turn = 1};
    }
    for (int tick = 0; tick < SNAPSHOT_TICKS; tick++) {
        Events events;
        world_step(&server->world, &input, &events);
        horde_step(&server->horde, &server->world, &events);
    }
}

static bool pack(Server *server, uint16_t sequence) {
    if (sequence >= ACK_PACKETS) {
        const Report report = {(uint16_t)(sequence - ACK_PACKETS), true};
        encoder_report(server->encoder, report);
        interest_manager_report(server->interest_manager, report);
    }
    uint8_t bytes[ROOM_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    const SendContext send_context = {sequence, server->world.tick,
                                      server->world.tanks[0].position};
    return encoder_write(server->encoder, sequence, &server->world, &writer) &&
           interest_manager_write(server->interest_manager, send_context, &server->horde,
                                  &writer) &&
           !writer.failed;
}

int main(void) {
    Server server = {.world = world_start((WorldSetup){.rules.map = MAP_LARGE, .skip_lobby = true}),
                     .encoder = encoder_create(0),
                     .interest_manager = interest_manager_create()};
    horde_start(&server.horde, MAX_CREATURES, 1);
    bool is_well = server.encoder != NULL && server.interest_manager != NULL;
    Micros spent_us = 0;
    for (uint16_t sequence = 0; is_well && sequence < PACKETS; sequence++) {
        play_to_the_next_snapshot(&server);
        const Micros start_us = wall_clock_us();
        is_well = pack(&server, sequence);
        spent_us += wall_clock_us() - start_us;
    }
    if (!is_well) {
        fprintf(stderr, "bench-packing: a packet could not be built\n");
        return EXIT_FAILURE;
    }
    printf("%d %f\n", PACKETS, (double)spent_us / SECOND);
    encoder_destroy(server.encoder);
    interest_manager_destroy(server.interest_manager);
    return EXIT_SUCCESS;
}
