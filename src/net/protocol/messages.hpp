#pragma once

#include "world/support_table.hpp"

#include <trowel/net/replica.hpp>

// Everything that a page and a room say to each other. A message starts with its index in its variant.
// `Hello` and `Disconnect` never change, so that any two versions can at least tell that they differ.
// A `ByteView` points into its message. It holds a value that is decoded later, or passed on as it is.
namespace trowel::wire {

inline constexpr std::uint32_t protocol_version = 13;

/// A page has no more requests than this out at once, which bounds what the room remembers of it.
inline constexpr std::size_t most_unanswered = 1000;
/// The largest command comes to under 20 MiB.
inline constexpr std::size_t longest_command = std::size_t{32} << 20U;

/// Anybody may be a visitor, so they cannot make the room hold much.
[[nodiscard]] inline std::size_t longest_message(Role role) {
    return role == Role::visitor ? std::size_t{1} << 20U : longest_command;
}

struct Hello {
    std::uint32_t version = protocol_version;
};

/// Follows `Hello` at once.
struct Enter {
    PageId page{};
    std::optional<Vec3> focus{};
    std::vector<ObjectId> kept{};
};

struct Request {
    Sequence sequence = 0;
    Sequence oldest_unanswered = 0;  ///< The page has the answers from before this, and no more use for their ids.
    ByteView command_bytes;  ///< Its command. Empty in place of one that has become too long for its player's role.
};

struct Keep {
    std::vector<ObjectId> ids;
    GroupId group = GroupId::none;  ///< All of its members are kept too.
};

/// A `Presence`, as it has changed.
struct PresenceDelta {
    Vec3 point{0};
    Motion motion{};
    bool is_refused = false;
    std::optional<ByteView> carried{};  ///< If it is another; empty for none.
};

struct FocusUpdate {
    Vec3 focus{0};
    PresenceDelta delta{};
    bool wants_sketch = false;
};

/// What the player's character has been told to do, a tick at a time.
struct Walk {
    std::vector<MoveInput> inputs;
};

inline constexpr std::size_t most_inputs = 120;

/// Asks for a character with its feet here, or without them for none. A game with a reach takes any feet for its spawn,
/// and always has the character.
struct Appear {
    std::optional<Vec3> feet;
};

/// Asks for the objects of a blueprint that has come as a summary.
struct FetchBlueprint {
    std::string name;
};

using ToRoom = std::variant<Hello, Enter, Request, Keep, FocusUpdate, Walk, Appear, FetchBlueprint>;

struct Disconnect {
    std::string reason;
};

struct Receipt {
    Sequence sequence = 0;
    Answer answer{};
};

/// What a page cannot work out from the objects that it holds.
struct ClientStats {
    UndoDepth depth{};
    ObjectCounts elsewhere{};  ///< What the page does not hold.
    bool is_loaded = false;
    std::uint64_t clock = 0;
    /// The true sizes of the groups that are too large to be sent whole.
    std::map<GroupId, std::uint32_t> split_groups{};
};

/// All but the objects and the blueprints, which follow in updates.
struct Welcome {
    Rules rules;
    PlayerId player = PlayerId::none;
    Writes world;
    Vec3 home{0};
    std::vector<Receipt> receipts{};  ///< For the requests of earlier connections, as far as they arrived.
    ClientStats stats{};
};

/// Takes a page from one saved state of the world to a later one. Its answers come in the same message as their
/// effects, so it never shows both a prediction and the real thing.
struct Update {
    Writes writes{};  ///< An object that is removed takes its traits along.
    std::vector<Receipt> receipts{};
    ClientStats stats{};
    /// New and changed blueprints that come without their objects. None is also among the writes.
    std::map<std::string, BlueprintSummary> blueprints{};
    std::vector<std::string> messages{};  ///< What the game has told the player.
    /// For pieces at the edge of what the page holds, once the writes have been made.
    std::vector<BoundaryValue> boundary_values{};
    std::vector<ObjectId>
        fallen{};  ///< Pieces of the page's that have collapsed or been destroyed, to be shown falling.
};

struct NearbyClient {
    ClientId client = ClientId::none;
    PlayerId player = PlayerId::none;
    PresenceDelta delta{};
};

/// What has changed of the page's `Roster`. An empty one shows that the connection lives.
struct PresenceUpdate {
    std::optional<std::vector<PlayerId>> present{};
    std::vector<NearbyClient> nearby{};
    std::vector<ClientId> gone{};
};

/// All that is moving near a page. Only its own character is exact; the rest is to a thousandth of a unit.
struct MotionSnapshot {
    std::optional<CharacterState> state{};
    std::uint32_t inputs_taken = 0;  ///< Of those that this connection has sent.
    std::vector<std::pair<PlayerId, Vec3>> others{};
    MotionState motion_state{};

    bool operator==(const MotionSnapshot&) const = default;
};

struct NavDebugMesh {
    std::vector<Triangle> triangles;
};

/// The room has another game. The page starts again with `Hello`, as on a new connection, and until that arrives the
/// room ignores it.
struct Restart {};

/// Other messages, in order. In a crowded room, sending a message costs more than making it.
struct Bundle {
    std::vector<ByteView> messages;
};

using ToPage = std::variant<Disconnect, Welcome, Update, PresenceUpdate, MotionSnapshot, NavDebugMesh, Restart, Bundle>;

/// What a room saves of one page.
struct PageRecord {
    std::uint32_t version = protocol_version;
    std::uint64_t visit = 0;  ///< Higher for a page that entered later.
    std::vector<Receipt> receipts{};
};

[[nodiscard]] Bytes encode(const ToRoom& message);
[[nodiscard]] Bytes encode(const ToPage& message);
[[nodiscard]] Bytes encode_command(const Command& command);
[[nodiscard]] Bytes encode_carried(const CarriedObjects& carried);
[[nodiscard]] Bytes encode_record(const PageRecord& record);

/// Each gives nothing unless the bytes are exactly one sound value.
[[nodiscard]] std::optional<ToRoom> decode_to_room(ByteView bytes);
[[nodiscard]] std::optional<ToPage> decode_to_page(ByteView bytes);
[[nodiscard]] std::optional<Command> decode_command(ByteView bytes);
[[nodiscard]] std::optional<CarriedObjects> decode_carried(ByteView bytes);
[[nodiscard]] std::optional<PageRecord> decode_record(ByteView bytes);
/// The messages in a bundle, or else the message itself.
[[nodiscard]] std::vector<ByteView> unbundle(ByteView message);

/// Whether a point may be sent as a focus, or in a presence or the bounds of what is carried. A camera may leave the
/// world a little.
[[nodiscard]] bool is_in_sight(const Vec3& point);
/// Whether it may be sent. One that is too large can be without its objects.
[[nodiscard]] bool is_sound(const CarriedObjects& carried);

}  // namespace trowel::wire
