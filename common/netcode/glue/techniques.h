/* From stage 3 on there is one client and one server. A stage is a choice of technique for each of
 * their four jobs. No technique calls a lab after its own, so a stage links no later lab.
 *
 * Each `create` returns the state that the other functions take, or NULL if memory runs out. */
#ifndef NETCODE_GLUE_TECHNIQUES_H
#define NETCODE_GLUE_TECHNIQUES_H

#include "netcode/authority.h"
#include "netcode/peer.h"

/* What a client knows in one step, once it has had a snapshot. */
typedef struct {
    Micros now_us;
    PlayerId self;
    const Snapshot *newest;
    Micros newest_arrived_us;
    Micros round_trip_us;
    Micros extra_lead_us;
} Outlook;

/* Draws what the player does not control. */
typedef struct {
    void *(*create)(const MatchConfig *match);
    void (*destroy)(void *scenery);
    /* Is shown every snapshot, late ones too. */
    void (*observe)(void *scenery, const World *world, Micros arrived_us);
    /* Improves on a view of the newest snapshot, and says what it drew the tanks from.
     * `present` is the driver's. */
    Sight (*draw)(void *scenery, const Outlook *outlook, GameTime present, View *view);
} Scenery;

extern const Scenery scenery_blended;  /* lab 4 */
extern const Scenery scenery_reckoned; /* lab 5 */

/* Ticks that follow one another. */
typedef struct {
    Tick first;
    uint32_t count; /* at most MAX_TICKS_PER_STEP */
} TickRun;

/* Times the player's commands, and draws their tank. */
typedef struct {
    void *(*create)(Micros now_us);
    void (*destroy)(void *driver);
    /* Is shown each snapshot that is the newest yet. The rest is called only after the first. */
    void (*observe)(void *driver, const Outlook *outlook);
    /* The ticks that need a command now. `issue` is then given each. */
    TickRun (*due)(void *driver, const Outlook *outlook);
    void (*issue)(void *driver, const StampedCommand *stamped, Micros now_us, Journal *journal);
    /* The moment that the player should take for now. */
    GameTime (*present)(const void *driver, const Outlook *outlook);
    /* Draws after the scenery. It may be NULL. */
    void (*draw)(void *driver, View *view);
} Driver;

extern const Driver driver_thin;       /* lab 3 */
extern const Driver driver_predicting; /* lab 6 */

/* Gets messages, the roster and commands to the other end of one connection. */
typedef struct {
    void *(*create)(const PeerConfig *config);
    void (*destroy)(void *courier);
    /* Drops the message if too many are waiting. */
    void (*post)(void *courier, const Message *message);
    /* Tells the other end of a change to the roster; see roster_set. */
    void (*list)(void *courier, PlayerId player, const Profile *profile);
    /* Numbers a payload, and gives it acks and up to `room_bits` of messages. */
    void (*load)(void *courier, Micros now_us, PingEstimate ping, size_t room_bits,
                 PayloadHead *head);
    /* Returns false if the payload is to be dropped. */
    bool (*unload)(void *courier, const PayloadHead *head);
    /* Takes a message that has come. Returns false if there is none. */
    bool (*collect)(void *courier, Message *message);
    Roster (*roster)(const void *courier);

    /* These are NULL for a courier that takes no notice of loss. */
    /* Takes one report, and acts on it. Returns false if there is none. */
    bool (*report)(void *courier, Micros now_us, Report *report);
    /* Turns a batch of new commands, which may be empty, into the batch to send. */
    void (*repeat)(void *courier, Tick confirmed, CommandBatch *batch);
    uint8_t (*extra_lead)(const void *courier);
} Courier;

extern const Courier courier_once;     /* lab 3 */
extern const Courier courier_reliable; /* lab 7 */

/* Judges railgun shots on the server. */
typedef struct {
    void *(*create)(const MatchConfig *match);
    void (*destroy)(void *umpire);
    /* Is shown each batch as it comes, and each world as it is played. */
    void (*hear)(void *umpire, PlayerId player, const CommandBatch *batch, Tick present);
    void (*record)(void *umpire, const World *world);
    PlayerId (*decide)(void *umpire, const World *world, PlayerId shooter,
                       const StampedCommand *shot, PingEstimate ping);
} Umpire;

extern const Umpire umpire_rewinding; /* lab 8 */

/* See elective.h. */
typedef struct ServerElective ServerElective;
typedef struct ClientElective ClientElective;

typedef struct {
    const Scenery *scenery; /* NULL draws the newest snapshot as it is */
    const Driver *driver;
    const Courier *courier;
    const Umpire *umpire; /* NULL judges a shot in the present */

    /* For the lecture on cheating; see claims.h. Either may be NULL. */
    Sight (*forge)(const View *view); /* a client's, in place of what it really saw */
    PlayerId (*believe)(const World *world,
                        const StampedCommand *shot); /* in place of the umpire */

    /* NULL at a core stage. */
    const ServerElective *server_elective;
    const ClientElective *client_elective;
} Techniques;

/* Stage 8's techniques, less those that a lecture has switched off. */
Techniques core_techniques(const MatchConfig *match);

#endif
