/* Has tshark read a capture with our dissector, and compares every field with what was sent. */
#include "sim/capture.h"

#include "base/integers.h"
#include "base/random.h"
#include "netcode/formats.h"
#include "netcode/protocol.h"
#include "sim/dissect.h"
#include "testing/scratch.h"

#include <inttypes.h>
#include <limits.h>

enum { PACKETS = 90, CLIENT = 2, MAX_COLUMNS = 100, CELL_BYTES = 400 };

/* One of tshark's fields, and its values in each packet, with commas between. */
typedef struct {
    char name[64];
    char cells[PACKETS][CELL_BYTES];
} Column;

typedef struct {
    Random random;
    size_t packet; /* the one being made */
    size_t count;
    Column columns[MAX_COLUMNS];
} Sheet;

static void note_text(Sheet *sheet, const char *prefix, const char *field, const char *value) {
    char name[sizeof sheet->columns->name];
    snprintf(name, sizeof name, "%s%s", prefix, field);
    Column *column = sheet->columns;
    while (column < sheet->columns + sheet->count && strcmp(column->name, name) != 0) {
        column++;
    }
    sheet->count += column == sheet->columns + sheet->count;
    assert_true(sheet->count < MAX_COLUMNS);
    memcpy(column->name, name, sizeof name);
    char *cell = column->cells[sheet->packet];
    snprintf(cell + strlen(cell), CELL_BYTES - strlen(cell), "%s%s", cell[0] != '\0' ? "," : "",
             value);
}

static void note(Sheet *sheet, const char *prefix, const char *field, int64_t value) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    note_text(sheet, prefix, field, text);
}

static uint32_t pick(Sheet *sheet, const char *name, int bits) {
    const uint32_t value = random_u32(&sheet->random) >> (32 - bits);
    note(sheet, "netlab.", name, value);
    return value;
}

static void fill(Sheet *sheet, const Field *table, void *object) {
    uint8_t noise[64];
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_u32(&sheet->random);
    }
    BitReader reader = bits_reader(noise, sizeof noise);
    assert_true(fields_read(&reader, table, object));
}

static void note_all(Sheet *sheet, const char *prefix, const Field *table, const void *object) {
    for (const Field *field = table; field->kind != FIELD_END; field++) {
        note(sheet, prefix, field->name, field_value(field, object));
    }
}

static void pick_all(Sheet *sheet, const char *prefix, const Field *table, void *object) {
    fill(sheet, table, object);
    note_all(sheet, prefix, table, object);
}

static void pick_commands(Sheet *sheet, Dissected *packet) {
    packet->first = pick(sheet, "first", 31);
    packet->count = (uint8_t)pick(sheet, "count", 3);
    for (uint8_t i = 0; i < packet->count; i++) {
        StampedCommand *stamped = &packet->commands[i];
        pick_all(sheet, "netlab.command.", command_fields, &stamped->command);
        if (packet->type == PACKET_INPUTS) {
            packet->checksums[i] = pick(sheet, "checksum", 32);
        } else if (stamped->command.fire) {
            stamped->view_time.from = pick(sheet, "sight.from", 31);
            stamped->view_time.to = stamped->view_time.from + pick(sheet, "sight.span", 8);
            stamped->view_time.when =
                tick_time(stamped->view_time.from) + pick(sheet, "sight.offset", 22);
        }
    }
}

static void pick_snapshot(Sheet *sheet, Snapshot *snapshot) {
    World *world = &snapshot->world;
    world->tick = pick(sheet, "tick", 32);
    snapshot->acknowledgement.newest = pick(sheet, "receipt.newest", 32);
    snapshot->acknowledgement.early = -3;
    note(sheet, "netlab.", "receipt.early", -3);
    pick_all(sheet, "netlab.match.", match_fields, &world->match);
    world->destroyed = pick(sheet, "destroyed", CRATES_BITS);
    for (size_t i = 0; i < MAX_PICKUPS; i++) {
        world->pickups[i] = (uint16_t)pick(sheet, "pickup", PICKUP_BITS);
    }
    world->present = (PlayerSet)pick(sheet, "present", MAX_PLAYERS);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player)) {
            pick_all(sheet, "netlab.tank.", tank_fields, &world->tanks[player]);
        }
    }
    for (PlayerId owner = 1; owner < MAX_PLAYERS; owner += 7) {
        Projectile projectile = {0};
        fill(sheet, projectile_fields, &projectile);
        projectile.kind = (uint8_t)(1 + owner % 2);
        world->projectiles[projectile_slot(owner, projectile.shot)] = projectile;
        note(sheet, "netlab.", "projectile.owner", owner);
        note_all(sheet, "netlab.projectile.", projectile_fields, &projectile);
    }
}

static void pick_payload(Sheet *sheet, Dissected *packet) {
    PayloadHead *head = &packet->head;
    packet->has_payload = true;
    head->sequence = (uint16_t)pick(sheet, "payload.sequence", 16);
    head->acks.any = pick(sheet, "payload.has_acks", 1);
    if (head->acks.any) {
        head->acks.newest = (uint16_t)pick(sheet, "payload.ack", 16);
        head->acks.before = pick(sheet, "payload.ack_bits", 32);
    }
    head->messages.count = (uint8_t)pick(sheet, "payload.message_count", 2);
    for (Message *message = head->messages.list;
         message < head->messages.list + head->messages.count; message++) {
        message->id = (uint16_t)pick(sheet, "message.id", 16);
        message->kind = (uint8_t)pick(sheet, "message.kind", 3);
        message->tick = pick(sheet, "message.tick", 32);
        message->player = (uint8_t)pick(sheet, "message.player", 4);
        message->other = (uint8_t)pick(sheet, "message.other", 4);
        snprintf(message->text, sizeof message->text, "olé %u", message->id);
        note_text(sheet, "netlab.", "message.text", message->text);
    }
    head->has_body = true;
    if (packet->from_server) {
        pick_snapshot(sheet, &packet->snapshot);
    } else {
        pick_commands(sheet, packet);
    }
}

/* Every type comes up, and half of the packets are DATA. */
static void pick_packet(Sheet *sheet, Dissected *packet) {
    const size_t turn = sheet->packet % 18;
    *packet = (Dissected){.type = (uint8_t)(turn < PACKET_BYE ? turn + 1 : PACKET_DATA),
                          .from_server = sheet->packet % 2 == 0};
    note(sheet, "netlab.", "type", packet->type);
    if (packet->type == PACKET_INPUTS) {
        packet->ack = pick(sheet, "ack", 32);
        pick_commands(sheet, packet);
        return;
    }
    pick_all(sheet, "netlab.", dissect_type_fields(packet->type), packet);
    if (packet->type == PACKET_STATE) {
        pick_all(sheet, "netlab.tank.", tank_fields, &packet->tank);
    } else if (turn >= PACKET_BYE) {
        pick_payload(sheet, packet);
    }
}

static void note_envelope(Sheet *sheet, const Frame *frame, bool from_server,
                          SendResult send_result) {
    static const char *const comments[] = {"", "duplicated", "dropped: lost",
                                           "dropped: queue full"};
    char time[32];
    snprintf(time, sizeof time, "%" PRId64 ".%06" PRId64 "000", frame->now_us / SECOND,
             frame->now_us % SECOND);
    note_text(sheet, "frame.", "time_epoch", time);
    note_text(sheet, "frame.", "comment", comments[send_result]);
    note_text(sheet, "ip.", from_server ? "src" : "dst", "192.0.2.1");
    note_text(sheet, "ip.", from_server ? "dst" : "src", "192.0.2.102");
    note(sheet, "ip.", "checksum.status", 1);
    note(sheet, "udp.", "checksum.status", 1);
}

static void write_capture(Sheet *sheet, Frame *frame) {
    const RunInfo info = {.match.stage = STAGE_PACKET_LOSS,
                          .nodes = NODE(CLIENT) | NODE(SERVER_NODE)};
    FILE *file = fopen("match.pcapng", "wb");
    expect(file != NULL, "cannot write the capture");
    capture_begin(file);
    for (sheet->packet = 0; sheet->packet < PACKETS; sheet->packet++) {
        Dissected packet;
        pick_packet(sheet, &packet);
        const NodeId from = packet.from_server ? SERVER_NODE : CLIENT;
        NodeFrame *node = &frame->nodes[from];
        frame->now_us += 100 * SECOND + 1; /* soon past what 32 bits hold */
        frame->stepped = NODE(from);
        node->send_results[0] = (SendResult)(sheet->packet % 4);
        mailbox_clear(&node->output.outbox);
        dissect_send(&node->output.outbox,
                     run_address(&info, packet.from_server ? CLIENT : SERVER_NODE), &packet);

        const bool is_long = sheet->packet == PACKETS - 2;
        node->output.outbox.packets[0].size += is_long;
        note_text(sheet, "_ws.", "expert.message",
                  is_long ? "Not a valid packet: bytes left over" : "");
        note_envelope(sheet, frame, packet.from_server, node->send_results[0]);
        capture_add(file, &info, frame);
    }
    assert_int_equal(fclose(file), 0);
}

static void expect_row(const Sheet *sheet, size_t packet, char *line) {
    for (const Column *column = sheet->columns; column < sheet->columns + sheet->count; column++) {
        const size_t length = strcspn(line, "\t\n");
        line[length] = '\0';

        /* Wireshark lists a comment among its expert's messages. */
        const bool is_comment = strcmp(column->name, "_ws.expert.message") == 0 &&
                                strstr(line, "valid") == NULL && strstr(line, "Lua") == NULL;
        expect(strcmp(is_comment ? "" : line, column->cells[packet]) == 0,
               "in packet %zu, %s is '%s', not '%s'", packet + 1, column->name, line,
               column->cells[packet]);
        line += length + 1;
    }
}

static char dissector[PATH_MAX];

static void tshark_shows_what_was_sent(void **state) {
    (void)state;
    if (system("command -v tshark >/dev/null") != 0) {
        skip();
    }
    static Sheet sheet;
    static Frame frame;
    write_capture(&sheet, &frame);
    assert_int_equal(symlink(dissector, "netlab.lua"), 0);

    /* HOME is here, so that a copy of the dissector that someone has installed is not loaded too.
     */
    static char text[MAX_COLUMNS * CELL_BYTES] =
        "HOME=. tshark -n -r match.pcapng -X lua_script:netlab.lua -o ip.check_checksum:TRUE -o "
        "udp.check_checksum:TRUE -T fields";
    for (size_t i = 0; i < sheet.count; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), " -e %s", sheet.columns[i].name);
    }
    FILE *tshark = popen(text, "r");
    expect(tshark != NULL, "cannot run tshark");
    for (size_t packet = 0; packet < PACKETS; packet++) {
        expect(fgets(text, sizeof text, tshark) != NULL, "tshark stopped after %zu packets",
               packet);
        expect_row(&sheet, packet, text);
    }
    assert_null(fgets(text, sizeof text, tshark));
    assert_int_equal(pclose(tshark), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tshark_shows_what_was_sent)};
    if (realpath("common/netcode/netlab.lua", dissector) == NULL) {
        fprintf(stderr, "Run this test from the top folder.\n");
        return 1;
    }
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
