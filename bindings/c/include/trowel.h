/* Trowel for C99, and for whatever can call it. docs/c.md is the guide.
 *
 * Lengths are in the game's own unit, on right-handed axes with +y up. Text is UTF-8, and ends with a zero. A flag is 0
 * or 1. An id of 0 names nothing. A pointer to a result may be NULL, if that result is not wanted.
 *
 * A room or a replica, with its world and its draggers, is for one thread at a time. */
#ifndef TROWEL_H
#define TROWEL_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming, readability-enum-initial-value) */
#include <stddef.h>
#include <stdint.h>

#ifndef _WIN32
#define TROWEL_API __attribute__((visibility("default")))
#elif defined(TROWEL_EXPORTS)
#define TROWEL_API __declspec(dllexport)
#else
#define TROWEL_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version, such as "0.1.0". A later library has all that an earlier one had. */
TROWEL_API const char* trowel_version(void);

/* ---- Answers ---- */

typedef int32_t trowel_status;
enum {
    TROWEL_OK = 0,

    /* Refusals, which change nothing. A bad argument is TROWEL_INVALID. */
    TROWEL_INVALID = 1,
    TROWEL_OUT_OF_BOUNDS,
    TROWEL_OUT_OF_RANGE,
    TROWEL_NOT_ALLOWED,
    TROWEL_OCCUPIED,
    TROWEL_BLOCKED,
    TROWEL_NOT_STORED,
    TROWEL_WORLD_FULL,
    TROWEL_PLAYER_FULL,
    TROWEL_NO_RESOURCE,
    TROWEL_NOT_SAVED,
    TROWEL_TOO_FAST,
    TROWEL_UNSUPPORTED,

    TROWEL_NOTHING = 100, /* A query found nothing: the ray meets nothing, or there is no such thing. */
    TROWEL_BUSY,          /* A room or a replica was to be changed from within one of its own callbacks. */
    TROWEL_BAD_FILE,      /* A game's text has mistakes, or a world's file cannot be used. */
    /* An internal failure, as when memory runs out. Destroy the room or the replica; what was saved is safe. */
    TROWEL_FAILED,
    TROWEL_ALLOW /* Only a hook answers this: from TROWEL_CHECK_ACCESS, it allows the edit. */
};

/* A status's name, such as "out-of-bounds". */
TROWEL_API const char* trowel_status_name(trowel_status status);
/* The cause of this thread's last status, which may be empty. It lasts until the thread's next status. */
TROWEL_API const char* trowel_last_detail(void);

/* ---- Values. No struct that a caller fills or makes room for will ever change. ---- */

typedef uint64_t trowel_id; /* The id of an object or an area. A room and its file never reuse one. */
typedef uint32_t trowel_player;

typedef struct trowel_vec3 {
    double x, y, z;
} trowel_vec3;

typedef struct trowel_quat {
    double x, y, z, w;
} trowel_quat;

/* The coordinates of a grid cell, in which y is the level. */
typedef struct trowel_cell {
    int32_t x, y, z;
} trowel_cell;

typedef struct trowel_ray {
    trowel_vec3 origin;
    trowel_vec3 direction; /* The ray's direction, of any length but zero. */
} trowel_ray;

typedef struct trowel_bounds {
    trowel_vec3 low, high;
} trowel_bounds;

enum { TROWEL_BLOCK, TROWEL_BALL, TROWEL_CYLINDER, TROWEL_WEDGE, TROWEL_CORNER_WEDGE, TROWEL_TRUSS };

typedef struct trowel_solid {
    trowel_vec3 position; /* The centre of the solid's box. */
    trowel_vec3 size;     /* The size of the solid's box, along its own axes; from 0.001 to 2,048. */
    trowel_quat rotation; /* A quaternion of any length but zero. */
    int32_t shape;
} trowel_solid;

enum { TROWEL_NAME_SIZE = 104, TROWEL_TEXT_SIZE = 72, TROWEL_MAX_GUESTS = 64 };

/* A free-form primitive. Start from trowel_default_part. */
typedef struct trowel_part {
    trowel_solid solid;
    double transparency; /* From 0, opaque, to 1. */
    double reflectance;  /* From 0 to 1. */
    uint32_t color;      /* 0xRRGGBB, in sRGB. */
    int32_t material;    /* See trowel_material_name. */
    uint8_t is_anchored;
    uint8_t is_protected;        /* Whether the part is kept from other members' edits. */
    uint8_t collides;            /* Whether characters collide with the part. */
    char name[TROWEL_NAME_SIZE]; /* Up to 100 bytes. */
} trowel_part;

TROWEL_API trowel_part trowel_default_part(void);
/* A material's name, such as "brick". The numbers run on from 0, and past the last the answer is NULL. */
TROWEL_API const char* trowel_material_name(int32_t material);

/* Where a free piece stands. It is upright, so its rotation is about +y. */
typedef struct trowel_spot {
    trowel_vec3 position;
    trowel_quat rotation; /* A quaternion of any length but zero. */
} trowel_spot;

/* An item of the game's palette. A free piece's cell and turns are zero, and its origin is its position. */
typedef struct trowel_piece {
    char name[TROWEL_NAME_SIZE];
    char variant[TROWEL_NAME_SIZE]; /* The name of the piece's variant; empty for none. */
    trowel_cell cell;
    int32_t turns; /* Quarter turns about +y, from 0 to 3. */

    /* Commands ignore `origin`, `swing`, `is_stored` and `storage`. */
    trowel_vec3 origin; /* The bottom centre of the piece's footprint or edge, in the world. */
    int32_t swing;      /* The quarter turn that an open door has made: 1 or -1. Otherwise 0. */
    uint8_t is_stored;
    trowel_player storage; /* Whose storage the piece is in; 0 for the world's. */
} trowel_piece;

/* A part or a piece, as `is_piece` says. The member that is not in use is all zeros. */
typedef struct trowel_object {
    trowel_id id;
    trowel_player placed_by; /* Who placed the object; 0 for the game. */
    uint32_t group;          /* The object's group; 0 for none. */
    uint8_t is_piece;
    trowel_part part;
    trowel_piece piece;
} trowel_object;

enum { TROWEL_PRIVATE, TROWEL_ADD_ONLY, TROWEL_CLOSED };

/* A circle or a box on the map, which says who may build there. */
typedef struct trowel_area {
    trowel_vec3 position;  /* The centre of the area. */
    double radius;         /* A circle's radius; 0 for a box. */
    double size_x, size_z; /* A box's size; 0 for a circle. */
    trowel_id marker;      /* The piece that claims the area, if one does. */
    int32_t access;
    uint8_t has_levels; /* Whether `low_level` and `high_level` apply. Otherwise the area covers every height. */
    int32_t low_level, high_level;
    trowel_player owner;
    uint32_t guest_count;
    trowel_player guests[TROWEL_MAX_GUESTS];
} trowel_area;

/* What a trait is on: a player, an object, or with neither the world. */
typedef struct trowel_holder {
    trowel_player player;
    trowel_id object;
} trowel_holder;

/* A whole number of less than 2^53 either way, or a text. A text that does not fit is cut short when it is read: use
 * trowel_run for one of up to 4,096 bytes, and for a team's traits. */
typedef struct trowel_trait {
    int64_t number;
    uint8_t is_text;
    char text[TROWEL_TEXT_SIZE];
} trowel_trait;

enum { TROWEL_FIELD_FLAG = 1, TROWEL_FIELD_NUMBER, TROWEL_FIELD_TEXT, TROWEL_FIELD_NUMBERS };

/* One field of an attachment, which is optional data on an object. Its type says which of its members count. */
typedef struct trowel_attachment_field {
    const char* name;
    int32_t type;
    double number; /* A finite number, or a flag as 0 or 1. */
    const char* text;
    const double* numbers; /* A list of `count` finite numbers, such as a vector. */
    size_t count;
} trowel_attachment_field;

enum { TROWEL_VISITOR, TROWEL_MEMBER, TROWEL_OWNER };

typedef struct trowel_room trowel_room;       /* The server's side: it has the authoritative world, and judges edits. */
typedef struct trowel_replica trowel_replica; /* A client's copy of what is near its player, with predicted edits. */
typedef struct trowel_world trowel_world; /* A room's or a replica's world, to read. It lasts as long as its owner. */

/* ---- The world ----
 *
 * A list is written as far as `capacity` allows, and `count` is how long it is in all. */

/* Lists in ascending order the objects that stand and whose bounds meet the box. With no box, it lists all objects,
 * stored ones too. */
TROWEL_API trowel_status trowel_world_ids(const trowel_world* world, const trowel_bounds* box, trowel_id* ids,
                                          size_t capacity, size_t* count);
TROWEL_API trowel_status trowel_world_object(const trowel_world* world, trowel_id id, trowel_object* object);
/* The fields of an object's attachment, in the order of their names. What they point to lasts until the thread next
 * calls this function. Within a hook, the edit's own object is read as it stands or would stand at that end. */
TROWEL_API trowel_status trowel_world_attachment(const trowel_world* world, trowel_id id, const char* name,
                                                 trowel_attachment_field* fields, size_t capacity, size_t* count);
/* What an object collides as, for a game's own physics. */
TROWEL_API trowel_status trowel_world_solids(const trowel_world* world, trowel_id id, trowel_solid* solids,
                                             size_t capacity, size_t* count);
/* The parts of a piece's look, or else of its collider, placed by its origin and turns. It does not read the cell, so
 * give it a piece from trowel_aim_piece or trowel_world_object. A free piece's look is not turned. */
TROWEL_API trowel_status trowel_world_look(const trowel_world* world, const trowel_piece* piece, trowel_part* parts,
                                           size_t capacity, size_t* count);

/* Where a free piece stands, and the object that it rests on, which is 0 for the ground and scenery. Any other object
 * is TROWEL_NOTHING. Within a hook, the edit's own piece has the spot of this end of the edit, but `on` is always read
 * from the world as it is. */
TROWEL_API trowel_status trowel_world_spot(const trowel_world* world, trowel_id id, trowel_spot* spot, trowel_id* on);

/* A piece's support, where 0 is none. It is TROWEL_NOTHING unless the piece stands, and its kind has support. */
TROWEL_API trowel_status trowel_world_support(const trowel_world* world, trowel_id id, int32_t* value);

enum { TROWEL_INSIDE, TROWEL_FLOOR, TROWEL_WALL };

/* The piece in one of a cell's slots. A wall's `turns` say which edge. */
TROWEL_API trowel_status trowel_world_piece_at(const trowel_world* world, trowel_cell cell, int32_t slot, int32_t turns,
                                               trowel_id* id);
TROWEL_API trowel_status trowel_world_area_ids(const trowel_world* world, trowel_id* ids, size_t capacity,
                                               size_t* count);
TROWEL_API trowel_status trowel_world_area(const trowel_world* world, trowel_id id, trowel_area* area);
TROWEL_API trowel_status trowel_world_trait(const trowel_world* world, trowel_holder holder, const char* name,
                                            trowel_trait* trait);
TROWEL_API trowel_status trowel_world_player(const trowel_world* world, const char* name, trowel_player* player);
TROWEL_API trowel_status trowel_world_role(const trowel_world* world, trowel_player player, int32_t* role);
/* The name of the palette's piece at an index, or NULL. The text lasts until the thread next calls this function. */
TROWEL_API const char* trowel_world_palette_name(const trowel_world* world, size_t index);
/* A player's name, or NULL for an unknown player. The text lasts until the thread next calls this function. */
TROWEL_API const char* trowel_world_player_name(const trowel_world* world, trowel_player player);
/* What this game tells a player of a refusal, such as "Something is in the way"; NULL if the status is not a refusal.
 * The text lasts until the thread next calls this function. */
TROWEL_API const char* trowel_world_line(const trowel_world* world, trowel_status refusal);

/* ---- Aiming and dragging, which change nothing. An increment is from 0, for no snapping, to 2,048. ---- */

typedef struct trowel_hit {
    double distance;
    trowel_vec3 point;
    trowel_vec3 normal; /* The surface's outward normal, of unit length. */
    trowel_id object;   /* The object that was hit; 0 for the ground and scenery. */
} trowel_hit;

TROWEL_API trowel_status trowel_cast_ray(const trowel_world* world, trowel_ray ray, trowel_hit* hit);
/* Lays a ghost against the face that the ray meets. The ghost keeps its shape and its size. */
TROWEL_API trowel_status trowel_aim_part(const trowel_world* world, trowel_ray ray, double increment,
                                         trowel_solid* ghost);
/* Puts a ghost in the slot that the ray points to. Fill in its name, its variant and the wanted turns first. */
TROWEL_API trowel_status trowel_aim_piece(const trowel_world* world, trowel_ray ray, trowel_piece* ghost);
/* Where a free piece goes for the face or the socket that the ray points to. `turns` counts presses of Rotate. Without
 * `snaps` the piece joins no socket, and takes no steps. */
TROWEL_API trowel_status trowel_aim_free_piece(const trowel_world* world, trowel_ray ray, const char* name,
                                               int32_t turns, uint8_t snaps, trowel_spot* spot);
/* How far the objects can go along a direction before they touch something. */
TROWEL_API trowel_status trowel_sweep(const trowel_world* world, const trowel_id* ids, size_t count,
                                      trowel_vec3 direction, double max_distance, double* distance);

typedef struct trowel_dragger trowel_dragger;

/* Takes hold of objects by a point on them. If they are changed meanwhile, grab again. */
TROWEL_API trowel_status trowel_dragger_grab(const trowel_world* world, const trowel_id* ids, size_t count,
                                             trowel_vec3 point, trowel_dragger** dragger);
/* The offset at which the dragged objects would rest. End the drag by giving the offset to trowel_translate. The world
 * must still exist. */
TROWEL_API trowel_status trowel_dragger_follow(trowel_dragger* dragger, trowel_ray pointer, double increment,
                                               trowel_vec3* offset);
TROWEL_API void trowel_dragger_destroy(trowel_dragger* dragger);

/* ---- Commands ----
 *
 * In a room, TROWEL_OK means done and saved. In a replica it means predicted and sent: a new object's id is
 * provisional, though later commands may use it, until the host is told the room's answer. If the two are wired
 * straight together, that is before the command returns, and it answers as the room did. */

/* Who asks for a command, and where. Make one with trowel_as_game, trowel_for_player, trowel_as_player or
 * trowel_as_replica. */
typedef struct trowel_asker {
    trowel_room* room;
    trowel_replica* replica;
    trowel_player player;
    uint8_t is_game;
    uint8_t is_dry;
} trowel_asker;

TROWEL_API trowel_asker trowel_as_game(trowel_room* room);
/* The game, with a player who pays and is credited. Reach and access are skipped. */
TROWEL_API trowel_asker trowel_for_player(trowel_room* room, trowel_player player);
/* A player, judged in full. */
TROWEL_API trowel_asker trowel_as_player(trowel_room* room, trowel_player player);
TROWEL_API trowel_asker trowel_as_replica(trowel_replica* replica);
/* A copy of an asker whose commands are only judged, and change nothing: for the colour of a ghost. */
TROWEL_API trowel_asker trowel_dry(trowel_asker asker);

/* Places all the parts or none. Their ids run on from `first`. */
TROWEL_API trowel_status trowel_place_parts(trowel_asker asker, const trowel_part* parts, size_t count,
                                            trowel_id* first);
TROWEL_API trowel_status trowel_place_piece(trowel_asker asker, const trowel_piece* piece, trowel_id* id);
/* Moves a piece that stands, or takes one out of storage. */
TROWEL_API trowel_status trowel_move_piece(trowel_asker asker, trowel_id id, trowel_cell cell, int32_t turns);
/* Takes a piece out of storage. One that already stands is TROWEL_NOT_STORED. */
TROWEL_API trowel_status trowel_retrieve_piece(trowel_asker asker, trowel_id id, trowel_cell cell, int32_t turns);
/* `variant` is NULL or empty for none. */
TROWEL_API trowel_status trowel_place_free_piece(trowel_asker asker, const char* name, const char* variant,
                                                 trowel_spot spot, trowel_id* id);
/* Moves a free piece that stands, or takes one out of storage. */
TROWEL_API trowel_status trowel_move_free_piece(trowel_asker asker, trowel_id id, trowel_spot spot);
/* Takes a free piece out of storage. One that already stands is TROWEL_NOT_STORED. */
TROWEL_API trowel_status trowel_retrieve_free_piece(trowel_asker asker, trowel_id id, trowel_spot spot);
TROWEL_API trowel_status trowel_translate(trowel_asker asker, const trowel_id* ids, size_t count, trowel_vec3 offset);
/* Turns objects about a pivot, anticlockwise as seen from the tip of the axis. */
TROWEL_API trowel_status trowel_turn(trowel_asker asker, const trowel_id* ids, size_t count, trowel_vec3 axis,
                                     double degrees, trowel_vec3 pivot);
/* Resizes each part by moving its side that faces `direction` outward. */
TROWEL_API trowel_status trowel_resize(trowel_asker asker, const trowel_id* ids, size_t count, trowel_vec3 direction,
                                       double distance);
TROWEL_API trowel_status trowel_store(trowel_asker asker, const trowel_id* ids, size_t count);
TROWEL_API trowel_status trowel_demolish(trowel_asker asker, const trowel_id* ids, size_t count);
/* Gives each object an attachment, in place of any of that name. All of one object's attachments must fit 1 KiB. */
TROWEL_API trowel_status trowel_set_attachment(trowel_asker asker, const trowel_id* ids, size_t count, const char* name,
                                               const trowel_attachment_field* fields, size_t field_count);
TROWEL_API trowel_status trowel_remove_attachment(trowel_asker asker, const trowel_id* ids, size_t count,
                                                  const char* name);
/* Opens or shuts a door. */
TROWEL_API trowel_status trowel_use(trowel_asker asker, trowel_id id);
/* Replaces the area with this id, or with 0 makes one. */
TROWEL_API trowel_status trowel_set_area(trowel_asker asker, trowel_id id, const trowel_area* area, trowel_id* made);
/* Grants or withdraws a player's right to build in an area. */
TROWEL_API trowel_status trowel_set_guest(trowel_asker asker, trowel_id area, trowel_player guest, uint8_t is_admitted);
TROWEL_API trowel_status trowel_remove_area(trowel_asker asker, trowel_id id);
/* Sets a trait, or with NULL takes it back to its default. Only the game may ask for this. */
TROWEL_API trowel_status trowel_set_trait(trowel_asker asker, trowel_holder holder, const char* name,
                                          const trowel_trait* trait);
/* Adds to a trait that is a number. One that is missing counts as 0. Only the game may ask for this. */
TROWEL_API trowel_status trowel_add_trait(trowel_asker asker, trowel_holder holder, const char* name, int64_t amount);
/* Takes health from pieces. Only the game may ask for this. */
TROWEL_API trowel_status trowel_damage(trowel_asker asker, const trowel_id* ids, size_t count, int64_t amount);
/* The same for every piece whose collider is within the radius of a point. */
TROWEL_API trowel_status trowel_damage_within(trowel_asker asker, trowel_vec3 position, double radius, int64_t amount);
/* Gives a piece its full health back, for the missing share of its price. */
TROWEL_API trowel_status trowel_repair(trowel_asker asker, trowel_id id);
/* Changes a piece to one of its kind's `upgrades_to`, for that one's price. */
TROWEL_API trowel_status trowel_upgrade(trowel_asker asker, trowel_id id, const char* name);
TROWEL_API trowel_status trowel_undo(trowel_asker asker);
TROWEL_API trowel_status trowel_redo(trowel_asker asker);
/* Runs one line of JSON as `trowel run` takes it, for operations such as painting, groups, pasting and roles. The reply
 * is a line of JSON, and lasts until the thread next calls this function. A player's line cannot say who asks. A
 * replica's reply is always its prediction. */
TROWEL_API trowel_status trowel_run(trowel_asker asker, const char* line, const char** reply);

/* ---- Hooks: a game's own rules ---- */

enum {
    TROWEL_CHECK_ACCESS, /* Called for a player's own commands, at both ends of a move. */
    TROWEL_CHECK_PLACE,  /* Called for whatever will stand, once every other check has passed. */
    TROWEL_ON_PLACE,     /* Called only in the room, just after the object has been put down. Take payment here. */
    TROWEL_ON_REMOVE     /* Called only in the room, just before the object is stored or demolished. */
};

enum { TROWEL_PLACE, TROWEL_RETRIEVE, TROWEL_MOVE, TROWEL_ALTER, TROWEL_STORE, TROWEL_DEMOLISH, TROWEL_USE = 7 };
/* Only TROWEL_ON_REMOVE sees the first two of these actions. */
enum { TROWEL_COLLAPSE = 11, TROWEL_DESTROY, TROWEL_REPAIR, TROWEL_UPGRADE };

typedef struct trowel_transaction trowel_transaction;

/* What a command does to one object, at the place that it leaves or arrives at. It is valid only during the hook. */
typedef struct trowel_edit {
    const trowel_world* world;
    trowel_transaction* transaction; /* NULL in TROWEL_CHECK_ACCESS and TROWEL_CHECK_PLACE. */
    trowel_player player;            /* The player who asks, or for whom the game acts. */
    int32_t role;
    int32_t action;
    uint8_t is_arriving;  /* Whether the object arrives at this end of the edit, or else leaves it. */
    uint8_t is_reversal;  /* Whether the command is an undo or a redo, which reverses its own payments. */
    trowel_object object; /* The object as it stands, or would stand, at this end of the edit. */
    trowel_bounds bounds;
    const trowel_id* areas; /* The areas that the object reaches into. */
    size_t area_count;
    uint8_t reaches_outside; /* Whether some of the object is outside every area. */
    size_t index, count;     /* This edit's place among the command's edits, and how many there are. */
} trowel_edit;

/* A hook answers TROWEL_OK to leave the edit to the game file's rules, or a refusal. TROWEL_CHECK_ACCESS may also
 * answer TROWEL_ALLOW, which overrules those rules. TROWEL_CHECK_ACCESS and TROWEL_CHECK_PLACE also run in replicas,
 * which have only nearby objects, and no other player's traits. */
typedef trowel_status (*trowel_hook)(void* user, const trowel_edit* edit);

/* Whether the edit's object is a free piece that is moved or stored only because of what it rests on. */
TROWEL_API uint8_t trowel_edit_is_carried(const trowel_edit* edit);
/* For a hook to return: the refusal, with a line of its own of up to 64 characters. */
TROWEL_API trowel_status trowel_refuse(trowel_status refusal, const char* detail);
/* Sets a trait from a hook. The write is taken back if the command is refused. */
TROWEL_API trowel_status trowel_transaction_set_trait(trowel_transaction* transaction, trowel_holder holder,
                                                      const char* name, const trowel_trait* trait);
/* Adds to a trait from a hook. The write is taken back if the command is refused. */
TROWEL_API trowel_status trowel_transaction_add_trait(trowel_transaction* transaction, trowel_holder holder,
                                                      const char* name, int64_t amount);

/* Within TROWEL_ON_PLACE, TROWEL_ON_REMOVE, a verb or a procedure, the room's commands and trowel_run make
 * consequences. Each is judged and written at once, and is taken back or undone with the command that set it off.
 * Within a check, trowel_run takes queries, and its op "command" lists the whole command. */

/* Answers TROWEL_OK, or a refusal to take back all that it did. */
typedef trowel_status (*trowel_procedure)(void* user);

/* Calls the procedure, whose commands are carried out whole or not at all. As a player's, they are one step of undo. A
 * replica sends them as one request. */
TROWEL_API trowel_status trowel_batch(trowel_asker asker, trowel_procedure procedure, void* user);
/* From within a hook, a verb or a procedure: calls this one once that edit is complete, and what it removes has gone.
 */
TROWEL_API trowel_status trowel_defer(trowel_room* room, trowel_procedure procedure, void* user);

/* A player's use of a verb. It is valid only during the call. */
typedef struct trowel_verb_call {
    trowel_player player;
    const char* verb;
    trowel_id id;     /* The piece that offers the verb, or 0. */
    const char* args; /* JSON, or empty. It is the player's own, so trust none of it. */
} trowel_verb_call;

typedef trowel_status (*trowel_verb)(void* user, const trowel_verb_call* call);

/* Uses one of the game's verbs. `id` is 0 for a verb that no piece offers, and `args` is JSON or NULL. */
TROWEL_API trowel_status trowel_act(trowel_asker asker, const char* verb, trowel_id id, const char* args);

/* Is given a line of text, which is valid only during the call. */
typedef void (*trowel_text_callback)(void* user, const char* text);

/* ---- Changes ---- */

/* Callbacks for each record that has changed, for a game to draw its world by. What is new has no `before`, and what is
 * gone no `after`. The pointers are valid only during the call. Any callback may be NULL. */
typedef struct trowel_watcher {
    void* user;
    void (*object)(void* user, const trowel_object* before, const trowel_object* after);
    void (*area)(void* user, trowel_id id, const trowel_area* before, const trowel_area* after);
    /* A team's trait is reported for each of its players. */
    void (*trait)(void* user, trowel_holder holder, const char* name);
    void (*player)(void* user, trowel_player player);
} trowel_watcher;

/* ---- The room ---- */

/* The flags of trowel_room_create. */
enum {
    /* The world is persistent, so roles count, even without a file. A room with neither is a match, where everybody is
     * a member. */
    TROWEL_HELD = 1
};
/* Makes a room. `game` is the text of a game.toml, or NULL for flat ground and no pieces. `path` names a world's file,
 * which is made if it is missing; with NULL nothing is saved. `flags` is 0 or TROWEL_HELD. */
TROWEL_API trowel_status trowel_room_create(const char* game, const char* path, uint32_t flags, trowel_room** room);
/* Destroys a room. Do not call it from within one of the room's own callbacks. */
TROWEL_API void trowel_room_destroy(trowel_room* room);
TROWEL_API const trowel_world* trowel_room_world(const trowel_room* room);
/* Sets one of the room's hooks. NULL removes the hook. */
TROWEL_API trowel_status trowel_room_set_hook(trowel_room* room, int32_t which, trowel_hook hook, void* user);
/* Sets what carries out one of the verbs that the game declares, in place of the script's function. NULL removes it. */
TROWEL_API trowel_status trowel_room_set_verb(trowel_room* room, const char* name, trowel_verb verb, void* user);
/* Has the procedure called whenever the game's clock reaches a multiple of these seconds. trowel_room_tick runs the
 * clock. Connected replicas load the world again, so add timers first. */
TROWEL_API trowel_status trowel_room_every(trowel_room* room, double seconds, trowel_procedure procedure, void* user);
/* Gives the room the text of the Lua script that its game names, or a changed one. Until then such a room refuses
 * edits. A script with mistakes is TROWEL_BAD_FILE, and the old one stays. Set the room's own verbs first. */
TROWEL_API trowel_status trowel_room_set_script(trowel_room* room, const char* source);
/* Sets what is given the script's errors, and what it prints. With NULL they go to standard error. */
TROWEL_API trowel_status trowel_room_set_log(trowel_room* room, trowel_text_callback log, void* user);
TROWEL_API trowel_status trowel_room_watch(trowel_room* room, trowel_watcher watcher);
/* Replaces a set of the game's own solids, to aim at. They block pieces, and parts that may not overlap. Put all that
 * stands still under one key, and each body that moves under its own. Replicas are not sent the solids, so set them in
 * each replica too. */
TROWEL_API trowel_status trowel_room_set_scenery(trowel_room* room, uint64_t key, const trowel_solid* solids,
                                                 size_t count);

/* Adds a player, or gives the player of that name the role and lets them back in if they were removed. */
TROWEL_API trowel_status trowel_room_join(trowel_room* room, const char* name, int32_t role, trowel_player* player);
/* Sets where a character's feet are, or with NULL removes it. Reach is measured from the feet, and nothing can be built
 * on the character. */
TROWEL_API trowel_status trowel_room_set_character(trowel_room* room, trowel_player player, const trowel_vec3* feet);

/* The whole world as a script, for a game that keeps its own saves. It lasts until the thread next asks for one. */
TROWEL_API trowel_status trowel_room_save_script(const trowel_room* room, const char** script);
/* Plays a script, such as one from trowel_room_save_script or a game's starter.jsonl, until a line fails. */
TROWEL_API trowel_status trowel_room_play_script(trowel_room* room, const char* script);

typedef uint64_t trowel_connection;

/* The room's end of a game's own transport. Messages must arrive whole and in order. Only `send` is required. */
typedef struct trowel_link {
    void* user;
    void (*send)(void* user, const uint8_t* message, size_t size);
    /* Closes the connection once all that was sent has gone. The room has forgotten it. The cause is for a log. */
    void (*close)(void* user, const char* cause);
    /* How many sent bytes are still queued. While there are many, the room delays every message that can wait. */
    size_t (*backlog)(void* user);
} trowel_link;

/* Admits a replica that plays as `player`, whom the caller has authenticated. */
TROWEL_API trowel_status trowel_room_connect(trowel_room* room, trowel_player player, trowel_link link,
                                             trowel_connection* connection);
/* Gives the room a message from a connection. It may be called from within a callback, so a room and a replica in one
 * program can be wired straight together. */
TROWEL_API trowel_status trowel_room_receive(trowel_room* room, trowel_connection connection, const uint8_t* message,
                                             size_t size);
/* Ends a connection, whose link is not called again. It may be called from within a callback. */
TROWEL_API trowel_status trowel_room_disconnect(trowel_room* room, trowel_connection connection);
/* Updates the room's replicas; call it about 25 times a second. `now` is in seconds, by a monotonic clock. */
TROWEL_API trowel_status trowel_room_tick(trowel_room* room, double now);

/* ---- The replica ---- */

/* A replica's transport and callbacks. Only `send` is required. */
typedef struct trowel_host {
    void* user;
    void (*send)(void* user, const uint8_t* message, size_t size);
    /* The room's final answer to a command, which made `count` objects whose real ids run on from `first`. */
    void (*answered)(void* user, uint32_t sequence, trowel_status status, const char* detail, trowel_id first,
                     size_t count);
    /* The room has sent its game, which may differ from the last. The watcher is then told of its world. */
    void (*welcomed)(void* user);
} trowel_host;

typedef struct trowel_replica_state {
    uint8_t is_live;        /* Whether the replica is connected and in step with the room, so it takes commands. */
    uint8_t is_loaded;      /* Whether the first load of the nearby objects has finished. */
    uint8_t is_dismissed;   /* Whether connecting again is of no use. trowel_last_detail then says why. */
    trowel_player player;   /* The replica's player; 0 until the room has said. */
    uint32_t last_sequence; /* The sequence number of the last command that the replica took. */
    uint32_t unanswered;
    uint32_t undo_steps, redo_steps;
} trowel_replica_state;

/* Makes a replica. It needs no game, since the room sends that. */
TROWEL_API trowel_status trowel_replica_create(trowel_host host, trowel_replica** replica);
/* Destroys a replica. Do not call it from within one of the replica's own callbacks. */
TROWEL_API void trowel_replica_destroy(trowel_replica* replica);
/* The replica's world, for queries. It lasts as long as the replica. */
TROWEL_API const trowel_world* trowel_replica_world(const trowel_replica* replica);
/* Sets what is given each line that the game tells the replica's player. */
TROWEL_API trowel_status trowel_replica_set_listener(trowel_replica* replica, trowel_text_callback listener,
                                                     void* user);
/* Sets one of the replica's hooks, which should match the room's. NULL removes the hook. */
TROWEL_API trowel_status trowel_replica_set_hook(trowel_replica* replica, int32_t which, trowel_hook hook, void* user);
/* Sets the callbacks that are told of each change to the replica's world. */
TROWEL_API trowel_status trowel_replica_watch(trowel_replica* replica, trowel_watcher watcher);
/* Replaces the set of the game's own solids under a key. Give it the same sets as trowel_room_set_scenery. */
TROWEL_API trowel_status trowel_replica_set_scenery(trowel_replica* replica, uint64_t key, const trowel_solid* solids,
                                                    size_t count);
/* Sets where a character's feet are, or with NULL removes it, until the room's next update of that character. */
TROWEL_API trowel_status trowel_replica_set_character(trowel_replica* replica, trowel_player player,
                                                      const trowel_vec3* feet);

/* Call it when a connection opens. After a lost connection, the replica sends again what the room never got. */
TROWEL_API trowel_status trowel_replica_connect(trowel_replica* replica);
/* Gives the replica a message from the room. It may be called from within a callback. */
TROWEL_API trowel_status trowel_replica_receive(trowel_replica* replica, const uint8_t* message, size_t size);
/* Tells the replica that its connection is lost. It may be called from within a callback. */
TROWEL_API trowel_status trowel_replica_disconnect(trowel_replica* replica);
/* Has the room send what is near a point, and keep sending the `kept` objects, such as the selection, wherever they
 * are. Ten calls a second are enough. Until the first, the room sends what is near a place where something is built. */
TROWEL_API trowel_status trowel_replica_attend(trowel_replica* replica, trowel_vec3 focus, const trowel_id* kept,
                                               size_t count);
TROWEL_API trowel_status trowel_replica_get_state(const trowel_replica* replica, trowel_replica_state* state);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming, readability-enum-initial-value) */

#endif
