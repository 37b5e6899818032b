/* What passes between the simulator and a peer, as bytes. A pipe carries these bytes, and a
 * recording stores them, so a change here needs a new RECORDING_FORMAT.
 *
 * Each function writes or reads, as its codec says. What is read is safe to use, whoever wrote it:
 * counts and player numbers are within their arrays, and sums of positions or times cannot
 * overflow. */
#ifndef SIM_PEER_CODEC_H
#define SIM_PEER_CODEC_H

#include "netcode/peer/peer.h"
#include "wire/codec.h"

/* A full mailbox, and room for the rest. */
enum { PEER_CODEC_MAX_BYTES = MAILBOX_PACKETS * (PACKET_MAX_BYTES + 16) + 65536 };

/* The first byte of a request. */
enum { REQUEST_CREATE = 1, REQUEST_STEP, REQUEST_DESTROY };

void peer_codec_match(Codec codec, MatchConfig *match);
void peer_codec_config(Codec codec, PeerConfig *config, Micros *now_us);
void peer_codec_input(Codec codec, PeerInput *input);
void peer_codec_output(Codec codec, PeerOutput *output);

#endif
