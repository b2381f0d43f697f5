#pragma once

#include <trowel/history/rollback.hpp>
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
        placed,   ///< A new object was put on the ground or the grid.
        moved,    ///< Moved, taken from storage, resized, opened, settled or otherwise changed: see the action.
        removed,  ///< Stored, demolished, collapsed, destroyed, or fallen out of the world.
    };

    Kind kind;
    PlayerId player;   ///< Who is credited with the edit; `none` if the game did it for nobody.
    const Edit& edit;  ///< The action, the id, and the object before and after, with a piece's name, cell and turns.
    EntryNumber entry = 0;    ///< The edit's entry in the history; 0 if it has none.
    bool ends_entry = false;  ///< Whether it is that entry's last event.
};

[[nodiscard]] Event::Kind kind_of_event(const Edit& edit);

struct RoomOptions {
    Game game{};
    /// The game's own rules. If null, the room uses `ReadyMadeHooks`.
    std::shared_ptr<const Hooks> hooks{};
    /// Where the world is saved; the store must outlive the room. Without one nothing is saved.
    Store* store = nullptr;
    /// Whether the world is persistent even without a store, so that roles count: for a game that saves in a way of its
    /// own. A room with neither is a match.
    bool held = false;
    /// What runs in the world by itself, such as `Physics` and `Navmesh`.
    std::vector<std::shared_ptr<Activity>> activities{};
    /// Whether clients' inputs move characters. If not, the game's own controller calls `set_character`.
    bool walks_characters = true;
    /// Called with each edit once it is saved, before its command's reply.
    std::function<void(const Event&)> on_event{};
    /// Called with what each command changed, once saved and before its events: for a game that draws this world.
    std::function<void(const Changes&)> on_changes{};
    /// Called with each answer, whether to a client or to `submit`.
    std::function<void(const Answer&)> on_answer{};
    /// Called with a warning for whoever runs the room: the palette has lost pieces, the game, grid or ground differs
    /// from the one that the world was saved with, pieces have no support, or the world is filling up.
    std::function<void(const std::string&)> on_warning{};
    /// Called with what the game tells a player, once the command is saved.
    std::function<void(const Tell&)> on_message{};
    /// Gives the time for the history, in place of the store's clock. A room with no store keeps a history, in memory,
    /// only if it is given this.
    std::function<Timestamp()> time{};
    /// Runs `work` on another thread, and then `done` on the room's. With it, reading the store's history holds up no
    /// edit. The store must outlive the work.
    std::function<void(std::function<void()> work, std::function<void()> done)> run_in_background{};
    /// Runs a task later, on the room's thread, once the messages that have arrived have been handled. With it, the
    /// room updates a crowd of clients a few at a time, and answers edits in between.
    std::function<void(std::function<void()> task)> post{};
};

/// The server's side of a world: it has the authoritative copy, and accepts or refuses every edit.
///
/// Nobody hears of a command until the store has it. Those that arrive during a save wait, and then share the next
/// one. If a save fails, its commands are taken back, and they and all that were waiting are answered `not-saved`.
/// A hook that throws refuses. After `std::bad_alloc`, make a new room from the store.
class Room {
public:
    using Reply = std::function<void(const Answer&)>;
    /// What it returns is saved in the same commit as its commands.
    using Task = std::function<std::optional<SavedReply>()>;

    /// Throws `std::invalid_argument` if the game has a flaw, has a script but no hooks, or an activity is null.
    explicit Room(World world, RoomOptions options = {});
    ~Room();
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;

    /// The authoritative world. It includes edits that are being saved, and none that are still queued.
    [[nodiscard]] const World& world() const;
    [[nodiscard]] const Rules& rules() const;
    /// Adds a game's own terrain, props and bodies, for clearance. Add them to each replica too: they are not sent.
    void add_scenery(std::shared_ptr<const Obstacles> scenery);
    /// As `World::recompute_support`.
    void recompute_support();
    /// Puts a player's character at a point, where it stays even without a client. Reach is measured from its feet. In
    /// a game with a reach, a player who has a client and no character is `out-of-range`.
    void set_character(PlayerId player, const std::optional<Vec3>& feet);

    /// Submits a command from the game or a script, with no rate limit. Replies come in the order of their commands.
    void submit(const Actor& actor, Command command, Reply reply);
    /// Runs a task in its turn among the commands. Within it, `submit` carries a command out and replies at once, so an
    /// `Interpreter` works with any store. Those answers hold only if the task's own reply, which comes once they are
    /// all saved, is no refusal.
    void run_task(Task task, Reply reply);

    /// Answers a page of the history, once the commands that were submitted before it are saved. A member is not shown
    /// what only storage or traits would tell, and a visitor is refused.
    void read_history(const Actor& actor, HistoryQuery query, std::function<void(Result<HistoryPage>)> reply);
    /// Takes back what the request picks, newest first, for the game or one of the world's owners. It runs no hook. It
    /// goes in steps that are saved one by one, between which other commands run. If it is refused half-way, as when
    /// the room is shut, those steps stay, and the same request finishes it.
    void roll_back(const Actor& actor, RollbackRequest request, std::function<void(Result<RollbackReport>)> reply);
    /// The time that an entry made now would have; nothing if the room keeps no history.
    [[nodiscard]] std::optional<Timestamp> history_time() const;
    /// The number of the latest entry that has been saved.
    [[nodiscard]] EntryNumber last_entry() const;

    /// Replaces the game, its hooks and its activities, as soon as no save is under way. Clients stay connected, and
    /// are sent the new game. Throws as the constructor does.
    void set_rules(Game game, std::shared_ptr<const Hooks> hooks, std::vector<std::shared_ptr<Activity>> activities);

    /// Sets the game's clock, as restoring a world does. No timer runs for the time that is skipped.
    void set_clock(std::uint64_t ticks);

    /// The refusal that `submit` would give the command, without running the paying hooks or saving.
    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const;

    /// Admits a client that plays as `player`, who must have joined, and whom the caller has authenticated. The link
    /// must stay valid until `disconnect` or its `close`.
    [[nodiscard]] ClientId connect(Link& link, PlayerId player);
    /// Handles a client's message. A client that sends a bad one is told so and closed. An unknown client is ignored.
    void receive(ClientId client, ByteView message);
    /// Forgets a client. Requests that have already arrived from it are still carried out.
    void disconnect(ClientId client);
    /// The most bytes that the client may send in one message. A transport need not read a longer one to its end, since
    /// the room would only close the client.
    [[nodiscard]] std::size_t longest_message_from(ClientId client) const;

    /// Sends clients their surroundings and each other's edits, refills their rate limits, and runs the activities and
    /// the clock. With clients, call it about 25 times a second. The time is in seconds, from any clock that never goes
    /// back.
    void tick(double now);
    /// Runs the activities and the clock for this many ticks, whatever the time.
    void step(std::size_t ticks);

    /// Stops taking messages from clients, and closes each link once all that has arrived is saved and answered.
    void shut();
    /// Whether every command so far has been answered.
    [[nodiscard]] bool is_idle() const;
    /// An alias of `is_idle`.
    [[nodiscard]] bool is_settled() const { return is_idle(); }

private:
    friend struct RoomInternals;
    struct Impl;

    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel
