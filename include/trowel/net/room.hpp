#pragma once

#include <trowel/net/answer.hpp>
#include <trowel/rules/history.hpp>
#include <trowel/rules/import.hpp>
#include <trowel/world/store.hpp>

#include <functional>
#include <map>

namespace trowel {

enum class ClientId : std::uint64_t { none = 0 };

/// The room's end of one page's connection. Messages arrive whole and in order, and neither call re-enters the room.
class Link {
public:
    virtual ~Link() = default;

    virtual void send(ByteView message) = 0;
    /// Hangs up once all that was sent has gone. The room has already forgotten the client.
    virtual void close() = 0;
};

/// An object was placed, moved or removed.
struct Event {
    enum class Kind : std::uint8_t {
        placed,   ///< New, on the ground or the grid.
        moved,    ///< Also out of storage, resized or otherwise changed: the edit's action says which.
        removed,  ///< Stored or demolished.
    };

    Kind kind;
    PlayerId player;   ///< `none` if the game did it for nobody.
    const Edit& edit;  ///< Its action, its id, and the object before and after, with a piece's name, cell and turns.
};

struct RoomOptions {
    Game game{};
    /// The game's own rules. If null, they are `ReadyMadeHooks`.
    std::shared_ptr<const Hooks> hooks{};
    /// Where the world is held; it must outlive the room. Without one this is a match, and nothing is saved.
    Store* store = nullptr;
    /// Reads the files that players drop. Without it they are refused.
    std::function<Result<Import>(ByteView file)> read_file{};
    /// Told of each edit once it is saved, before its command's reply.
    std::function<void(const Event&)> on_event{};
    /// Told, in a line for whoever runs the room, of pieces that the palette has lost and of a world that is filling
    /// up.
    std::function<void(const std::string&)> on_warning{};
};

/// Holds the true world, and has the last word on every edit.
///
/// A command is judged and written at once, but nobody hears of it until the store has it. Commands that arrive during
/// a save share the next one. If a save fails, it and all that followed are taken back and answered `not-saved`.
class Room {
public:
    using Reply = std::function<void(const Answer&)>;

    /// Throws `std::invalid_argument` if the game has a flaw.
    explicit Room(World world, RoomOptions options = {});
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;

    /// It includes edits that are still being saved.
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    void set_character(PlayerId player, const std::optional<Vec3>& feet) { world_.set_character(player, feet); }

    /// A command from the game or a script. Replies come in the order of their commands.
    void submit(const Actor& actor, const Command& command, Reply reply);
    /// What `submit` would refuse it with, short of the paying hooks and the save.
    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const;

    /// Admits a page that plays as `player`, who has joined. The link must stay valid until `disconnect` or its
    /// `close`.
    [[nodiscard]] ClientId connect(Link& link, PlayerId player);
    /// A client whose message makes no sense is told so and closed. An unknown client is ignored.
    void receive(ClientId client, ByteView message);
    void disconnect(ClientId client) { clients_.erase(client); }

private:
    struct Client {
        Link* link;
        PlayerId player;
        bool welcomed = false;
        Sequence last_sequence = 0;
        std::map<Sequence, IdRange> created{};   ///< By the requests whose answers it may not have seen.
        std::map<Sequence, bool> was_refused{};  ///< Likewise, of the edits that it has not asked to undo.
    };

    /// An answer that waits for its save.
    struct Owed {
        Answer answer{};
        Reply reply{};
        PlayerId player = PlayerId::none;
        std::vector<Edit> edits{};  ///< Only if there is somebody to tell of events.
        ClientId client = ClientId::none;
        Sequence sequence = 0;
    };

    /// Commands in order: what each changed, and who is owed its answer.
    struct Batch {
        std::vector<Changes> changes;
        std::vector<Owed> owed;
        std::map<PlayerId, History> histories_before;  ///< Of its players, in case it cannot be saved.
    };

    class Inbox;

    [[nodiscard]] Result<Outcome> carry_out(const Actor& actor, const Command& command);
    [[nodiscard]] const History& history_of(PlayerId player) const;
    void queue(Result<Outcome> outcome, Owed owed);
    void warn(const std::string& warning) const;
    void warn_if_filling_up();
    void catch_up();
    void start_saving();
    void finish_saving(const std::optional<std::string>& failure);
    void take_back(Batch& batch, const std::string& failure);
    void publish(const Changes& changes, const Owed& owed);
    [[nodiscard]] Writes saved_world() const;

    World world_;
    RoomOptions options_;
    Rules rules_;
    std::map<PlayerId, History> histories_;
    History no_history_;
    std::map<ClientId, Client> clients_;
    std::uint64_t last_client_ = 0;
    Batch waiting_;
    Batch saving_;
    std::size_t published_ = 0;  ///< How many of `saving_` have been.
    bool store_is_busy_ = false;
    bool catching_up_ = false;
    bool is_filling_up_ = false;
};

}  // namespace trowel
