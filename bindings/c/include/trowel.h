/* Trowel for C99, and for whatever can call it. docs/c.md is the guide.
 *
 * Lengths are in the game's own unit, on right-handed axes with +y up. Text is UTF-8, and ends with a zero. A flag is 0
 * or 1. An id of 0 names nothing. A pointer to a result may be NULL, if that result is not wanted.
 *
 * A function with a result of the type `const T**` lends what it points to. The loan, with all the texts and lists in
 * it, lasts until the same function next answers TROWEL_OK for the same world or client, or until that is destroyed. A
 * struct that is lent by itself may gain members at its end in a later version.
 *
 * A room, a replica or a client, with its world and its draggers, is for one thread at a time. */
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

/* The library's version, such as "0.2.0". A later library has all that an earlier one had. */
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

/* A whole number of less than 2^53 either way, or a text. A text that does not fit is cut short when it is read, so use
 * trowel_named_trait for a long one. */
typedef struct trowel_trait {
    int64_t number;
    uint8_t is_text;
    char text[TROWEL_TEXT_SIZE];
} trowel_trait;

/* A trait with its name, and a text of any length up to 4,096 bytes. */
typedef struct trowel_named_trait {
    const char* name;
    int64_t number;
    const char* text; /* NULL for a number. */
} trowel_named_trait;

/* One entry of a price, a refund or a balance. */
typedef struct trowel_amount {
    const char* trait;
    int64_t value;
} trowel_amount;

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

/* A property by name, as the operation "set_properties" has them, with names such as "light.range" for the fields of a
 * light or a sign. In a vector, a NaN stands for an axis on which the objects differ, or which is to be left alone. */
typedef trowel_attachment_field trowel_property;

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

/* The slots of a cell. A free piece has none. */
enum { TROWEL_INSIDE, TROWEL_FLOOR, TROWEL_WALL, TROWEL_FREE };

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

/* All the traits of a holder, in the order of their names. With a `team` that is not NULL, those of that team. */
TROWEL_API trowel_status trowel_world_traits(const trowel_world* world, trowel_holder holder, const char* team,
                                             const trowel_named_trait** traits, size_t* count);
/* The properties that the objects share, their lights and signs among them. */
TROWEL_API trowel_status trowel_world_properties(const trowel_world* world, const trowel_id* ids, size_t id_count,
                                                 const trowel_property** properties, size_t* count);

/* One of a world's players. */
typedef struct trowel_player_info {
    trowel_player id;
    const char* name;
    int32_t role;
    const char* team; /* The name of the player's team, or NULL. */
    uint8_t is_online;
    uint8_t is_removed;
    const trowel_vec3* feet; /* Where the player's character is, or NULL. */
} trowel_player_info;

/* Every player who has ever joined. */
TROWEL_API trowel_status trowel_world_players(const trowel_world* world, const trowel_player_info** players,
                                              size_t* count);
/* The game's clock in seconds, and the time of day from 0 to 24. */
TROWEL_API trowel_status trowel_world_time(const trowel_world* world, double* seconds, double* hour);

/* ---- The game and its palette, as docs/making-a-game.md describes them ---- */

/* A named tint of a piece. */
typedef struct trowel_variant {
    const char* name;
    uint32_t tint;
} trowel_variant;

/* A glTF model. It is scaled and turned, stood with its lowest point on the piece's origin, and then offset. */
typedef struct trowel_model {
    const char* path; /* The model's file, relative to the game's folder. */
    int32_t turns;
    trowel_vec3 scale;
    trowel_vec3 offset;
    const char* swinging_node; /* The node that swings when the piece opens. If empty, the whole model swings. */
} trowel_model;

/* A part of a piece's look, in the piece's frame. */
typedef struct trowel_look_part {
    trowel_part part;
    uint8_t is_tinted; /* Whether a variant's tint replaces the part's colour. */
    uint8_t is_fixed;  /* Whether the part stays still as its piece swings. */
} trowel_look_part;

/* The upright line about which a door opens. */
typedef struct trowel_hinge {
    trowel_vec3 point;
    uint32_t fixed_colliders; /* This many of the collider's first solids stay where they are. */
} trowel_hinge;

/* A point of a piece at which a free piece can join it. */
typedef struct trowel_socket {
    const char* kind;
    trowel_vec3 position;
    trowel_vec3 facing;
    const char* const* accepts; /* If there are any, the kinds that the socket joins, in place of its own. */
    size_t accept_count;
} trowel_socket;

/* How well a kind of piece stands. */
typedef struct trowel_support_material {
    int32_t strength, loss_up, loss_across;
} trowel_support_material;

/* A light where it is: in the world, or for a kind of piece in the piece's frame. */
typedef struct trowel_light {
    trowel_vec3 position;
    trowel_vec3 direction; /* The way that a spot light shines, of unit length. */
    uint32_t color;
    double range;
    double brightness;
    double angle;        /* The width of a spot light's cone in degrees. A point light has 0. */
    uint8_t is_selected; /* Whether it moves with a drag of the selection. */
} trowel_light;

/* Text on a rectangle: in the world, or for a kind of piece in the piece's frame. */
typedef struct trowel_sign {
    const char* text;
    uint32_t color;
    trowel_vec3 center;
    trowel_vec3 to_right; /* From the centre to the middle of the right edge, as a reader sees it. */
    trowel_vec3 to_top;   /* From the centre to the middle of the top edge. */
    uint8_t is_selected;  /* Whether it moves with a drag of the selection. */
} trowel_sign;

/* All that a game says of one item of its palette. The piece's frame has its origin at the bottom centre. */
typedef struct trowel_piece_kind {
    const char* name;
    const char* label; /* The name that players see. */
    const char* description;
    const char* category; /* The section of the palette that lists the piece; empty for none. */
    const char* view;     /* If not empty, each piece is batched alone, for the game to animate. */
    int32_t slot;
    trowel_cell footprint; /* The piece's size in cells, before turning. */
    uint8_t is_for_sale;   /* If not, only the game places the piece, and a palette leaves it out. */
    uint8_t is_grounded;
    uint8_t blocks_paths;
    double claim_radius; /* The radius of the land that the piece claims; 0 for none. */
    const trowel_amount* price;
    size_t price_count;
    const trowel_variant* variants;
    size_t variant_count;
    const trowel_named_trait* traits; /* The traits that each piece starts with. */
    size_t trait_count;
    const char* const* verbs;
    size_t verb_count;
    const char* const* tags;
    size_t tag_count;

    const trowel_model* model; /* Without a model, the piece is drawn as its parts, or else as its collider. */
    const trowel_look_part* parts;
    size_t part_count;
    const trowel_solid* collider; /* What the piece collides as, while it is shut. */
    size_t collider_count;
    const trowel_hinge* hinge; /* NULL unless the piece swings. */
    const trowel_light* light; /* NULL unless the piece gives light. */
    const trowel_sign* sign;   /* NULL unless players can write on the piece. */

    const trowel_socket* sockets;
    size_t socket_count;
    const char* const* needs; /* If there are any, what holds a free piece must have one of these tags. */
    size_t need_count;
    uint8_t rests_on_floors, rests_on_walls, rests_on_ceilings;
    double overlap;   /* How deeply the piece may overlap another, where one of the two is free. */
    double snap;      /* The step in which a free piece's ghost moves along a face; 0 for none. */
    double turn_step; /* The degrees by which each press of Rotate turns a free piece's ghost. */

    const trowel_support_material* support; /* NULL if the piece needs no support and gives none. */
    int64_t max_health;                     /* 0 if the piece has no health. */
    double decay_hours;                     /* 0 if the piece does not decay. */
    const char* const* upgrades_to;
    size_t upgrade_count;
} trowel_piece_kind;

/* The palette's item at an index, each of which has a loan of its own. Past the last, the answer is TROWEL_NOTHING. */
TROWEL_API trowel_status trowel_world_piece_kind(const trowel_world* world, size_t index,
                                                 const trowel_piece_kind** kind);

/* A side that a game declares. */
typedef struct trowel_team {
    const char* name;
    uint32_t color;
} trowel_team;

/* Something that a player can do besides building. */
typedef struct trowel_verb_info {
    const char* name;
    const char* label;
    uint8_t is_for_anyone; /* Otherwise it is for those who may build where its piece stands. */
    uint8_t needs_piece;
} trowel_verb_info;

/* Ground heights at the corners of a grid of squares, which is centred on the world's origin. Each square is two
 * triangles, parted from its low corner to its high one. */
typedef struct trowel_heights {
    double spacing;
    uint32_t columns;     /* How many heights lie along x. */
    const double* values; /* Row by row. NaN is a hole: the four squares round it have no ground. */
    size_t value_count;
} trowel_heights;

/* A character is an upright cylinder, standing at its feet. */
typedef struct trowel_character_settings {
    double height, radius, speed, jump_height, step_height;
    double max_slope; /* In degrees. */
} trowel_character_settings;

/* What a front end needs of a game besides its palette. */
typedef struct trowel_game {
    const char* name;
    const char* welcome; /* Tells a new player what the game is about. */
    size_t palette_size;
    double cell_size, level_height;
    trowel_vec3 grid_origin; /* The low corner of cell zero. */
    double ground_height;
    const trowel_heights* heights; /* NULL for flat ground. */
    uint32_t ground_color;
    const double* sea_level; /* NULL for no sea. */
    const trowel_part* scenery;
    size_t scenery_count;
    trowel_character_settings character;
    trowel_vec3 spawn;
    double gravity;
    double reach; /* Infinite if the game has none. */
    uint8_t allows_parts, allows_demolishing, allows_undo;
    const trowel_team* teams;
    size_t team_count;
    const trowel_verb_info* verbs;
    size_t verb_count;
} trowel_game;

/* The world's game. A replica has a default one until it has been welcomed. */
TROWEL_API trowel_status trowel_world_game(const trowel_world* world, const trowel_game** game);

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

/* How far a camera can go along a ray, up to `wanted`, and keep `margin` clear of everything. */
TROWEL_API trowel_status trowel_camera_distance(const trowel_world* world, trowel_ray ray, double wanted, double margin,
                                                double* distance);

/* An engine's own queries, so that builders aim at its meshes and terrain, and are stopped by them. They must not
 * report Trowel's own objects, nor call this library. Each answers whether it found something. Directions are of unit
 * length, and a distance may be infinite. Give `cast_ray` for aiming, and both of the others or neither. */
typedef struct trowel_obstacles {
    void* user;
    /* Fills in the distance to the first surface, and its normal. */
    uint8_t (*cast_ray)(void* user, const trowel_ray* ray, double max_distance, trowel_hit* hit);
    uint8_t (*overlaps)(void* user, const trowel_solid* solid);
    /* Fills in how far the solid goes before it touches something, and the normal of that surface. It is asked only of
     * a solid that overlaps nothing. */
    uint8_t (*sweep)(void* user, const trowel_solid* solid, const trowel_vec3* direction, double max_distance,
                     trowel_hit* hit);
    /* Solids are shrunk by this on every side, so that what only touches does not count. With 0, it is 0.001. An engine
     * that works in floats needs more, far from the origin. */
    double skin;
} trowel_obstacles;

/* ---- Walking, for a game that moves characters itself ---- */

enum { TROWEL_IN_AIR, TROWEL_ON_GROUND, TROWEL_ON_TRUSS };
enum { TROWEL_TICKS_PER_SECOND = 60 };

/* All of a character's state that carries over from one tick to the next. */
typedef struct trowel_character {
    trowel_vec3 feet;
    double rise; /* The character's upward speed. */
    int32_t footing;
} trowel_character;

/* Stands a character at the first free height from these feet up, or lower if there is a surface within a step. */
TROWEL_API trowel_status trowel_character_stand(const trowel_world* world, trowel_vec3 feet,
                                                trowel_character* character);
/* Advances a character one tick along the horizontal part of `way`, whose length is the share of full speed. */
TROWEL_API trowel_status trowel_character_step(const trowel_world* world, trowel_vec3 way, uint8_t jumps,
                                               trowel_character* character);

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
/* Sets a trait of a holder or, with a `team` that is not NULL, of that team. Only the game may ask for this. */
TROWEL_API trowel_status trowel_set_named_trait(trowel_asker asker, trowel_holder holder, const char* team,
                                                const trowel_named_trait* trait);
/* Puts a player in a team, or with NULL in none. Only the game may ask for this. */
TROWEL_API trowel_status trowel_set_team(trowel_asker asker, trowel_player player, const char* team);
/* Sets properties of parts, and the variant and the sign of pieces. */
TROWEL_API trowel_status trowel_set_properties(trowel_asker asker, const trowel_id* ids, size_t count,
                                               const trowel_property* properties, size_t property_count);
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
/* Runs one line of JSON as `trowel run` takes it, for operations such as groups, pasting, roles and history. The reply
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
/* No hook sees these actions, but an event may have them. */
enum { TROWEL_GRANT = 6, TROWEL_REST = 8, TROWEL_FALL, TROWEL_RESTORE };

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

enum { TROWEL_EVENT_PLACED, TROWEL_EVENT_MOVED, TROWEL_EVENT_REMOVED };

/* One edit of one object, which has been saved. */
typedef struct trowel_event {
    int32_t event_kind;
    int32_t action;
    trowel_player player; /* Who is credited with the edit; 0 if the game did it for nobody. */
    trowel_id id;
    const trowel_object* before; /* NULL for a new object. */
    const trowel_object* after;  /* NULL for one that is gone. */
    uint64_t entry;              /* The edit's entry in the history; 0 if it has none. */
} trowel_event;

/* Callbacks for what happens in a room. What they are given is valid only during the call. Any may be NULL. */
typedef struct trowel_room_listener {
    void* user;
    void (*event)(void* user, const trowel_event* event);
    /* The game has told a player something, or with 0 all of them. */
    void (*message)(void* user, trowel_player player, const char* text);
    /* A line for whoever runs the room, as when the palette has lost pieces. The first few wait for a listener. */
    void (*warning)(void* user, const char* text);
} trowel_room_listener;

/* ---- The room ---- */

/* The flags of trowel_room_create. */
enum {
    /* The world is persistent, so roles count, even without a file. A room with neither is a match, where everybody is
     * a member. */
    TROWEL_HELD = 1,
    /* The room walks its players' characters by their replicas' input. Otherwise the game sets where they are. */
    TROWEL_WALKS_CHARACTERS = 2,
    /* A room without a file keeps a history too, in memory. */
    TROWEL_KEEPS_HISTORY = 4
};
/* Makes a room. `game` is the text of a game.toml, or NULL for flat ground and no pieces. `path` names a world's file,
 * which is made if it is missing; with NULL nothing is saved. `flags` is 0, or a sum of the flags above. */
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
/* Sets the callbacks that are told of events, messages and warnings. */
TROWEL_API trowel_status trowel_room_listen(trowel_room* room, trowel_room_listener listener);
/* Replaces the game with a changed one, as its author works on it. Replicas stay connected, and are sent it. The Lua
 * script that the room has stays. A game with mistakes is TROWEL_BAD_FILE, and the old one stays. */
TROWEL_API trowel_status trowel_room_set_game(trowel_room* room, const char* game);
/* Sets the engine's own queries, or with NULL removes them. Call it again when what they find has changed, so that
 * support is worked out anew. Set them in each replica too. */
TROWEL_API trowel_status trowel_room_set_obstacles(trowel_room* room, const trowel_obstacles* obstacles);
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
/* Moves the game's clock on by up to 216,000 ticks, whatever the time, and runs the timers that are due. */
TROWEL_API trowel_status trowel_room_step(trowel_room* room, size_t ticks);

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
/* Destroys a replica, unless it is a client's. Do not call it from within one of the replica's own callbacks. */
TROWEL_API void trowel_replica_destroy(trowel_replica* replica);
/* The replica's world, for queries. It lasts as long as the replica. */
TROWEL_API const trowel_world* trowel_replica_world(const trowel_replica* replica);
/* Sets what is given each line that the game tells the replica's player. */
TROWEL_API trowel_status trowel_replica_set_listener(trowel_replica* replica, trowel_text_callback listener,
                                                     void* user);
/* Sets what is given the errors of the checks in the game's script. With NULL they go to standard error. */
TROWEL_API trowel_status trowel_replica_set_log(trowel_replica* replica, trowel_text_callback log, void* user);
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

/* Sets the engine's own queries, or with NULL removes them. They should find what the room's do. */
TROWEL_API trowel_status trowel_replica_set_obstacles(trowel_replica* replica, const trowel_obstacles* obstacles);

/* Asks the room for a character with its feet at this point, or with NULL for none. A game with a reach allows neither.
 */
TROWEL_API trowel_status trowel_replica_appear(trowel_replica* replica, const trowel_vec3* feet);
/* Asks the room for a character at the game's spawn. */
TROWEL_API trowel_status trowel_replica_respawn(trowel_replica* replica);
/* Call it each frame, with the frame's time. It predicts the character's walk along the horizontal part of `way`, whose
 * length is the share of full speed, and in a client it also runs the animations. The input is sent only with the next
 * attend or edit. `is_moving` says whether another frame is due. */
TROWEL_API trowel_status trowel_replica_advance(trowel_replica* replica, double seconds, trowel_vec3 way, uint8_t jumps,
                                                uint8_t* is_moving);
/* Where to draw the character's feet. Without a character, the answer is TROWEL_NOTHING. */
TROWEL_API trowel_status trowel_replica_feet(const trowel_replica* replica, trowel_vec3* feet);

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
/* A place where something is built, or the origin if nothing is. */
TROWEL_API trowel_status trowel_replica_home(const trowel_replica* replica, trowel_vec3* home);

/* ---- The client: a replica, with the editor that works on it and all that there is to draw ----
 *
 * Each frame, forward the view and the input, call trowel_replica_advance, and then take what has changed. A function
 * that edits answers with the client's own refusal, or with TROWEL_OK once the edit shows and is on its way. */

typedef struct trowel_client trowel_client;

/* The flags of trowel_client_create. */
enum {
    /* An edit that would leave objects outside their claim is TROWEL_NOT_ALLOWED, and waits for TROWEL_DO_CONFIRM. */
    TROWEL_CONFIRMS_CLAIM_LOSS = 1,
    /* A finger moves the camera unless it comes down on the selection or a handle. A tap selects, paints or aims, and
     * the control "place" puts down what is aimed. Otherwise a finger acts as the left button for the part tools. */
    TROWEL_TAPS_TO_AIM = 2
};

/* Makes a client. `flags` is 0, or a sum of the flags above. */
TROWEL_API trowel_status trowel_client_create(trowel_host host, uint32_t flags, trowel_client** client);
/* Destroys a client and its replica. Do not call it from within one of their callbacks. */
TROWEL_API void trowel_client_destroy(trowel_client* client);
/* The client's replica, for its connection, world, hooks, character and commands. It lasts as long as the client. */
TROWEL_API trowel_replica* trowel_client_replica(trowel_client* client);
/* In place of trowel_replica_attend: also keeps the selection, and shows others what the player has in hand. */
TROWEL_API trowel_status trowel_client_attend(trowel_client* client, trowel_vec3 focus);

/* ---- The client's input ----
 *
 * A key is named by its place, as a browser's KeyboardEvent.code is ("KeyR", "Space"), or is "MouseLeft",
 * "MouseMiddle", "MouseRight" or "Touch". A control is what a key does, such as "rotate". */

/* A point on the screen, measured right and down from the viewport's top left corner. */
typedef struct trowel_pixel {
    double x, y;
} trowel_pixel;

/* Sets the camera. `world_to_clip` is 16 numbers: projection times view, column by column, with depth from -1 to 1. */
TROWEL_API trowel_status trowel_client_set_view(trowel_client* client, const double* world_to_clip, double width,
                                                double height);
/* Moves the pointer. While the cursor is captured, give where it would have gone. */
TROWEL_API trowel_status trowel_client_move_pointer(trowel_client* client, trowel_pixel pixel, uint8_t is_touch);
/* While the cursor is captured, the aim is from the middle of the viewport. */
TROWEL_API trowel_status trowel_client_set_cursor_captured(trowel_client* client, uint8_t is_captured);
/* A key or a button has gone down, or repeats. With `extends`, as for shift, a click adds to the selection. */
TROWEL_API trowel_status trowel_client_press(trowel_client* client, const char* key, uint8_t extends);
/* A key or a button has come up. */
TROWEL_API trowel_status trowel_client_release(trowel_client* client, const char* key);
/* Triggers a control, as a button on the screen does. The front end's own controls, such as "jump", do nothing. */
TROWEL_API trowel_status trowel_client_work(trowel_client* client, const char* control);
/* Whether a finger that comes down at this pixel works the tool. Otherwise dragging it moves the camera. */
TROWEL_API trowel_status trowel_client_captures_touch(const trowel_client* client, trowel_pixel pixel,
                                                      uint8_t* captures);
/* What shows at a pixel, below any height cut. */
TROWEL_API trowel_status trowel_client_pick(const trowel_client* client, trowel_pixel pixel, trowel_hit* hit);

/* The keys that work a control. */
typedef struct trowel_binding {
    const char* control;
    const char* const* keys;
    size_t key_count;
} trowel_binding;

/* Every control with its keys. Each connection starts from the game's. */
TROWEL_API trowel_status trowel_client_bindings(const trowel_client* client, const trowel_binding** bindings,
                                                size_t* count);
/* Applies all the bindings, or none if a key is unknown or would work two controls. */
TROWEL_API trowel_status trowel_client_bind(trowel_client* client, const trowel_binding* bindings, size_t count);

/* What trowel_client_perform can do. No control does these, so give them the keys that your players expect. */
enum {
    TROWEL_DO_BACK_OUT,     /* For Escape: out of a gesture, else a held piece, else the tool, else the selection. */
    TROWEL_DO_DELETE,       /* Lets go of what a tool has in hand, or else demolishes the selection. */
    TROWEL_DO_REMOVE_AIMED, /* Removes the one object that is aimed at, whatever the tool. */
    TROWEL_DO_UNDO,
    TROWEL_DO_REDO,
    TROWEL_DO_SELECT_ALL,
    TROWEL_DO_COPY,
    TROWEL_DO_CUT,
    TROWEL_DO_PASTE, /* Takes what was copied in hand. */
    TROWEL_DO_DUPLICATE,
    TROWEL_DO_UNGROUP,
    TROWEL_DO_ADD_SIGN,        /* Gives the selected parts an empty sign. */
    TROWEL_DO_CONFIRM,         /* Makes the edit that waits because of a claim. */
    TROWEL_DO_DECLINE,         /* Drops that edit. */
    TROWEL_DO_JUDGE_PREVIEW,   /* For when the pointer rests, and the state is not `is_judged`. */
    TROWEL_DO_DROP_SUGGESTION, /* Ends the preview of an edit that was only suggested. */
    TROWEL_DO_DOUBLE_CLICK,    /* The button that is down is a second click, which must not buy a second thing. */
    TROWEL_DO_LOSE_POINTER,    /* The pointer has left the viewport. */
    TROWEL_DO_ABANDON,         /* Forgets any press, as when a second finger comes down or the window loses focus. */
    TROWEL_DO_REDRAW           /* Has all that is drawn taken again, for a renderer that is new. */
};

/* Does one of the things above. */
TROWEL_API trowel_status trowel_client_perform(trowel_client* client, int32_t editor_action);

/* ---- The client's tools and selection, as docs/building.md and docs/editing.md describe them ---- */

enum {
    TROWEL_TOOL_SELECT,
    TROWEL_TOOL_TRANSLATE,
    TROWEL_TOOL_TURN,
    TROWEL_TOOL_RESIZE,
    TROWEL_TOOL_BUILD, /* Places parts. */
    TROWEL_TOOL_PAINT,
    TROWEL_TOOL_PIPETTE,
    TROWEL_TOOL_PASTE, /* Only a paste or a blueprint takes this up. */
    TROWEL_TOOL_PLACE, /* Places pieces. */
    TROWEL_TOOL_MOVE,
    TROWEL_TOOL_REMOVE,
    TROWEL_TOOL_REPAIR,
    TROWEL_TOOL_UPGRADE,
    TROWEL_TOOL_EXTEND,
    TROWEL_TOOL_MEASURE,
    TROWEL_TOOL_PIVOT
};

/* Switches tool. One that the game has no use for is ignored. */
TROWEL_API trowel_status trowel_client_set_tool(trowel_client* client, int32_t tool);
/* Takes a piece of the palette in hand. `variant` is NULL or empty for none. */
TROWEL_API trowel_status trowel_client_hold_new(trowel_client* client, const char* name, const char* variant);
/* Takes a stored piece in hand. Once it is down, the next like it follows. */
TROWEL_API trowel_status trowel_client_hold_stored(trowel_client* client, trowel_id id);
/* Sets the variant of the piece in hand. */
TROWEL_API trowel_status trowel_client_set_variant(trowel_client* client, const char* variant);
/* Takes a blueprint in hand, as soon as its objects have been fetched. */
TROWEL_API trowel_status trowel_client_hold_blueprint(trowel_client* client, const char* name);
/* Sets the height above which the pointer passes through what is built, or with NULL ends the cut. */
TROWEL_API trowel_status trowel_client_set_cut(trowel_client* client, const double* height);
/* The properties of the part that is built, and settings such as "build_increment" and "local_axes". */
TROWEL_API trowel_status trowel_client_settings(const trowel_client* client, const trowel_property** settings,
                                                size_t* count);
/* Changes the settings that are given. */
TROWEL_API trowel_status trowel_client_change_settings(trowel_client* client, const trowel_property* settings,
                                                       size_t count);

/* How the tools for pieces behave. */
typedef struct trowel_piece_options {
    uint32_t allowed_color, refused_color; /* The ghost's colours. */
    double aim_distance;
    uint8_t remove_stores;  /* Whether removing a piece stores it, or else demolishes it. */
    uint8_t includes_parts; /* Whether the tools that move and remove pieces also take parts. */
    uint8_t prefers_stored; /* Whether choosing a piece takes one out of storage, if there is one. */
    uint8_t snaps;          /* Whether free pieces join sockets, and move in steps. */
} trowel_piece_options;

/* Reads the options, to change some of them. */
TROWEL_API trowel_status trowel_client_piece_options(const trowel_client* client, trowel_piece_options* options);
/* Replaces the options. */
TROWEL_API trowel_status trowel_client_set_piece_options(trowel_client* client, const trowel_piece_options* options);

enum { TROWEL_AXIS_X, TROWEL_AXIS_Y, TROWEL_AXIS_Z };
enum { TROWEL_SIDE_LOW, TROWEL_SIDE_MIDDLE, TROWEL_SIDE_HIGH };

/* How the selection is to be lined up. */
typedef struct trowel_alignment {
    int32_t axis;
    int32_t side;
    uint8_t distributes;  /* Whether the objects are spaced evenly, and not brought level. */
    uint8_t keeps_active; /* Whether they are brought level with the one that was clicked last. */
} trowel_alignment;

/* Selects exactly these objects. */
TROWEL_API trowel_status trowel_client_select(trowel_client* client, const trowel_id* ids, size_t count);
/* Sets the selection's properties. Here and below, `suggests` only shows as a ghost what the edit would do. */
TROWEL_API trowel_status trowel_client_set_properties(trowel_client* client, const trowel_property* properties,
                                                      size_t count, uint8_t suggests);
/* Adds a row of copies of the selection, with a gap between each and the next. */
TROWEL_API trowel_status trowel_client_repeat(trowel_client* client, trowel_vec3 direction, int32_t count, double gap,
                                              uint8_t suggests);
/* Lines up the selection. */
TROWEL_API trowel_status trowel_client_align(trowel_client* client, trowel_alignment alignment, uint8_t suggests);
/* Moves, turns or resizes the selection, as the tool's handle on that axis would. */
TROWEL_API trowel_status trowel_client_adjust(trowel_client* client, int32_t axis, double amount);
/* Moves the selection as one, so that its middle has this coordinate. */
TROWEL_API trowel_status trowel_client_center_on(trowel_client* client, int32_t axis, double coordinate);
/* Scales the selection as one, until its bounds are this long. */
TROWEL_API trowel_status trowel_client_scale_to(trowel_client* client, int32_t axis, double length);
/* Mirrors the paste in hand, or else the selection. */
TROWEL_API trowel_status trowel_client_mirror(trowel_client* client, int32_t axis);
/* Makes a group of the selection. With `nests`, the groups in it are kept within the new one. */
TROWEL_API trowel_status trowel_client_group(trowel_client* client, const char* name, uint8_t nests);
/* Saves the selection as a blueprint. */
TROWEL_API trowel_status trowel_client_save_blueprint(trowel_client* client, const char* name);
/* Sets the point that the selection turns, scales and mirrors about, or with NULL goes back to its middle. */
TROWEL_API trowel_status trowel_client_set_pivot(trowel_client* client, const trowel_vec3* point);
/* Writes on the piece that the state's `writing` is about, or with NULL leaves it as it was. */
TROWEL_API trowel_status trowel_client_finish_writing(trowel_client* client, const char* text);

/* ---- What a HUD shows ---- */

/* A number, and the most that it can be. */
typedef struct trowel_bounded_value {
    int64_t value, maximum;
} trowel_bounded_value;

/* What an edit would do to claims. */
typedef struct trowel_claim_loss {
    uint8_t ends_claim;
    uint32_t stranded; /* How many objects that are in a claim would be left outside it. */
} trowel_claim_loss;

/* What a click would put down, pick up or remove, or what is being dragged. */
typedef struct trowel_ghost {
    trowel_status status; /* Why the click or the drag would be refused; TROWEL_OK if it is allowed. */
    const char* detail;
    trowel_bounds bounds;
    trowel_vec3 offset;         /* How far the ghost's drawing is to be moved. */
    uint8_t replaces_selection; /* Whether the selection is hidden meanwhile, as during a resize. */
    uint32_t objects;           /* How many objects a click would place. */
    const trowel_amount* price;
    size_t price_count;
    const trowel_amount* refund;
    size_t refund_count;
    const trowel_area* claim; /* The land that the ghost would claim, or NULL. */
    trowel_claim_loss claim_loss;
    const trowel_bounded_value* support; /* What the weakest of the ghost's pieces would have, or NULL. */
    const trowel_bounded_value* health;  /* That of the piece that is aimed at, or NULL. */
    uint32_t collapsing;                 /* How many other pieces would collapse. */
} trowel_ghost;

/* A turn about a pivot, and then a shift. */
typedef struct trowel_motion {
    trowel_quat rotation;
    trowel_vec3 pivot;
    trowel_vec3 offset;
} trowel_motion;

/* Something on the screen to pull, which is drawn over everything. */
typedef struct trowel_handle {
    int32_t axis;
    int32_t sign;             /* Which end of the axis: 1 or -1. */
    const trowel_pixel* path; /* A move arrow's tail and tip, a turn ring's near side, or a resize knob's one point. */
    size_t path_count;
    uint8_t is_far;    /* Whether the handle is on a side that faces away. */
    uint8_t is_active; /* Whether the handle is under the pointer, or being pulled. */
} trowel_handle;

/* A rectangle on the screen. */
typedef struct trowel_rectangle {
    trowel_pixel low, high;
} trowel_rectangle;

/* What changes from frame to frame. A pointer is NULL while there is no such thing. */
typedef struct trowel_client_state {
    int32_t tool;
    const char* piece; /* The name of the piece in hand; empty for none. */
    const char* variant;
    const char* upgrade; /* The kind that TROWEL_TOOL_UPGRADE would make of its target; empty for none. */
    trowel_id held;      /* The piece in hand, if it already exists, standing or stored. */
    trowel_id hovered;   /* The object under the pointer. */
    trowel_id target;    /* The piece that would be picked up, removed, repaired or upgraded. */
    uint32_t selected_objects, copied_objects;
    uint32_t underground_objects; /* How many of the ghost's, or else of the selected ones, are under the ground. */
    uint8_t is_carrying;          /* Whether TROWEL_TOOL_MOVE holds something. */
    uint8_t is_judged;            /* 0 while the ghost is too large to judge at every step. */
    const trowel_ghost* ghost;
    const trowel_motion* motion; /* During a drag, the motion by which the selected batches are to be drawn. */
    const trowel_handle* handles;
    size_t handle_count;
    const double* pulled;              /* By how much a handle is being pulled: a length, or degrees. */
    const trowel_rectangle* rectangle; /* The selection rectangle that is being drawn. */
    const trowel_vec3* pivot;
    const double* cut;                    /* The height above which what is built is to be hidden. */
    const trowel_claim_loss* unconfirmed; /* What the edit that waits for TROWEL_DO_CONFIRM would lose. */
    const char* writing;                  /* The text of the piece that the player is to write on. */

    const trowel_vec3* picked_point; /* The point that a click of the tools that pick points would take. */
    const trowel_vec3* measured_from;
    const trowel_vec3* measured_to;
    const trowel_vec3* picked_face; /* The corners of the face that is being extended. */
    size_t picked_face_count;
    const trowel_vec3* pointed_face; /* The corners of the face that a click would take. */
    size_t pointed_face_count;
} trowel_client_state;

/* The editor's state. trowel_replica_get_state has that of the connection. */
TROWEL_API trowel_status trowel_client_get_state(const trowel_client* client, const trowel_client_state** state);

/* What changes seldom, and so is worth reading only when it has. */
enum {
    TROWEL_TOPIC_GAME,       /* trowel_world_game and trowel_world_piece_kind. */
    TROWEL_TOPIC_AREAS,      /* trowel_client_areas. */
    TROWEL_TOPIC_INVENTORY,  /* trowel_client_inventory and trowel_world_players. */
    TROWEL_TOPIC_BLUEPRINTS, /* trowel_client_blueprints. */
    TROWEL_TOPIC_SELECTION,  /* trowel_client_selection. */
    TROWEL_TOPIC_SETTINGS,   /* trowel_client_settings. */
    TROWEL_TOPIC_ANIMATION   /* trowel_client_figures, and the layers of moving objects. */
};

/* TROWEL_OK if a topic has changed since this was last called for it, and otherwise TROWEL_NOTHING. */
TROWEL_API trowel_status trowel_client_take_change(trowel_client* client, int32_t topic);

/* What is selected. */
typedef struct trowel_selection {
    const trowel_id* ids;
    size_t id_count;
    uint32_t parts, pieces, groups;
    uint32_t group;              /* The group that the selection is all of; 0 for none. */
    const char* group_name;      /* That group's name, which may be empty. */
    const trowel_bounds* bounds; /* NULL if nothing is selected. */
    const trowel_property* properties;
    size_t property_count;
    const trowel_amount* refund; /* What demolishing the selection would pay back. */
    size_t refund_count;
    uint32_t collapsing; /* How many other pieces that would bring down. */
} trowel_selection;

/* Sums up the selection, which takes time for each object in it. */
TROWEL_API trowel_status trowel_client_selection(const trowel_client* client, const trowel_selection** selection);

/* The stored pieces of one name and variant. */
typedef struct trowel_stored_pieces {
    const char* name;
    const char* variant;
    const trowel_id* ids;
    size_t id_count;
} trowel_stored_pieces;

/* What the player has, and may do at all. Each edit is still judged by itself. */
typedef struct trowel_inventory {
    const trowel_amount* balances;
    size_t balance_count;
    const trowel_stored_pieces* stored;
    size_t stored_count;
    uint8_t may_build;  /* Build beyond adding to add-only areas. */
    uint8_t may_share;  /* Keep blueprints, and trust others with their parts. */
    uint8_t may_manage; /* Invite players, and change their roles. */
} trowel_inventory;

/* The inventory of the client's player. */
TROWEL_API trowel_status trowel_client_inventory(const trowel_client* client, const trowel_inventory** inventory);

/* What an area is to the player. */
enum { TROWEL_STANDING_CLOSED, TROWEL_STANDING_ADD_ONLY, TROWEL_STANDING_ADMITTED, TROWEL_STANDING_EXCLUDED };

/* An area, as one player is shown it. */
typedef struct trowel_area_info {
    trowel_id id;
    trowel_area area;
    const char* team; /* The team whose players all count as guests, or NULL. */
    int32_t standing;
} trowel_area_info;

/* The areas that the client holds. */
TROWEL_API trowel_status trowel_client_areas(const trowel_client* client, const trowel_area_info** areas,
                                             size_t* count);

/* What a list shows of a blueprint. */
typedef struct trowel_blueprint {
    const char* name;
    trowel_player author;
    uint32_t objects;
    trowel_vec3 size;
    const trowel_amount* price;
    size_t price_count;
} trowel_blueprint;

/* The world's blueprints, in the order of their names. */
TROWEL_API trowel_status trowel_client_blueprints(const trowel_client* client, const trowel_blueprint** blueprints,
                                                  size_t* count);

/* One thing that can be done with a piece. */
typedef struct trowel_choice {
    const char* label;
    const char* verb;    /* Empty for opening or shutting a door. */
    const char* control; /* The control that does it. */
    uint8_t is_allowed;
} trowel_choice;

/* What is shown beside an object. */
typedef struct trowel_prompt {
    trowel_id id;
    const char* label;
    const trowel_choice* choices;
    size_t choice_count;
    const trowel_named_trait* traits; /* Those that the player may see. */
    size_t trait_count;
    const trowel_bounded_value* health; /* NULL unless the piece has health. */
    trowel_vec3 middle, top;
} trowel_prompt;

/* The prompt for the piece at hand, or else for the object under the pointer. Otherwise TROWEL_NOTHING. */
TROWEL_API trowel_status trowel_client_prompt(const trowel_client* client, const trowel_prompt** prompt);

/* A refusal as a player should read it. */
typedef struct trowel_explanation {
    const char* title;
    const char* advice; /* More about the cause, or what to do next. It may be empty. */
} trowel_explanation;

/* Words a refusal and its detail for a player, in the game's own lines. */
TROWEL_API trowel_status trowel_world_explain(const trowel_world* world, trowel_status refusal, const char* detail,
                                              const trowel_explanation** explanation);

/* ---- The explorer: the client's groups and objects, as the rows of a tree ---- */

/* An object, or with 0 for that a group. */
typedef struct trowel_node {
    trowel_id object;
    uint32_t group;
} trowel_node;

/* One row of the tree. */
typedef struct trowel_row {
    trowel_node node;
    const char* name;  /* A group's or a part's own name, which may be empty. */
    const char* label; /* What to show. */
    uint32_t depth;    /* How many groups the row is in. */
    uint32_t objects;  /* How many objects a group has, among those that the client holds. */
    uint8_t is_open, is_selected, is_hidden, is_locked, is_piece, has_light, has_sign;
} trowel_row;

/* What can be switched on and off for a node. Hiding and locking are for this player alone. */
enum { TROWEL_MARK_OPEN, TROWEL_MARK_HIDDEN, TROWEL_MARK_LOCKED };

/* Lends up to `most` rows from `first` on. `total` is how many rows there are in all. */
TROWEL_API trowel_status trowel_explorer_rows(trowel_client* client, size_t first, size_t most, const trowel_row** rows,
                                              size_t* count, size_t* total);
/* Lists only what has this text in its label, within its groups. An empty text lists everything. */
TROWEL_API trowel_status trowel_explorer_search(trowel_client* client, const char* text);
/* Selects a node. With `extends` it is added to the selection, or taken out if it is in it. */
TROWEL_API trowel_status trowel_explorer_select(trowel_client* client, trowel_node node, uint8_t extends);
/* Opens, hides or locks a node, or takes that back. */
TROWEL_API trowel_status trowel_explorer_mark(trowel_client* client, trowel_node node, int32_t mark, uint8_t is_set);
/* Names a group or a part. */
TROWEL_API trowel_status trowel_explorer_rename(trowel_client* client, trowel_node node, const char* name);
/* Moves a node into a group, or with 0 to the top. A selected node takes the rest of the selection along. */
TROWEL_API trowel_status trowel_explorer_move(trowel_client* client, trowel_node node, uint32_t into);

/* ---- What a client draws ---- */

/* A corner of a triangle. */
typedef struct trowel_vertex {
    float position[3];
    float normal[3];
} trowel_vertex;

/* A shape's model, which fills the cube from -0.5 to 0.5: three vertices to a triangle, anticlockwise as seen from
 * outside. They last as long as the library. */
TROWEL_API trowel_status trowel_shape_model(int32_t shape, const trowel_vertex** vertices, size_t* count);

/* One copy of a model, laid out for an instance buffer. */
typedef struct trowel_instance {
    float transform[16]; /* The matrix from the model to its batch's origin, column by column. */
    float color[4];      /* Red, green and blue in sRGB, then opacity; each from 0 to 1. */
    float reflectance;
    float material; /* See trowel_material_name. */
} trowel_instance;

/* Copies of one model, to be drawn in one call. */
typedef struct trowel_draw_batch {
    uint32_t id;       /* Among the world's batches, this one replaces any with the same id. In a drawing it is 0. */
    const char* model; /* The name of the piece whose glTF model this is. If empty, the model is the shape's. */
    int32_t shape;
    uint8_t is_translucent;
    uint8_t is_swinging_node; /* Whether this is only the model's swinging node. Without this, it is all the rest. */
    uint8_t is_selected;      /* Whether the state's `motion` moves it. */
    uint8_t is_distant;       /* Whether a simpler model would do. */
    trowel_id object;         /* The batch's only piece, if its kind has a `view`; otherwise 0. */
    trowel_vec3 origin;       /* What the instances are measured from, so that floats are enough anywhere. */
    const trowel_instance* instances; /* There are none once the batch is gone. */
    size_t instance_count;
} trowel_draw_batch;

/* The world's batches that have changed since the last call. With an `eye` that is not NULL, the distance of a large
 * world is drawn coarsely, and the work is spread over calls: call it each frame. */
TROWEL_API trowel_status trowel_client_take_batches(trowel_client* client, const trowel_vec3* eye,
                                                    const trowel_draw_batch** batches, size_t* count);
/* The ghost's drawing, which the ghost's `offset` moves, or TROWEL_NOTHING if it has not changed since the last call.
 * `color` is 0xRRGGBB, or -1 if the objects keep their own colours. */
TROWEL_API trowel_status trowel_client_take_ghost(trowel_client* client, const trowel_draw_batch** batches,
                                                  size_t* count, int32_t* color);
/* The pieces that the edit in hand would bring down, or TROWEL_NOTHING if they have not changed since the last call. */
TROWEL_API trowel_status trowel_client_take_collapsing(trowel_client* client, const trowel_draw_batch** batches,
                                                       size_t* count);

/* The lights and the signs that matter to a camera. */
typedef struct trowel_lights_and_signs {
    const trowel_light* lights;
    size_t light_count;
    const trowel_sign* signs;
    size_t sign_count;
} trowel_lights_and_signs;

/* Those for a camera at this point, or TROWEL_NOTHING if they have not changed since the last call. */
TROWEL_API trowel_status trowel_client_take_lights_and_signs(trowel_client* client, trowel_vec3 eye,
                                                             const trowel_lights_and_signs** lights_and_signs);

/* What is drawn besides the world's batches. */
enum {
    TROWEL_LAYER_SCENERY,         /* The game's fixed scenery. */
    TROWEL_LAYER_MOVING,          /* Swinging doors, and falling parts and pieces, which the batches leave out. */
    TROWEL_LAYER_MOVING_SELECTED, /* Those of them that are selected. */
    TROWEL_LAYER_COLLIDERS,       /* The colliders and the sockets of the pieces nearest to the point. */
    TROWEL_LAYER_SUPPORT          /* The pieces nearest to the point, each in the colour of its support. */
};

/* Draws a layer. Only the last two use the point. */
TROWEL_API trowel_status trowel_client_draw(const trowel_client* client, int32_t layer, trowel_vec3 point,
                                            const trowel_draw_batch** batches, size_t* count);
/* Draws a piece of the palette unturned, for a picture of it. `variant` is NULL or empty for none. */
TROWEL_API trowel_status trowel_client_draw_piece(const trowel_client* client, const char* name, const char* variant,
                                                  const trowel_draw_batch** batches, size_t* count);

/* A character or a villager, as it is to be drawn. */
typedef struct trowel_figure {
    trowel_player player; /* Whose character this is; 0 for a villager. */
    uint32_t number;      /* Tells villagers apart. */
    trowel_vec3 feet;
    trowel_vec3 facing; /* Horizontal, and of unit length. */
    double walked;      /* The total distance walked, for the swing of the legs. */
    double speed;
} trowel_figure;

/* The characters and the villagers nearby, as of the last trowel_replica_advance. */
TROWEL_API trowel_status trowel_client_figures(const trowel_client* client, const trowel_figure** figures,
                                               size_t* count);

/* A player at another client nearby. */
typedef struct trowel_builder {
    trowel_connection connection;
    trowel_player player;
    trowel_vec3 point;    /* Where the player is working, which is where their name shows. */
    trowel_motion motion; /* The motion by which what they carry is to be drawn. */
    uint8_t is_refused;
    uint8_t has_new_drawing; /* Whether trowel_client_draw_carried would differ from before. */
} trowel_builder;

/* The builders nearby, or TROWEL_NOTHING if they have not changed since the last call. */
TROWEL_API trowel_status trowel_client_take_builders(trowel_client* client, const trowel_builder** builders,
                                                     size_t* count);
/* Draws what a builder carries, before its motion. */
TROWEL_API trowel_status trowel_client_draw_carried(const trowel_client* client, trowel_connection connection,
                                                    const trowel_draw_batch** batches, size_t* count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming, readability-enum-initial-value) */

#endif
