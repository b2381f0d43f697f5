#pragma once

#include <trowel/rules/motion.hpp>
#include <trowel/rules/properties.hpp>
#include <trowel/world/world.hpp>

#include <functional>
#include <variant>
#include <vector>

namespace trowel {

inline constexpr std::size_t max_objects_per_command = 100'000;
inline constexpr std::size_t max_cells_per_command = 1'000'000;  ///< The most cells that one command's pieces may fill.
/// The most bytes of attachments on the objects of one paste, blueprint or `SetAttachment`, or of any player's command.
inline constexpr std::size_t max_attachment_bytes_per_command = std::size_t{4} << 20U;
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;  ///< The largest file that can be imported.
inline constexpr std::size_t max_blueprints = 200;  ///< The most blueprints that one author may have.
/// The most objects in all of one author's blueprints.
inline constexpr std::size_t max_objects_in_blueprints = 200'000;
inline constexpr std::size_t max_commands_per_batch = 1000;
inline constexpr std::size_t max_args_bytes = 1024;         ///< The longest `Act::args`.
inline constexpr std::size_t max_message_characters = 200;  ///< The longest text of a `Tell`.

class Consequences;

/// Places new parts, which get ids in their order. Their `placed_by` is set to whoever is credited with the command,
/// and those that share a group get a new one.
struct PlaceParts {
    std::vector<Part> parts;
};

/// New pieces of one kind, which get ids in the order of their placements.
struct PlacePieces {
    std::string name;
    std::vector<Placement> placements;
    std::string variant{};  ///< The name of the pieces' variant; empty for none.
};

/// Places parts and pieces together, as a paste does. Ids, `placed_by` and groups are given as for `PlaceParts`. A
/// grounded piece goes to the ground's level.
struct PlaceBuild {
    Build build;
    /// What `remember_sources` gave when the build was copied. A client cannot send it, so the copies that a client
    /// places get the traits that their originals have by then.
    CopiedTraits traits{};
};

/// Moves a piece that stands, or takes one out of storage. What is left out stays as it was.
struct MovePiece {
    ObjectId id = ObjectId::none;
    Cell cell{0};
    std::optional<int> turns{};
    std::optional<std::string> variant{};
    bool from_storage = false;  ///< If set, a piece that stands is `not-stored`, as when another player was quicker.
    /// A free piece takes these in place of `cell` and `turns`. One that is in storage needs a position.
    std::optional<Vec3> position{};
    std::optional<Rotation> rotation{};
};

/// Moves objects by an offset. If there are grid pieces among them, the offset must be a whole number of cells.
struct Translate {
    std::vector<ObjectId> ids;
    Vec3 offset{0};
};

/// Turns objects anticlockwise as seen from the tip of `axis`. Quarter turns about a world axis are exact. Pieces turn
/// only about the vertical, and grid pieces only by quarter turns that leave them on the grid.
struct Turn {
    std::vector<ObjectId> ids;
    Vec3 axis = up;  ///< The axis to turn about, of any length above zero.
    double degrees = 90;
    Vec3 pivot{0};
};

/// Turns and shifts objects at once, as at the end of a drag.
struct Reposition {
    std::vector<ObjectId> ids;
    Motion motion{};
};

/// Replaces each object with its mirror image, which is exact for every shape of part. A piece takes the turn at which
/// it looks most like its image, and needs an upright plane. For a grid piece that is on a cell's edge or middle.
struct Mirror {
    std::vector<ObjectId> ids;
    MirrorPlane plane{};
};

/// The side of each part that most nearly faces `direction` moves outward, or with a distance below zero inward. A ball
/// or a cylinder stays round. Pieces have one size.
struct Resize {
    std::vector<ObjectId> ids;
    Vec3 direction = up;  ///< Picks the side that moves; of any length above zero.
    double distance = 0;
};

/// Scales parts as one, in proportion, about a pivot.
struct Scale {
    std::vector<ObjectId> ids;
    double factor = 1;
    Vec3 pivot{0};
};

/// Sets properties on the parts among the objects. It sets `variant` on the pieces that have such a variant, and the
/// sign's text and colour on those whose kind has a sign.
struct SetProperties {
    std::vector<ObjectId> ids;
    Properties properties{};
};

/// Makes one new group of two or more objects. Without `nest`, they leave any groups that they were in.
struct Group {
    std::vector<ObjectId> ids;
    std::string name{};
    /// Whether the groups that lie wholly among the objects are kept, within the new one. The new group is then made
    /// inside any group that holds all of the objects, and others too.
    bool nest = false;
};

/// Ends the outermost groups that lie wholly among the objects, and keeps the groups within those. An object that is in
/// no such group leaves all of its groups. Those that the player may not edit stay as they are.
struct Ungroup {
    std::vector<ObjectId> ids;
};

/// Names a group in a command. A client does not know a new group's id until the room has answered, but it can always
/// name one of the members. rules/groups.hpp makes these.
struct GroupReference {
    ObjectId member = ObjectId::none;  ///< With none, this names no group.
    std::uint32_t levels_out = 0;      ///< 0 for the member's innermost group, 1 for that group's parent, and so on.
};

/// Gives a group a name. It is judged as an edit of every member.
struct RenameGroup {
    GroupReference group{};
    std::string name{};
};

/// Moves objects into a group, or out of all groups. The groups that lie wholly among them go along.
struct Regroup {
    std::vector<ObjectId> ids;
    /// A player must be allowed to edit the member that this names.
    GroupReference into{};
    /// A group that is left behind, together with those that it is in, even if it has no other members.
    GroupReference from{};
};

/// The side of an object that is lined up, along a direction.
enum class AlignSide : std::uint8_t { low, middle, high };

/// Moves objects along a direction until one side of each is level. A group that lies wholly among them moves as one,
/// unless it holds them all. Whatever has grid pieces moves by whole cells.
struct Align {
    std::vector<ObjectId> ids;
    Vec3 direction = up;  ///< Of any length above zero.
    AlignSide side = AlignSide::middle;
    /// An object that stays, and that the others are lined up with. With none, they go by the bounds of them all.
    ObjectId to = ObjectId::none;
};

/// Spaces one side of each object evenly along a direction, between the first and the last. Groups and grid pieces move
/// as for `Align`.
struct Distribute {
    std::vector<ObjectId> ids;
    Vec3 direction = up;  ///< Of any length above zero.
    AlignSide side = AlignSide::middle;
};

/// Which point of a face is to reach a plane that is at an angle to it. With `last`, no gap is left.
enum class ExtendUntil : std::uint8_t { first, middle, last };

/// Moves one side of a part outward or inward, as `Resize` does, until it meets a plane.
struct Extend {
    ObjectId id = ObjectId::none;
    Vec3 direction = up;  ///< Picks the side that moves; of any length above zero.
    Vec3 point{0};        ///< A point of the plane.
    Vec3 normal = up;     ///< The plane's normal, either way, and of any length above zero.
    ExtendUntil until = ExtendUntil::first;
};

/// Sets the time of day. Only the game and the world's owners may ask for this.
struct SetTimeOfDay {
    double hour = 12;  ///< From 0 to 24.
};

/// Puts pieces into the storage of whoever is credited, or into the world's if the game shares one storage.
struct StorePieces {
    std::vector<ObjectId> ids;
};

struct Demolish {
    std::vector<ObjectId> ids;
};

/// Opens or shuts a door, for any player who may build where it stands. The door opens away from the player's
/// character, unless it would then reach onto land where they may not build.
struct Use {
    ObjectId id = ObjectId::none;
    std::optional<bool> open{};  ///< Whether to open or shut the door. If left out, the door is toggled.
};

/// Makes an area, or replaces the one with this id. Only the game and the world's owners may ask for this, except that
/// an area's owner may change its guests.
struct SetArea {
    ObjectId id = ObjectId::none;
    Area area{};
};

/// Adds a guest to an area or removes one, and changes nothing else about it. The area's owner may ask for this too.
struct SetGuest {
    ObjectId id = ObjectId::none;
    PlayerId guest = PlayerId::none;
    bool admitted = true;
};

struct RemoveArea {
    ObjectId id = ObjectId::none;
};

/// Keeps a copy of the objects. Only its author and the world's owner may replace or remove a blueprint.
struct SaveBlueprint {
    std::string name;
    std::vector<ObjectId> ids;
};

struct RemoveBlueprint {
    std::string name;
};

/// Grants or withdraws another player's right to edit the protected parts of the player who asks.
struct SetTrust {
    PlayerId other = PlayerId::none;
    bool trusted = true;
};

/// Changes a player's role, and lets them back in if they were removed. Only the world's owners may ask for this, and
/// not for themselves, so that one owner always remains.
struct SetRole {
    PlayerId player = PlayerId::none;
    Role role = Role::member;
};

/// Shuts a player out, and leaves what they built. Only the world's owners may ask for this, and not for themselves.
struct RemovePlayer {
    PlayerId player = PlayerId::none;
};

/// Takes back the player's last edit. It needs a `Room`, which has each player's `History`.
struct Undo {
    /// If set, a step that would leave objects outside their claim is not undone, and `Answer::unconfirmed` says so.
    bool spares_claims = false;
};

/// Makes again the edit that the player last undid. It needs a `Room`, which has each player's `History`.
struct Redo {
    /// If set, a step that would leave objects outside their claim is not redone, and `Answer::unconfirmed` says so.
    bool spares_claims = false;
};

/// Puts a new piece straight into storage, for nothing, as a reward does. Only the game may ask for this.
struct GrantPiece {
    std::string name;
    std::string variant{};
};

/// Writes a trait, or with no value takes it back to its default. Only the game may ask for this.
struct SetTrait {
    TraitKey key;
    std::optional<TraitValue> value;
};

/// Adds to a trait that is a number. One that is missing counts as 0. Only the game may ask for this.
struct AddToTrait {
    TraitKey key;
    std::int64_t amount = 0;
};

/// Adds a player, or is a `SetRole` for the player of that name. Only the game may ask for this.
struct Join {
    Player player;
};

/// Saves where loose parts have come to rest, whatever stands there. A part that has been moved or anchored meanwhile
/// is left out. Only the game may ask for this.
struct Settle {
    struct Rest {
        ObjectId id = ObjectId::none;
        Spot from{};               ///< Where the world last saved the part.
        std::optional<Spot> to{};  ///< Where the part settled; nothing if it has left the world.
    };

    std::vector<Rest> rests;
};

/// Puts back an object as a world once had it, whatever the rules now say of its place and its price. No hook sees it.
/// Its id must be one that this world has yet to give out. Only the game may ask for this.
struct RestoreObject {
    ObjectId id = ObjectId::none;
    Object object{};
    Traits traits{};
};

/// Puts back an area under an id that this world has yet to give out. Only the game may ask for this.
struct RestoreArea {
    ObjectId id = ObjectId::none;
    Area area{};
    Traits traits{};
};

/// Puts back a blueprint, in place of any of the same name. Only the game may ask for this.
struct RestoreBlueprint {
    std::string name;
    Blueprint blueprint{};
};

/// Gives each object an attachment, in place of any of that name. No value removes it. A player may set only the
/// attachments that `BuildRules::attachments` lists.
struct SetAttachment {
    std::vector<ObjectId> ids;
    std::string name;
    std::optional<Attachment> value{};
};

/// Puts a player in a team, or in none. Only the game and the world's owners may ask for this.
struct SetTeam {
    PlayerId player = PlayerId::none;
    TeamId team = TeamId::none;
};

/// Uses one of the game's verbs, on a piece that offers it. A verb that no piece offers takes no id. It is judged for
/// reach and by `Verb::who`, is not predicted, and is in nobody's undo.
struct Act {
    std::string verb;
    ObjectId id = ObjectId::none;
    std::string
        args{};  ///< JSON, or empty. It is the player's own, and the core does not read it, so trust none of it.
};

/// Shows a line of text to a player, or with `none` to all, once the command is saved. A player who has no client
/// misses it. Only the game may ask for this.
struct Tell {
    PlayerId player = PlayerId::none;
    std::string text;
};

/// Makes edits that depend on one another, whole or not at all. As a player's, it is one step of undo.
/// A replica runs it on its own world, and sends the edits that it made as a `CommandBatch`.
struct Procedure {
    /// Returns a refusal to take back all that it did.
    std::function<std::optional<Refusal>(Consequences&)> run;
};

/// Takes health from the pieces that have `max_health`, among those that are named or whose colliders are within
/// `radius` of `position`. Only the game may ask for this.
struct Damage {
    std::vector<ObjectId> ids{};
    std::int64_t amount = 0;
    std::optional<Vec3> position{};
    double radius = 0;
};

/// Gives a piece its full health back, for the missing share of its price. It is judged as a move is.
struct Repair {
    ObjectId id = ObjectId::none;
};

/// Changes a piece to one of its kind's `upgrades_to`, for that one's price. It keeps its id, its group and its other
/// traits, and has full health. It is judged as a move is.
struct Upgrade {
    ObjectId id = ObjectId::none;
    std::string name{};
};

struct CommandBatch;

/// Any command; every edit is made by one. An id that a command names twice counts once.
using Command = std::variant<PlaceParts, PlacePieces, PlaceBuild, MovePiece, Translate, Turn, Reposition, Mirror,
                             Resize, Scale, SetProperties, Group, Ungroup, StorePieces, Demolish, Use, SetArea,
                             SetGuest, RemoveArea, SaveBlueprint, RemoveBlueprint, SetTrust, SetRole, RemovePlayer,
                             Undo, Redo, GrantPiece, SetTrait, AddToTrait, Join, Settle, RestoreObject, RestoreArea,
                             RestoreBlueprint, SetAttachment, SetTeam, Act, Tell, Procedure, CommandBatch, Damage,
                             Repair, Upgrade, RenameGroup, Regroup, Align, Distribute, Extend, SetTimeOfDay>;

/// Carries out commands in order, whole or not at all, as one step of undo. With an `Act` it is in nobody's undo.
///
/// What the commands make gets consecutive ids, so a later command can name what an earlier one made. The first id is
/// `World::next_id`, or on a replica the first of the request's `provisional_ids`.
struct CommandBatch {
    std::vector<Command> commands;
};

/// What a command does to claims, by moving or removing the pieces that mark them.
struct ClaimLoss {
    bool ends_claim = false;   ///< Whether a claim is given up, and not only moved.
    std::size_t stranded = 0;  ///< How many objects that are on their owner's land would be left outside it.

    bool operator==(const ClaimLoss&) const = default;
};

/// The final answer to a command. If it is a room's, and not a refusal, the edit is on disk.
struct Answer {
    std::optional<Refusal> refusal{};
    IdRange created{};
    std::vector<ObjectId> reversed{};  ///< The objects that a client's undo or redo changed, in ascending order.
    /// What an undo or a redo that `spares_claims` would have lost. If set, the request was refused as `not-allowed`.
    std::optional<ClaimLoss> unconfirmed{};
    std::vector<ObjectId> collapsed{};    ///< The pieces that the command left with no support, in ascending order.
    std::vector<ObjectId> destroyed{};    ///< The pieces whose health it brought to zero, in ascending order.
    GroupId first_group = GroupId::none;  ///< In a room's answer, the first group that the command made, if any.
};

/// Who asks for a command.
class Actor {
public:
    [[nodiscard]] static Actor game() { return {PlayerId::none, true}; }
    /// The game, crediting a player. A machine that a player sets off should act `as` them instead.
    [[nodiscard]] static Actor game_for(PlayerId player) { return {player, true}; }
    /// A player, judged in full.
    [[nodiscard]] static Actor as(PlayerId player) { return {player, false}; }

    /// The player who is credited with the command.
    [[nodiscard]] PlayerId player() const { return player_; }
    /// Whether the game is asking, which skips the checks of access.
    [[nodiscard]] bool is_game() const { return is_game_; }

private:
    Actor(PlayerId player, bool is_game) : player_(player), is_game_(is_game) {}

    PlayerId player_;
    bool is_game_;
};

}  // namespace trowel
