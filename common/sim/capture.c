#include "sim/capture.h"

#include <string.h>

enum {
    BLOCK_SECTION = 0x0a0d0d0a,
    BLOCK_INTERFACE = 1,
    BLOCK_PACKET = 6,
    BYTE_ORDER_MAGIC = 0x1a2b3c4d
};
enum { OPTION_COMMENT = 1, LINK_TYPE_RAW_IP = 101 };
enum {
    IP_HEADER_BYTES = 20,
    UDP_HEADER_BYTES = 8,
    IP_PROTOCOL_UDP = 17,
    IP_DONT_FRAGMENT = 0x4000,
    IP_TIME_TO_LIVE = 64
};
enum { IP_CHECKSUM_AT = 10, IP_ADDRESSES_AT = 12, UDP_CHECKSUM_AT = IP_HEADER_BYTES + 6 };
enum {
    MAX_DATAGRAM_BYTES = PACKET_OVERHEAD_BYTES + PACKET_MAX_BYTES,
    MAX_BODY_BYTES = MAX_DATAGRAM_BYTES + 128
};

/* 192.0.2.0/24 is kept for examples. Node N is 192.0.2.(100 + N), and a dedicated server is
 * 192.0.2.1. */
#define EXAMPLE_NETWORK UINT32_C(0xc0000200)
enum { SERVER_HOST = 1, FIRST_NODE_HOST = 100, GAME_PORT = 27960, FIRST_CLIENT_PORT = 50000 };

/* The magic number tells a reader the byte order, so every machine writes the same one. */
static void write_block(FILE *file, uint32_t type, const BitWriter *body) {
    uint8_t frame[8];
    BitWriter writer = bits_writer(frame, sizeof frame);
    bits_write(&writer, type, 32);
    bits_write(&writer, (uint32_t)bits_size(body) + 12, 32);
    fwrite(frame, 1, sizeof frame, file);
    fwrite(body->bytes, 1, bits_size(body), file);
    fwrite(frame + 4, 1, 4, file);
}

void capture_begin(FILE *file) {
    uint8_t bytes[16];
    BitWriter body = bits_writer(bytes, sizeof bytes);
    bits_write(&body, BYTE_ORDER_MAGIC, 32);
    bits_write(&body, 1, 16); /* version 1.0 */
    bits_write(&body, 0, 16);
    bits_write(&body, UINT32_MAX, 32); /* 64 ones: the length is not given */
    bits_write(&body, UINT32_MAX, 32);
    write_block(file, BLOCK_SECTION, &body);

    body = bits_writer(bytes, sizeof bytes);
    bits_write(&body, LINK_TYPE_RAW_IP, 16);
    bits_write(&body, 0, 16);
    bits_write(&body, MAX_DATAGRAM_BYTES, 32);
    write_block(file, BLOCK_INTERFACE, &body);
}

static uint32_t address_of(NodeId node) {
    return EXAMPLE_NETWORK + (node == SERVER_NODE ? SERVER_HOST : FIRST_NODE_HOST + (uint32_t)node);
}

/* Whoever has no server to call listens on the game's port. */
static uint32_t port_of(const RunInfo *info, NodeId node) {
    return run_server(info) == NO_NODE || node == run_server(info)
               ? GAME_PORT
               : FIRST_CLIENT_PORT + (uint32_t)node;
}

/* The Internet's checksum, from RFC 1071. A sum of 0 is sent as all ones, since to UDP it means
 * none. */
static void put_checksum(uint8_t *field, uint32_t sum, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        sum += i % 2 == 0 ? (uint32_t)bytes[i] << 8 : bytes[i];
    }
    const uint32_t checksum = UINT16_MAX - sum % UINT16_MAX;
    field[0] = (uint8_t)(checksum >> 8);
    field[1] = (uint8_t)checksum;
}

static void wrap(uint8_t datagram[MAX_DATAGRAM_BYTES], const RunInfo *info, NodeId from, NodeId to,
                 const Packet *packet) {
    const uint32_t udp_size = UDP_HEADER_BYTES + (uint32_t)packet->size;
    BitWriter writer = bits_writer(datagram, PACKET_OVERHEAD_BYTES);
    bits_write(&writer, 4, 4); /* the version */
    bits_write(&writer, IP_HEADER_BYTES / 4, 4);
    bits_write(&writer, 0, 8);
    bits_write(&writer, IP_HEADER_BYTES + udp_size, 16);
    bits_write(&writer, 0, 16);
    bits_write(&writer, IP_DONT_FRAGMENT, 16);
    bits_write(&writer, IP_TIME_TO_LIVE, 8);
    bits_write(&writer, IP_PROTOCOL_UDP, 8);
    bits_write(&writer, 0, 16);
    bits_write(&writer, address_of(from), 32);
    bits_write(&writer, address_of(to), 32);
    bits_write(&writer, port_of(info, from), 16);
    bits_write(&writer, port_of(info, to), 16);
    bits_write(&writer, udp_size, 16);
    bits_write(&writer, 0, 16);
    memcpy(datagram + PACKET_OVERHEAD_BYTES, packet->bytes, packet->size);
    put_checksum(datagram + IP_CHECKSUM_AT, 0, datagram, IP_HEADER_BYTES);

    /* UDP's sum takes in the protocol, its length, and the two addresses that lie just before it.
     */
    put_checksum(datagram + UDP_CHECKSUM_AT, IP_PROTOCOL_UDP + udp_size, datagram + IP_ADDRESSES_AT,
                 IP_HEADER_BYTES - IP_ADDRESSES_AT + udp_size);
}

static void write_padded(BitWriter *writer, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size || i % 4 != 0; i++) {
        bits_write(writer, i < size ? bytes[i] : 0, 8);
    }
}

static void write_packet(FILE *file, Micros now_us, const uint8_t *datagram, uint32_t size,
                         const char *comment) {
    uint8_t bytes[MAX_BODY_BYTES];
    BitWriter body = bits_writer(bytes, sizeof bytes);
    bits_write(&body, 0, 32); /* the interface */
    bits_write(&body, (uint32_t)(now_us >> 32), 32);
    bits_write(&body, (uint32_t)now_us, 32);
    bits_write(&body, size, 32); /* as captured, and as sent */
    bits_write(&body, size, 32);
    write_padded(&body, datagram, size);
    if (comment != NULL) {
        bits_write(&body, OPTION_COMMENT, 16);
        bits_write(&body, (uint32_t)strlen(comment), 16);
        write_padded(&body, (const uint8_t *)comment, strlen(comment));
        bits_write(&body, 0, 32); /* the end of the options */
    }
    write_block(file, BLOCK_PACKET, &body);
}

void capture_add(FILE *file, const RunInfo *info, const Frame *frame) {
    static const char *const comments[] = {[SEND_DELIVERED] = NULL,
                                           [SEND_DUPLICATED] = "duplicated",
                                           [SEND_LOST] = "dropped: lost",
                                           [SEND_QUEUE_FULL] = "dropped: queue full"};
    FOR_EACH_NODE (from, frame->stepped) {
        const NodeFrame *node = &frame->nodes[from];
        for (uint16_t i = 0; i < node->output.outbox.count; i++) {
            const Packet *packet = &node->output.outbox.packets[i];
            const NodeId to = run_node_at(info, packet->address);
            uint8_t datagram[MAX_DATAGRAM_BYTES];
            wrap(datagram, info, from, to, packet);
            write_packet(
                file, frame->now_us, datagram, PACKET_OVERHEAD_BYTES + (uint32_t)packet->size,
                to == NO_NODE ? "dropped: no such address" : comments[node->send_results[i]]);
        }
    }
}
