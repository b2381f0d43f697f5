#pragma once

#include <trowel/rules/keys.hpp>
#include <trowel/rules/refusal.hpp>
#include <trowel/world/height_field.hpp>
#include <trowel/world/light.hpp>
#include <trowel/world/walker.hpp>

#include <string>

namespace trowel {

struct GroundRules {
    double height = 0;                 ///< The height of flat ground.
    std::optional<Heights> heights{};  ///< If given, the ground follows these heights and is not flat.
    double max_slope = 35;             ///< The steepest ground under a grounded piece, in degrees.
    double max_burial = 0.5;           ///< The share of a piece's height that may be under the ground.
    Color color = Color::from_rgb(0x7EA566);
    std::optional<double> sea_level{};  ///< The height at which water is drawn. Water is no obstacle.
};

struct PhysicsRules {
    double gravity = 20;             ///< In units a second, each second; for characters too.
    std::uint32_t max_awake = 1000;  ///< The most loose parts awake at once. Others that should fall wait their turn.
};

/// Villagers stroll about, and are in nobody's way.
struct VillagerRules {
    std::uint32_t count = 0;
    double range = 24;                  ///< How far from the spawn villagers go.
    std::vector<std::string> visits{};  ///< The pieces that villagers like to walk to.
};

inline constexpr std::uint32_t max_awake_parts = 5000;
inline constexpr std::uint32_t max_villagers = 32;

struct PartRules {
    bool allowed = true;
    bool overlap = true;                   ///< Whether an anchored part may overlap other objects.
    double light_range = max_light_range;  ///< The longest range that a player may give a part's light. 0 is no lights.
    bool signs = true;                     ///< Whether a player may write on a part.
};

/// Whether a storage or a balance belongs to each player, to the whole world, or to each team. With `team`, a player
/// who is in no team has their own.
enum class OwnerScope : std::uint8_t { player, world, team };

struct BuildRules {
    Access outside = Access::reserved;        ///< Who may build outside every area.
    OwnerScope storage = OwnerScope::player;  ///< Where a stored piece goes.
    double reach = unlimited;               ///< How far a player reaches, from their feet to an object's nearest point.
    std::uint32_t max_objects = 1'000'000;  ///< The most parts and pieces in the world, stored ones included.
    /// The most objects that one player may have placed. A piece in a player's storage counts against that player.
    std::uint32_t max_objects_per_player = 1'000'000;
    bool undo = true;
    /// The names of the attachments that players may set. Any others are left off the objects that players place.
    std::vector<std::string> attachments{};
    double snap_distance = 2;  ///< How near to a socket a player must aim for a free piece to join it.
};

/// Who may demolish, among the players whom the access table allows to.
enum class Demolishers : std::uint8_t { anyone, not_guests, nobody };

/// How much of each trait.
using Price = std::map<std::string, std::int64_t>;

/// What `ReadyMadeHooks` enforce. The pipeline itself reads none of it.
struct Economy {
    OwnerScope payer = OwnerScope::player;
    Traits start{};                        ///< The traits that the payer starts with.
    std::map<std::string, Price> costs{};  ///< The price of each piece, by name.
    double refund = 0;  ///< The share of a whole piece's cost that demolishing gives back, rounded down.
    Demolishers demolish = Demolishers::anyone;
    /// The radius of the private circle that a piece claims for whoever puts it down, by the piece's name.
    std::map<std::string, double> claims{};
    /// The only pieces that an add-only area accepts. If empty, there is no such restriction.
    std::vector<std::string> add_only_pieces{};
    std::string add_only_detail = "That does not belong here";
    /// The share of a piece's cost that its placer gets back when it collapses, rounded down.
    double collapse_refund = 0;
};

/// How much of the world a room sends each client, and each player's rate limits. Unspent allowance adds up to five
/// seconds' worth, and a player who is over a limit is answered `too-fast`.
struct NetworkRules {
    double interest_radius = 1024;  ///< How far a client sees on the map; from 16 to 300,000, which is the whole world.
    std::uint32_t commands_per_second = 60;
    /// A command of any size is taken while some of this allowance is left.
    std::uint32_t objects_per_second = 60'000;
};

inline constexpr double min_interest_radius = 16;
inline constexpr double max_interest_radius = 3 * max_coordinate;

/// How much of its history a world keeps. The oldest entries go once either limit is passed.
struct HistoryRules {
    double keep_days = 30;
    double keep_mib = 1024;

    /// With a limit of zero, nothing is recorded.
    [[nodiscard]] bool is_kept() const { return keep_days > 0 && keep_mib > 0; }
};

/// The time of day. It changes how the world looks, and a game's own rules may read it.
struct SkyRules {
    double hour = 14;        ///< The time at which a world starts; from 0 to 24.
    double day_minutes = 0;  ///< How long a whole day takes by the game's clock. With 0, the time stands still.
};

/// A set of players. The builders of an object or an area are those who may place where it stands. Those of a player or
/// a team are its teammates, and those of the world are all but its visitors.
enum class SeenBy : std::uint8_t { everyone, builders, nobody };

/// How the traits of one name behave, whatever holds them.
struct TraitRules {
    /// Whose clients are sent the trait. If not given, a player's is theirs alone, a team's is its players', and any
    /// other is everyone's.
    std::optional<SeenBy> seen_by{};
    bool copied = false;  ///< Whether a copy of an object starts with the original's value, and not with its kind's.
};

/// Who may use a verb. Builders are those who may place where its piece stands, or with no piece, all but visitors.
enum class VerbUsers : std::uint8_t { builders, anyone };

/// Something that a player can do besides building, which `Hooks::on_act` carries out.
struct Verb {
    std::string name{};
    std::string label{};  ///< The name that players see.
    VerbUsers who = VerbUsers::builders;
};

inline constexpr std::size_t max_teams = 64;
inline constexpr std::size_t max_verbs_per_piece = 4;
inline constexpr std::size_t max_script_bytes = std::size_t{1} << 20U;

/// A game's own rules, in Lua. The core only carries them to each client: `make_lua_hooks` runs them.
struct GameScript {
    std::string path{};  ///< The script's file, relative to the game's folder. If empty, the game has no script.
    std::shared_ptr<const std::string> source{};  ///< The file's text. Reading a game file leaves this to be filled in.
};

/// A game's definition. The room sends it to each client, so that both judge alike.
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
    std::map<Reason, std::string> lines{};  ///< The game's own lines for refusals, in place of the usual ones.
    KeyTable keys{};
    std::string welcome{};  ///< Tells a new player what the game is about, and what to do first.
    std::vector<Team> teams{};
    std::vector<Verb> verbs{};
    std::map<std::string, TraitRules> traits{};  ///< By the traits' names. A trait need not be listed.
    GameScript script{};
    HistoryRules history{};
    SkyRules sky{};

    /// Whether the game limits reach. If so, a player always has a character, even while their camera flies.
    [[nodiscard]] bool has_reach() const { return rules.reach <= 4 * max_coordinate; }
    /// The verb of that name, or null if the game has none.
    [[nodiscard]] const Verb* verb_named(std::string_view verb) const;

    /// Whether any piece offers the verb. If none does, the verb is used without an object.
    [[nodiscard]] bool is_offered_by_pieces(std::string_view verb) const;

    /// The height below which a character or a loose part has fallen out of the world.
    [[nodiscard]] double void_height() const;
    /// What a player is told of a refusal.
    [[nodiscard]] std::string_view line_for(Reason reason) const;
    /// The game's grid, ground, scenery and starting traits, for `World::set_up`. Throws `std::invalid_argument` if the
    /// game has a flaw.
    [[nodiscard]] Setting setting() const;
};

/// The name of a member that has a value out of its range, such as `grid.lattice`; nothing if none has.
[[nodiscard]] std::optional<std::string_view> find_flaw(const Game& game);

class Hooks;

/// All that a command is judged by, besides the world itself.
struct Rules {
    Game game{};
    /// Whether the world is persistent, with an owner and members. Otherwise it is a match, where roles are ignored.
    bool held = false;
    /// The game's own rules. If null, `ReadyMadeHooks` are used.
    std::shared_ptr<const Hooks> hooks{};
};

/// An alias of `OwnerScope`.
using Keeper = OwnerScope;

}  // namespace trowel
