/* The electives' part of sim/peer_codec.h, with the same promises. */
#ifndef SIM_PEER_CODEC_EXTENSION_H
#define SIM_PEER_CODEC_EXTENSION_H

#include "netcode/extension_output.h"
#include "wire/codec.h"

void peer_codec_storage_request(Codec codec, StorageRequest *storage_request);

/* All but the horde's moment. */
void peer_codec_extension(Codec codec, ExtensionOutput *extension);

#endif
