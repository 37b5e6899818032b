#include "net/real/relay_format.h"

#include "net/real/join_code.h"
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
    UNSIGNED_FIELD(RelayNote, kind, 8),    UNSIGNED_FIELD(RelayNote, version, 8),
    UNSIGNED_FIELD(RelayNote, verdict, 8), UNSIGNED_FIELD(RelayNote, nonce, 32),
    UNSIGNED_FIELD(RelayNote, proof, 64),  {0},
};

void relay_note_write(const RelayNote *note, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    fields_write(&writer, note_fields, note);
    bits_write_bytes(&writer, (const uint8_t *)note->code.text, CODE_LETTERS);
    datagram->size = bits_size(&writer);
}

bool relay_note_read(const Datagram *datagram, RelayNote *note) {
    *note = (RelayNote){0};
    BitReader reader = bits_reader(datagram->bytes, datagram->size);
    fields_read(&reader, note_fields, note);
    bits_read_bytes(&reader, (uint8_t *)note->code.text, CODE_LETTERS);
    return bits_finished(&reader) && (note->kind == RELAY_ASK || note->kind == RELAY_TELL) &&
           (note->code.text[0] == '\0' || strspn(note->code.text, CODE_ALPHABET) == CODE_LETTERS);
}

void letter_write(const Letter *letter, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    bits_write(&writer, RELAY_CARRY, 8);
    bits_write_i64(&writer, (int64_t)letter->ticket);
    bits_write(&writer, letter->member, 8);
    if (letter->size > 0) {
        bits_write_bytes(&writer, letter->contents, letter->size);
    }
    datagram->size = bits_size(&writer);
}

bool letter_read(const Datagram *datagram, Letter *letter) {
    if (datagram->size < LETTER_HEAD_BYTES || datagram->bytes[0] != RELAY_CARRY) {
        return false;
    }
    BitReader reader = bits_reader(datagram->bytes + 1, LETTER_HEAD_BYTES - 1);
    letter->ticket = (uint64_t)bits_read_i64(&reader);
    letter->member = (uint8_t)bits_read(&reader, 8);
    letter->contents = datagram->bytes + LETTER_HEAD_BYTES;
    letter->size = datagram->size - LETTER_HEAD_BYTES;
    return true;
}
