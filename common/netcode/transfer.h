/* Lab 10: send a large world to a player who joins, while the game goes on.
 *
 * When a client joins, the server's glue makes a save and an Upload for it. The glue keeps the
 * bytes and makes the packets. You choose what goes, and when. The client has a Download.
 *
 * Packets can be lost, come twice and come out of order. The glue passes on only those that are
 * whole, and from the other end of this transfer. Their numbers can still be lies. */
#ifndef NETCODE_TRANSFER_H
#define NETCODE_TRANSFER_H

#include "netcode/ping.h"
#include "netcode/transfer_packet.h"

/* You may count on these: fewer terrain edits than this are made before a client has every chunk,
 * and fewer than this are ever waiting for its ack. In a long match there are many more in all. */
enum { EDITS_KEPT = 16384 };

/* Over any stretch of time, an upload may be this far ahead of its rate, and one fragment more. */
#define BURST_US (50 * MILLISECOND)

typedef struct Upload Upload;

/* `rate` is the bytes a second that fragments may use, at FRAGMENT_WIRE_BYTES each. The link has a
 * little more, for the game. Returns NULL if memory runs out. */
Upload *upload_create(uint32_t rate, Micros now_us);
void upload_destroy(Upload *upload);

/* Chooses a fragment to send now, and returns false if there is none. The glue calls it in every
 * step until it returns false, or 14 times. `player` is where the client's tank is. `ping` is lab
 * 0's, and may not be known yet. A fragment that arrives is named within a round trip and 100 ms,
 * unless those acks are lost. Choose the nearest to `player` that is due, and never one that an ack
 * has named. */
bool upload_next(Upload *upload, Micros now_us, PingEstimate ping, Vec player, uint16_t *index);

void upload_process_ack(Upload *upload, const TransferAck *acknowledgement);

/* Whether the client is known to have every fragment. The glue then lets go of the save, and calls
 * upload_next no more. Edits go on for as long as the client stays. */
bool upload_is_done(const Upload *upload);

/* Adds to the log a terrain edit that was made after the save. */
void upload_add_edit(Upload *upload, TerrainEdit edit);

/* Fills a batch, which starts empty, with edits that the client may lack. The glue calls this for
 * each snapshot, 20 times a second in the checks, and sends the batch if it is not empty. Count the
 * calls if you need a clock. Send each edit at least once a second until an ack counts it, and
 * never after that. */
void upload_fill(Upload *upload, EditBatch *batch);

typedef struct Download Download;

/* `terrain` starts with no chunk, and outlives the download. Returns NULL if memory runs out. */
Download *download_create(ChunkedTerrain *terrain);
void download_destroy(Download *download);

/* Once all of a chunk has come, it goes into the terrain, with every edit that has come so far. The
 * head must be received too, but a client has no use for it. */
void download_take_fragment(Download *download, const Fragment *fragment);

/* Each edit is applied exactly once in every chunk, whichever of the two comes first. You may drop
 * a batch that starts beyond the edits that you have: the server sends it again. */
void download_take_edits(Download *download, const EditBatch *batch);

/* Fills an ack, which starts as zeros, and returns whether to send it. The glue calls this once
 * in every step. The other end may be a classmate's, which resends what is not named within a round
 * trip and 100 ms.
 *
 * - Name each fragment within 100 ms of its coming, even if it has come before. If more are
 *   waiting than an ack holds, you may leave some out.
 * - While batches keep coming, answer at least every 500 ms, even if they hold nothing new.
 * - Name no fragment once none has come for 2 s, and send no ack once no batch has either. */
bool download_write_ack(Download *download, Micros now_us, TransferAck *acknowledgement);

/* Keeps a copy, in place of any that has the same key. If the table is full, it forgets the player
 * who was noted longest ago. The glue notes every player at each snapshot, and as they leave. The
 * table is saved and loaded, so its order is the only state that you have. Keep the newest first.
 */
void player_records_put(PlayerRecords *player_records, const PlayerRecord *record);

/* Returns false if nobody in the table has this key. */
bool player_records_find(const PlayerRecords *player_records, uint32_t key, PlayerRecord *record);

#endif
