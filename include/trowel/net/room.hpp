#pragma once

#include <trowel/net/link.hpp>
#include <trowel/rules/activity.hpp>
#include <trowel/rules/edit.hpp>
#include <trowel/rules/edit_session.hpp>
#include <trowel/world/store.hpp>

#include <functional>

namespace trowel {

/// An object was placed, moved or removed.
struct Event {
    enum class Kind : std::uint8_t {
        placed,   ///< New, on the ground or the grid.
        moved,    ///< Also out of storage, resized, opened, come to rest or otherwise changed: the edit's action says
                  ///< which.
        removed,  ///< Stored, demolished, or fallen out of the world.
    };

    Kind kind;
    PlayerId player;   ///< `none` if the game did it for nobody.
    const Edit& edit;  ///< Its action, its id, and the object before and after, with a piece's name, cell and turns.
};

struct RoomOptions {
    Game game{};
    /// The game's own rules. If null, they are `ReadyMadeHooks`.
    std::shared_ptr<const Hooks> hooks{};
    /// Where the world is held; it must outlive the room. Without one nothing is saved.
    Store* store = nullptr;
    /// Whether roles count even without a store, for a game that saves in a way of its own. If not, this is a match.
    bool held = false;
    /// Such as `Physics` and `Navmesh`.
    std::vector<std::shared_ptr<Activity>> activities{};
    /// Whether pages walk their characters. A game with a controller of its own says no, and calls `set_character`.
    bool walks_characters = true;
    /// Told of each edit once it is saved, before its command's reply.
    std::function<void(const Event&)> on_event{};
    /// Told what each command changed, once that is saved and before its events: for a game that draws this world.
    std::function<void(const Changes&)> on_changes{};
    /// Told of each answer, to a page or to `submit`.
    std::function<void(const Answer&)> on_answer{};
    /// Told, in a line for whoever runs the room, of pieces that the palette has lost, of a game, grid or ground that
    /// differs from the one that the world was saved with, and of a world that is filling up.
    std::function<void(const std::string&)> on_warning{};
};

/// Holds the true world, and has the last word on every edit.
///
/// Nobody hears of a command until the store has it. Those that arrive during a save wait, and then share the next
/// one. If a save fails, its commands are taken back, and they and all that were waiting are answered `not-saved`.
/// A hook that throws refuses. After `std::bad_alloc`, make a new room from the store.
class Room {
public:
    using Reply = std::function<void(const Answer&)>;

    /// Throws `std::invalid_argument` if the game has a flaw, or an activity is null.
    explicit Room(World world, RoomOptions options = {});
    ~Room();
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;

    /// It includes edits that are being saved, and none that are waiting.
    [[nodiscard]] const World& world() const;
    [[nodiscard]] const Rules& rules() const;
    /// A game's own terrain, props and bodies, for clearance. No page is sent them, so give each replica the same.
    void add_scenery(std::shared_ptr<const Obstacles> scenery);
    /// Puts a character there, which then stays even without a page. Reach is measured from its feet. In a
    /// game with a reach, a player who has a page and no character is `out-of-range`.
    void set_character(PlayerId player, const std::optional<Vec3>& feet);

    /// A command from the game or a script, which no budget limits. Replies come in the order of their commands.
    void submit(const Actor& actor, Command command, Reply reply);
    /// What `submit` would refuse it with, short of the paying hooks and the save.
    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const;

    /// Admits a page that plays as `player`, who has joined: the caller has made sure of who it is. The link must stay
    /// valid until `disconnect` or its `close`.
    [[nodiscard]] ClientId connect(Link& link, PlayerId player);
    /// A client whose message makes no sense is told so and closed. An unknown client is ignored.
    void receive(ClientId client, ByteView message);
    /// Its requests that have arrived are still carried out.
    void disconnect(ClientId client);
    /// In bytes. A transport need not read a longer message to its end, since the room would only close the client.
    [[nodiscard]] std::size_t longest_message_from(ClientId client) const;

    /// A room with pages needs this about 25 times a second. It sends them their surroundings and each other's edits,
    /// refills their budgets and runs the activities. The time is in seconds, from any clock that never goes back.
    void tick(double now);
    /// Runs the activities for this many ticks, whatever the time.
    void step(std::size_t ticks);

    /// Takes no more from any page, and closes each link once all that has arrived is saved and answered.
    void shut();
    /// Whether every command so far has been answered.
    [[nodiscard]] bool is_idle() const;
    /// The earlier name of `is_idle`.
    [[nodiscard]] bool is_settled() const { return is_idle(); }

private:
    struct Impl;

    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel
