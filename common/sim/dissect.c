#include "sim/dissect.h"

#include "base/integers.h"

const Field tank_fields[] = {
    UNSIGNED_FIELD(Tank, position.x, POSITION_BITS),
    UNSIGNED_FIELD(Tank, position.y, POSITION_BITS),
    SIGNED_FIELD(Tank, velocity.x, VELOCITY_BITS),
    SIGNED_FIELD(Tank, velocity.y, VELOCITY_BITS),
    UNSIGNED_FIELD(Tank, hull, ANGLE_BITS),
    UNSIGNED_FIELD(Tank, turret, ANGLE_BITS),
    UNSIGNED_FIELD(Tank, health, HEALTH_BITS),
    UNSIGNED_FIELD(Tank, weapon, WEAPON_BITS),
    UNSIGNED_FIELD(Tank, reload, RELOAD_BITS),
    UNSIGNED_FIELD(Tank, grenades, AMMO_BITS),
    UNSIGNED_FIELD(Tank, slugs, AMMO_BITS),
    UNSIGNED_FIELD(Tank, respawn, RESPAWN_BITS),
    UNSIGNED_FIELD(Tank, spawns, COUNTER_BITS),
    UNSIGNED_FIELD(Tank, shots, COUNTER_BITS),
    UNSIGNED_FIELD(Tank, killer, PLAYER_BITS),
    UNSIGNED_FIELD(Tank, team, FLAG_BITS),
    UNSIGNED_FIELD(Tank, ready, FLAG_BITS),
    UNSIGNED_FIELD(Tank, score, COUNTER_BITS),
    {0},
};

const Field projectile_fields[] = {
    UNSIGNED_FIELD(Projectile, kind, KIND_BITS),
    UNSIGNED_FIELD(Projectile, shot, COUNTER_BITS),
    UNSIGNED_FIELD(Projectile, position.x, POSITION_BITS),
    UNSIGNED_FIELD(Projectile, position.y, POSITION_BITS),
    SIGNED_FIELD(Projectile, velocity.x, VELOCITY_BITS),
    SIGNED_FIELD(Projectile, velocity.y, VELOCITY_BITS),
    UNSIGNED_FIELD(Projectile, fuse, FUSE_BITS),
    {0},
};

static const Field snapshot_fields[] = {
    UNSIGNED_FIELD(Snapshot, world.tick, TICK_BITS),
    UNSIGNED_FIELD(Snapshot, acknowledgement.newest, TICK_BITS),
    SIGNED_FIELD(Snapshot, acknowledgement.early, EARLY_BITS),
    {0},
};

static void code_state(Codec codec, Dissected *packet) {
    codec_fields(codec, tank_fields, &packet->tank);
}

static void code_inputs(Codec codec, Dissected *packet) {
    for (uint8_t i = 0; i < packet->count; i++) {
        packet->commands[i].tick = packet->first + i;
        codec_fields(codec, command_fields, &packet->commands[i].command);
        packet->checksums[i] = codec_number(codec, packet->checksums[i], CHECKSUM_BITS);
    }
}

static void code_commands(Codec codec, Dissected *packet) {
    packet->first = codec_number(codec, packet->first, TICK_BITS);
    packet->count = (uint8_t)codec_number(codec, packet->count, COUNT_BITS);
    for (uint8_t i = 0; i < packet->count; i++) {
        if (codec.writer != NULL) {
            stamped_command_write(codec.writer, &packet->commands[i]);
        } else {
            stamped_command_read(codec.reader, packet->first + i, &packet->commands[i]);
        }
    }
}

static void code_projectiles(Codec codec, World *world) {
    uint32_t slots[MAX_PROJECTILES] = {0};
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        if (world->projectiles[slot].kind != PROJECTILE_NONE) {
            slots[count++] = slot;
        }
    }
    count = codec_count(codec, count, COUNT_BITS, MAX_PROJECTILES);
    for (uint32_t i = 0; i < count; i++) {
        Projectile projectile = world->projectiles[slots[i]];
        const uint32_t owner = codec_number(codec, projectile_owner(slots[i]), PLAYER_BITS);
        codec_fields(codec, projectile_fields, &projectile);
        if (codec.reader != NULL) {
            world->projectiles[projectile_slot((PlayerId)owner, projectile.shot)] = projectile;
        }
    }
}

static void code_snapshot(Codec codec, Snapshot *snapshot) {
    World *world = &snapshot->world;

    codec_fields(codec, snapshot_fields, snapshot);
    codec_fields(codec, match_fields, &world->match);
    world->destroyed = codec_number(codec, world->destroyed, CRATES_BITS);
    for (uint32_t pickup = 0; pickup < MAX_PICKUPS; pickup++) {
        world->pickups[pickup] = (uint16_t)codec_number(codec, world->pickups[pickup], PICKUP_BITS);
    }
    world->present = (PlayerSet)codec_number(codec, world->present, PLAYER_SET_BITS);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player)) {
            codec_fields(codec, tank_fields, &world->tanks[player]);
        }
    }
    code_projectiles(codec, world);
}

static void read_packed(Codec codec, Dissected *packet) {
    Packed packed = {0};
    packed_code(codec, &packed);
    packet->head.has_body = true;
    packet->snapshot.world.tick = packed.tick;
    packet->snapshot.acknowledgement = packed.acknowledgement;
    packet->packed_size = packed.size;
}

/* A packed body is known by its size, which must be just what is left of the packet. */
static bool is_packed(Codec codec, const Dissected *packet) {
    if (codec.reader == NULL || !packet->from_server || bits_finished(codec.reader)) {
        return false;
    }
    BitReader trial = *codec.reader;
    Packed packed = {0};
    packed_code((Codec){.reader = &trial}, &packed);
    return bits_finished(&trial) && packed.size > 0;
}

static void code_data(Codec codec, Dissected *packet) {
    if (codec.reader != NULL) {
        packet->has_payload = bits_ok(codec.reader) && !bits_finished(codec.reader);
    }
    if (!packet->has_payload) {
        return;
    }
    payload_head_code(codec, &packet->head);
    if (packet->head.has_body && packet->from_server) {
        code_snapshot(codec, &packet->snapshot);
    } else if (packet->head.has_body) {
        code_commands(codec, packet);
    } else if (is_packed(codec, packet)) {
        read_packed(codec, packet);
    }
}

static void code_sync_status(Codec codec, Dissected *packet) {
    sync_status_code(codec, &packet->sync_status);
}

static void code_transfer_packet(Codec codec, Dissected *packet) {
    packet->transfer_packet.type = packet->type;
    transfer_packet_code(codec, &packet->transfer_packet);
}

typedef struct {
    const char *name;
    Field fields[7];
    void (*code_rest)(Codec codec, Dissected *packet);
} PacketFormat;

#define MEMBER(member, bits) UNSIGNED_FIELD(Dissected, member, bits)

static const PacketFormat formats[] = {
    [PACKET_PING] = {"PING", {MEMBER(sent_us, 64)}, NULL},
    [PACKET_PONG] = {"PONG", {MEMBER(sent_us, 64), MEMBER(held_us, 64)}, NULL},
    [PACKET_STATE] = {"STATE",
                      {MEMBER(sequence, SEQUENCE_BITS), MEMBER(tick, TICK_BITS)},
                      code_state},
    [PACKET_INPUTS] = {"INPUTS",
                       {MEMBER(ack, TICK_BITS), MEMBER(first, TICK_BITS),
                        MEMBER(count, COUNT_BITS)},
                       code_inputs},
    [PACKET_REQUEST] = {"REQUEST",
                        {MEMBER(version, VERSION_BITS), MEMBER(stage, STAGE_BITS),
                         MEMBER(nonce, NONCE_BITS), MEMBER(padding, PADDING_BITS)},
                        NULL},
    [PACKET_ACCEPT] = {"ACCEPT",
                       {MEMBER(nonce, NONCE_BITS), MEMBER(token, TOKEN_BITS),
                        MEMBER(seat, SEAT_BITS)},
                       NULL},
    [PACKET_REFUSE] = {"REFUSE", {MEMBER(nonce, NONCE_BITS), MEMBER(reason, REASON_BITS)}, NULL},
    [PACKET_DATA] = {"DATA", {MEMBER(token, TOKEN_BITS)}, code_data},
    [PACKET_BYE] = {"BYE", {MEMBER(token, TOKEN_BITS)}, NULL},
    [PACKET_MOTION] = {"MOTION",
                       {MEMBER(tick, TICK_BITS), MEMBER(tank.spawns, COUNTER_BITS),
                        MEMBER(tank.position.x, POSITION_BITS),
                        MEMBER(tank.position.y, POSITION_BITS), MEMBER(tank.hull, ANGLE_BITS),
                        MEMBER(tank.turret, ANGLE_BITS)},
                       NULL},
    [PACKET_SYNC_STATUS] = {"BULLETIN", {{0}}, code_sync_status},
    [PACKET_FRAGMENT] = {"FRAGMENT", {{0}}, code_transfer_packet},
    [PACKET_TERRAIN_EDITS] = {"SCARS", {{0}}, code_transfer_packet},
    [PACKET_TRANSFER_ACK] = {"RECEIPT", {{0}}, code_transfer_packet},
};

static const PacketFormat *format_of(uint8_t type) {
    return &formats[type < COUNT_OF(formats) ? type : 0];
}

const char *dissect_type_name(uint8_t type) {
    return format_of(type)->name;
}

const Field *dissect_type_fields(uint8_t type) {
    return format_of(type)->fields;
}

static void code_packet(Codec codec, Dissected *packet) {
    packet->type = (uint8_t)codec_number(codec, packet->type, TYPE_BITS);
    const PacketFormat *format = format_of(packet->type);
    codec_fields(codec, format->fields, packet);
    if (format->code_rest != NULL) {
        format->code_rest(codec, packet);
    }
}

bool dissect(const Packet *packet, bool from_server, Dissected *dissected, Problem *why) {
    BitReader reader = packet_reader(packet);
    *dissected = (Dissected){.from_server = from_server};
    code_packet((Codec){.reader = &reader}, dissected);
    const char *name = dissect_type_name(dissected->type);
    if (packet->size == 0) {
        return problem_set(why, "an empty packet");
    }
    if (name == NULL) {
        return problem_set(why, "a packet of %u bytes that starts with %u, which is not a type",
                           packet->size, dissected->type);
    }
    const char *article = name[0] == 'A' || name[0] == 'I' ? "an" : "a";
    if (!bits_ok(&reader)) {
        return problem_set(why, "%s %s packet of %u bytes, which ends before its last field",
                           article, name, packet->size);
    }
    if (!bits_finished(&reader)) {
        return problem_set(why, "%s %s packet of %u bytes, whose fields end after %zu", article,
                           name, packet->size, (reader.position + 7) / 8);
    }
    return true;
}

void dissect_write(BitWriter *writer, Dissected *dissected) {
    code_packet((Codec){.writer = writer}, dissected);
}

void dissect_send(Outbox *outbox, Address to, Dissected *dissected) {
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    dissect_write(&writer, dissected);
    outbox_send(outbox, to, &writer);
}

static uint32_t fold(uint32_t checksum, int64_t number) {
    return (checksum ^ (uint32_t)number) * UINT32_C(16777619);
}

static uint32_t fold_fields(uint32_t checksum, const Field *table, const void *object) {
    for (const Field *field = table; field->kind != FIELD_END; field++) {
        checksum = fold(checksum, field_value(field, object));
    }
    return checksum;
}

uint32_t dissect_checksum(const World *world) {
    uint32_t checksum = fold(fold(UINT32_C(2166136261), world->tick), world->random);
    checksum = fold_fields(checksum, match_fields, &world->match);
    checksum = fold(fold(checksum, world->destroyed), world->present);
    for (uint32_t pickup = 0; pickup < MAX_PICKUPS; pickup++) {
        checksum = fold(checksum, world->pickups[pickup]);
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player)) {
            checksum = fold_fields(checksum, tank_fields, &world->tanks[player]);
        }
    }
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        if (world->projectiles[slot].kind != PROJECTILE_NONE) {
            checksum = fold(checksum, projectile_owner(slot));
            checksum = fold_fields(checksum, projectile_fields, &world->projectiles[slot]);
        }
    }
    return checksum;
}
