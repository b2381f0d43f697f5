// The release's C types, structs, enums and functions. This compiles only if today's trowel.h agrees with them.
#include <trowel.h>

#include <type_traits>

// Sizes and offsets are in bytes, where a pointer has eight.
#define TYPE(name, ...) static_assert(std::is_same_v<name, __VA_ARGS__>)
#define STRUCT(name, size) static_assert(sizeof(void*) != 8 || sizeof(name) == size)
#define FIELD(name, field, offset, ...) \
    static_assert(sizeof(void*) != 8 || offsetof(name, field) == offset); \
    TYPE(decltype(name::field), __VA_ARGS__)

TYPE(trowel_status, int32_t);
TYPE(trowel_id, uint64_t);
TYPE(trowel_player, uint32_t);
TYPE(trowel_connection, uint64_t);
TYPE(trowel_hook, trowel_status (*)(void*, const trowel_edit*));

STRUCT(trowel_vec3, 24);
FIELD(trowel_vec3, x, 0, double);
FIELD(trowel_vec3, y, 8, double);
FIELD(trowel_vec3, z, 16, double);

STRUCT(trowel_quat, 32);
FIELD(trowel_quat, x, 0, double);
FIELD(trowel_quat, y, 8, double);
FIELD(trowel_quat, z, 16, double);
FIELD(trowel_quat, w, 24, double);

STRUCT(trowel_cell, 12);
FIELD(trowel_cell, x, 0, int32_t);
FIELD(trowel_cell, y, 4, int32_t);
FIELD(trowel_cell, z, 8, int32_t);

STRUCT(trowel_ray, 48);
FIELD(trowel_ray, origin, 0, trowel_vec3);
FIELD(trowel_ray, direction, 24, trowel_vec3);

STRUCT(trowel_bounds, 48);
FIELD(trowel_bounds, low, 0, trowel_vec3);
FIELD(trowel_bounds, high, 24, trowel_vec3);

STRUCT(trowel_solid, 88);
FIELD(trowel_solid, position, 0, trowel_vec3);
FIELD(trowel_solid, size, 24, trowel_vec3);
FIELD(trowel_solid, rotation, 48, trowel_quat);
FIELD(trowel_solid, shape, 80, int32_t);

STRUCT(trowel_part, 224);
FIELD(trowel_part, solid, 0, trowel_solid);
FIELD(trowel_part, transparency, 88, double);
FIELD(trowel_part, reflectance, 96, double);
FIELD(trowel_part, color, 104, uint32_t);
FIELD(trowel_part, material, 108, int32_t);
FIELD(trowel_part, is_anchored, 112, uint8_t);
FIELD(trowel_part, is_protected, 113, uint8_t);
FIELD(trowel_part, collides, 114, uint8_t);
FIELD(trowel_part, name, 115, char[104]);

STRUCT(trowel_piece, 264);
FIELD(trowel_piece, name, 0, char[104]);
FIELD(trowel_piece, variant, 104, char[104]);
FIELD(trowel_piece, cell, 208, trowel_cell);
FIELD(trowel_piece, turns, 220, int32_t);
FIELD(trowel_piece, origin, 224, trowel_vec3);
FIELD(trowel_piece, swing, 248, int32_t);
FIELD(trowel_piece, is_stored, 252, uint8_t);
FIELD(trowel_piece, storage, 256, trowel_player);

STRUCT(trowel_object, 512);
FIELD(trowel_object, id, 0, trowel_id);
FIELD(trowel_object, placed_by, 8, trowel_player);
FIELD(trowel_object, group, 12, uint32_t);
FIELD(trowel_object, is_piece, 16, uint8_t);
FIELD(trowel_object, part, 24, trowel_part);
FIELD(trowel_object, piece, 248, trowel_piece);

STRUCT(trowel_area, 336);
FIELD(trowel_area, position, 0, trowel_vec3);
FIELD(trowel_area, radius, 24, double);
FIELD(trowel_area, size_x, 32, double);
FIELD(trowel_area, size_z, 40, double);
FIELD(trowel_area, marker, 48, trowel_id);
FIELD(trowel_area, access, 56, int32_t);
FIELD(trowel_area, has_levels, 60, uint8_t);
FIELD(trowel_area, low_level, 64, int32_t);
FIELD(trowel_area, high_level, 68, int32_t);
FIELD(trowel_area, owner, 72, trowel_player);
FIELD(trowel_area, guest_count, 76, uint32_t);
FIELD(trowel_area, guests, 80, trowel_player[64]);

STRUCT(trowel_holder, 16);
FIELD(trowel_holder, player, 0, trowel_player);
FIELD(trowel_holder, object, 8, trowel_id);

STRUCT(trowel_trait, 88);
FIELD(trowel_trait, number, 0, int64_t);
FIELD(trowel_trait, is_text, 8, uint8_t);
FIELD(trowel_trait, text, 9, char[72]);

STRUCT(trowel_hit, 64);
FIELD(trowel_hit, distance, 0, double);
FIELD(trowel_hit, point, 8, trowel_vec3);
FIELD(trowel_hit, normal, 32, trowel_vec3);
FIELD(trowel_hit, object, 56, trowel_id);

STRUCT(trowel_asker, 24);
FIELD(trowel_asker, room, 0, trowel_room*);
FIELD(trowel_asker, replica, 8, trowel_replica*);
FIELD(trowel_asker, player, 16, trowel_player);
FIELD(trowel_asker, is_game, 20, uint8_t);
FIELD(trowel_asker, is_dry, 21, uint8_t);

STRUCT(trowel_edit, 632);
FIELD(trowel_edit, world, 0, const trowel_world*);
FIELD(trowel_edit, transaction, 8, trowel_transaction*);
FIELD(trowel_edit, player, 16, trowel_player);
FIELD(trowel_edit, role, 20, int32_t);
FIELD(trowel_edit, action, 24, int32_t);
FIELD(trowel_edit, is_arriving, 28, uint8_t);
FIELD(trowel_edit, is_reversal, 29, uint8_t);
FIELD(trowel_edit, object, 32, trowel_object);
FIELD(trowel_edit, bounds, 544, trowel_bounds);
FIELD(trowel_edit, areas, 592, const trowel_id*);
FIELD(trowel_edit, area_count, 600, size_t);
FIELD(trowel_edit, reaches_outside, 608, uint8_t);
FIELD(trowel_edit, index, 616, size_t);
FIELD(trowel_edit, count, 624, size_t);

STRUCT(trowel_watcher, 40);
FIELD(trowel_watcher, user, 0, void*);
FIELD(trowel_watcher, object, 8, void (*)(void* user, const trowel_object* before, const trowel_object* after));
FIELD(trowel_watcher, area, 16, void (*)(void* user, trowel_id id, const trowel_area* before, const trowel_area* after));
FIELD(trowel_watcher, trait, 24, void (*)(void* user, trowel_holder holder, const char* name));
FIELD(trowel_watcher, player, 32, void (*)(void* user, trowel_player player));

STRUCT(trowel_link, 32);
FIELD(trowel_link, user, 0, void*);
FIELD(trowel_link, send, 8, void (*)(void* user, const uint8_t* message, size_t size));
FIELD(trowel_link, close, 16, void (*)(void* user, const char* cause));
FIELD(trowel_link, backlog, 24, size_t (*)(void* user));

STRUCT(trowel_host, 32);
FIELD(trowel_host, user, 0, void*);
FIELD(trowel_host, send, 8, void (*)(void* user, const uint8_t* message, size_t size));
FIELD(trowel_host, answered, 16, void (*)(void* user, uint32_t sequence, trowel_status status, const char* detail, trowel_id first, size_t count));
FIELD(trowel_host, welcomed, 24, void (*)(void* user));

STRUCT(trowel_replica_state, 24);
FIELD(trowel_replica_state, is_live, 0, uint8_t);
FIELD(trowel_replica_state, is_loaded, 1, uint8_t);
FIELD(trowel_replica_state, is_dismissed, 2, uint8_t);
FIELD(trowel_replica_state, player, 4, trowel_player);
FIELD(trowel_replica_state, last_sequence, 8, uint32_t);
FIELD(trowel_replica_state, unanswered, 12, uint32_t);
FIELD(trowel_replica_state, undo_steps, 16, uint32_t);
FIELD(trowel_replica_state, redo_steps, 20, uint32_t);

static_assert(TROWEL_OK == 0);
static_assert(TROWEL_INVALID == 1);
static_assert(TROWEL_OUT_OF_BOUNDS == 2);
static_assert(TROWEL_OUT_OF_RANGE == 3);
static_assert(TROWEL_NOT_ALLOWED == 4);
static_assert(TROWEL_OCCUPIED == 5);
static_assert(TROWEL_BLOCKED == 6);
static_assert(TROWEL_NOT_STORED == 7);
static_assert(TROWEL_WORLD_FULL == 8);
static_assert(TROWEL_PLAYER_FULL == 9);
static_assert(TROWEL_NO_RESOURCE == 10);
static_assert(TROWEL_NOT_SAVED == 11);
static_assert(TROWEL_TOO_FAST == 12);
static_assert(TROWEL_NOTHING == 100);
static_assert(TROWEL_BUSY == 101);
static_assert(TROWEL_BAD_FILE == 102);
static_assert(TROWEL_FAILED == 103);
static_assert(TROWEL_ALLOW == 104);

static_assert(TROWEL_BLOCK == 0);
static_assert(TROWEL_BALL == 1);
static_assert(TROWEL_CYLINDER == 2);
static_assert(TROWEL_WEDGE == 3);
static_assert(TROWEL_CORNER_WEDGE == 4);
static_assert(TROWEL_TRUSS == 5);

static_assert(TROWEL_NAME_SIZE == 104);
static_assert(TROWEL_TEXT_SIZE == 72);
static_assert(TROWEL_MAX_GUESTS == 64);

static_assert(TROWEL_PRIVATE == 0);
static_assert(TROWEL_ADD_ONLY == 1);
static_assert(TROWEL_CLOSED == 2);

static_assert(TROWEL_VISITOR == 0);
static_assert(TROWEL_MEMBER == 1);
static_assert(TROWEL_OWNER == 2);

static_assert(TROWEL_INSIDE == 0);
static_assert(TROWEL_FLOOR == 1);
static_assert(TROWEL_WALL == 2);

static_assert(TROWEL_CHECK_ACCESS == 0);
static_assert(TROWEL_CHECK_PLACE == 1);
static_assert(TROWEL_ON_PLACE == 2);
static_assert(TROWEL_ON_REMOVE == 3);

static_assert(TROWEL_PLACE == 0);
static_assert(TROWEL_RETRIEVE == 1);
static_assert(TROWEL_MOVE == 2);
static_assert(TROWEL_ALTER == 3);
static_assert(TROWEL_STORE == 4);
static_assert(TROWEL_DEMOLISH == 5);
static_assert(TROWEL_USE == 7);

static_assert(TROWEL_HELD == 1);

// CMake takes these from the frozen header. A C function cannot be declared again with other types.
extern "C" {
#include "c_functions.inc"
}
