#include "net/udp/relay_format.h"

#include "net/udp/join_code.h"
#include "wire/fields.h"

#include <string.h>

RoomCode code_make(uint64_t random) {
    RoomCode code = {""};
    code_letters_make(code.text, CODE_LETTERS, random);
    return code;
}

bool code_read(const char *text, RoomCode *code, Problem *problem) {
    *code = (RoomCode){""};
    return code_letters_read(text, code->text, CODE_LETTERS) ||
           problem_set(problem, "'%.60s' is not a room code, which is %d of %s", text, CODE_LETTERS,
                       CODE_ALPHABET);
}

static const Field note_fields[] = {
    UNSIGNED_FIELD(RelayControl, kind, 8),    UNSIGNED_FIELD(RelayControl, version, 8),
    UNSIGNED_FIELD(RelayControl, verdict, 8), UNSIGNED_FIELD(RelayControl, nonce, 32),
    UNSIGNED_FIELD(RelayControl, proof, 64),  {0},
};

void relay_note_write(const RelayControl *note, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    fields_write(&writer, note_fields, note);
    bits_write_bytes(&writer, (const uint8_t *)note->code.text, CODE_LETTERS);
    datagram->size = bits_size(&writer);
}

bool relay_note_read(const Datagram *datagram, RelayControl *note) {
    *note = (RelayControl){0};
    BitReader reader = bits_reader(datagram->bytes, datagram->size);
    fields_read(&reader, note_fields, note);
    bits_read_bytes(&reader, (uint8_t *)note->code.text, CODE_LETTERS);
    return bits_finished(&reader) && (note->kind == RELAY_ASK || note->kind == RELAY_TELL) &&
           (note->code.text[0] == '\0' || strspn(note->code.text, CODE_ALPHABET) == CODE_LETTERS);
}

void relay_data_write(const RelayData *relay_data, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    bits_write(&writer, RELAY_CARRY, 8);
    bits_write_i64(&writer, (int64_t)relay_data->ticket);
    bits_write(&writer, relay_data->member, 8);
    if (relay_data->size > 0) {
        bits_write_bytes(&writer, relay_data->contents, relay_data->size);
    }
    datagram->size = bits_size(&writer);
}

bool relay_data_read(const Datagram *datagram, RelayData *relay_data) {
    if (datagram->size < RELAY_DATA_HEAD_BYTES || datagram->bytes[0] != RELAY_CARRY) {
        return false;
    }
    BitReader reader = bits_reader(datagram->bytes + 1, RELAY_DATA_HEAD_BYTES - 1);
    relay_data->ticket = (uint64_t)bits_read_i64(&reader);
    relay_data->member = (uint8_t)bits_read(&reader, 8);
    relay_data->contents = datagram->bytes + RELAY_DATA_HEAD_BYTES;
    relay_data->size = datagram->size - RELAY_DATA_HEAD_BYTES;
    return true;
}
