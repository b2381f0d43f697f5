#pragma once

#include <trowel/rules/keys.hpp>
#include <trowel/rules/refusal.hpp>
#include <trowel/world/height_field.hpp>
#include <trowel/world/walker.hpp>

#include <string>

namespace trowel {

struct GroundRules {
    double height = 0;                 ///< Of flat ground.
    std::optional<Heights> heights{};  ///< If given, the ground is this instead.
    double max_slope = 35;             ///< In degrees, under a grounded piece.
    double max_burial = 0.5;           ///< The share of a piece's height that may be under the ground.
    Color color = Color::from_rgb(0x7EA566);
    std::optional<double> sea_level{};  ///< Where water is drawn. It is no obstacle.
};

struct PhysicsRules {
    double gravity = 20;             ///< In units a second, each second; for characters too.
    std::uint32_t max_awake = 1000;  ///< Of loose parts. Others that should fall wait their turn.
};

/// Villagers stroll about, and are in nobody's way.
struct VillagerRules {
    std::uint32_t count = 0;
    double range = 24;                  ///< How far from the spawn they go.
    std::vector<std::string> visits{};  ///< The pieces that they like to walk to.
};

inline constexpr std::uint32_t max_awake_parts = 5000;
inline constexpr std::uint32_t max_villagers = 32;

struct PartRules {
    bool allowed = true;
    bool overlap = true;  ///< Whether an anchored part may overlap other objects.
};

/// Whose a storage or a purse is.
enum class OwnerScope : std::uint8_t { player, world };

struct BuildRules {
    Access outside = Access::reserved;        ///< Outside every area.
    OwnerScope storage = OwnerScope::player;  ///< Where a stored piece goes.
    double reach = unlimited;                 ///< From a character's feet to an object's nearest point.
    std::uint32_t max_objects = 1'000'000;    ///< Parts and pieces, stored ones too.
    /// What a player has placed, except that a piece in a player's storage counts against that player.
    std::uint32_t max_objects_per_player = 1'000'000;
    bool undo = true;
    /// The names of the attachments that players may set. Any others are left off the objects that players place.
    std::vector<std::string> attachments{};
};

/// Of whom the access table lets, who may demolish.
enum class Demolishers : std::uint8_t { anyone, not_guests, nobody };

/// How much of each trait.
using Price = std::map<std::string, std::int64_t>;

/// What `ReadyMadeHooks` enforce. The pipeline itself reads none of it.
struct Economy {
    OwnerScope payer = OwnerScope::player;
    Traits start{};                        ///< The payer's traits at first.
    std::map<std::string, Price> costs{};  ///< By piece.
    double refund = 0;                     ///< The share of its cost that a demolish gives back, rounded down.
    Demolishers demolish = Demolishers::anyone;
    /// By piece: the radius of the private circle that it claims for whoever puts it down.
    std::map<std::string, double> claims{};
    /// If there are any, an add-only area takes these pieces and nothing else.
    std::vector<std::string> add_only_pieces{};
    std::string add_only_detail = "That does not belong here";
};

/// What a room gives each player's pages, and takes from them. What a player leaves unspent adds up, to five seconds'
/// worth, and past it they are answered `too-fast`.
struct NetworkRules {
    double interest_radius = 1024;  ///< On the map; from 16 to 300,000, which is the whole world.
    std::uint32_t commands_per_second = 60;
    std::uint32_t objects_per_second = 60'000;  ///< A command of any size is taken while some of this is left.
};

inline constexpr double min_interest_radius = 16;
inline constexpr double max_interest_radius = 3 * max_coordinate;

/// A game's definition. The room sends it to each page, so that both judge alike.
struct Game {
    std::string name = "Trowel";
    Grid grid{};
    GroundRules ground{};
    std::vector<Part> scenery{};
    CharacterSettings character{};
    Vec3 spawn{0};  ///< Where characters start: on whatever is there, or above it.
    PhysicsRules physics{};
    VillagerRules villagers{};
    PartRules parts{};
    BuildRules rules{};
    Economy economy{};
    NetworkRules network{};
    std::map<Reason, std::string> lines{};  ///< In place of the usual lines for refusals.
    KeyTable keys{};
    std::string welcome{};  ///< Tells a new player what the game is about, and what to do first.

    /// In such a game a player always has a character, even while their camera flies.
    [[nodiscard]] bool has_reach() const { return rules.reach <= 4 * max_coordinate; }
    /// A character or a loose part that falls below this has left the world.
    [[nodiscard]] double void_height() const;
    /// What a player is told of a refusal.
    [[nodiscard]] std::string_view line_for(Reason reason) const;
    /// Its grid, ground, scenery and starting traits, for `World::set_up`. Throws `std::invalid_argument` if it has a
    /// flaw.
    [[nodiscard]] Setting setting() const;
};

/// The game file's key for a member that is out of its range, such as `grid.cell_size`; nothing if none is.
[[nodiscard]] std::optional<std::string_view> find_flaw(const Game& game);

class Hooks;

/// All that a command is judged by, besides the world itself.
struct Rules {
    Game game{};
    /// A held world lasts, and has an owner and members. Otherwise this is a match, where roles count for nothing.
    bool held = false;
    /// The game's own rules. If null, they are `ReadyMadeHooks`.
    std::shared_ptr<const Hooks> hooks{};
};

/// The earlier name of `OwnerScope`.
using Keeper = OwnerScope;

}  // namespace trowel
