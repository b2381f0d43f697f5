#pragma once

#include <trowel/formats/game_file.hpp>
#include <trowel/rules/edit_session.hpp>

#include <functional>
#include <memory>
#include <string>

namespace trowel {

class Replica;
class Room;
class ScriptHost;
class Transaction;
struct Context;

namespace script {
class Target;
}

/// Which operations a script may use. Each value allows all that the values before it do.
enum class ScriptPermission : std::uint8_t {
    records,  ///< Only the operations of an exported world, which are cheap. Use this for a script that a player sent.
    edits,    ///< Every operation except `export`.
    exports,  ///< Every operation. `export` writes to any path that the script names.
};

/// The answer to one line of a script.
struct LineAnswer {
    std::string json{};                   ///< The whole answer on one line, as `trowel run` prints it.
    std::optional<Refusal> refusal{};     ///< Set if the line was understood and refused.
    std::optional<std::string> error{};   ///< Set if the line is not JSON, or has a missing, unknown or mistyped field.
    std::vector<std::string> warnings{};  ///< What the operation approximated or left out.
    bool is_late = false;                 ///< If set, the rest is empty, and the answer will go to `on_late_answer`.

    [[nodiscard]] bool ok() const { return !refusal && !error; }
};

struct LineOptions {
    /// Who asks, unless the line has `as` or `for`. If this is a player, the line may have neither.
    Actor actor = Actor::game();
    bool dry = false;  ///< Whether the line is only judged, whatever its own `dry` says.
    ScriptPermission permission = ScriptPermission::edits;
    std::size_t line_number = 0;  ///< If it is above zero, an error starts with this number.
    /// Called with the answer of a `history` or a `rollback` that the room cannot give at once, as within a task or
    /// with `run_in_background`. Without this, such a line throws `std::logic_error`, and is still carried out later.
    std::function<void(LineAnswer)> on_late_answer{};
};

/// What went wrong, or nearly did, in a whole script.
struct Playback {
    std::vector<Mistake> failures{};
    std::vector<std::string> warnings{};
};

/// Runs the operations of `trowel run`, each of which is one line of JSON. The command line, C and JavaScript all use
/// this class. It keeps what lines share, such as each player's clipboard. What it is given must outlive it.
class Interpreter {
public:
    /// Runs lines in a room, which must answer each command before `Room::submit` returns, as it does with no store or
    /// with a `WorldFile`, or within `Room::run_task`. Otherwise an edit throws `std::logic_error`. The host adds
    /// `import`, `export`, `step`, `path` and `link`. Make no edit from within one of the room's callbacks: it would
    /// throw, and still be carried out later.
    explicit Interpreter(Room& room, ScriptHost* host = nullptr);
    /// Runs lines in a replica. Edits are answered with its predictions, and the server's answers reach its host later.
    /// A line that names nobody is asked by the replica's player.
    explicit Interpreter(Replica& replica);
    /// Runs lines within a hook. Queries see the world as the hook does. With the hook's transaction, edits are its
    /// consequences.
    Interpreter(const Context& context, Transaction* transaction);

    /// Runs lines within a verb, a timer or any other procedure.
    explicit Interpreter(Consequences& consequences);
    ~Interpreter();
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    [[nodiscard]] const World& world() const;
    [[nodiscard]] const Game& game() const;

    /// Runs one line. A line that is refused, or has an error, changes nothing.
    [[nodiscard]] LineAnswer run(std::string_view line, const LineOptions& options = {});
    /// Runs each line as the game, until `max_failures` of them have failed. The lines that worked are not undone.
    [[nodiscard]] Playback play(std::string_view script, std::size_t max_failures = 1,
                                ScriptPermission permission = ScriptPermission::edits);
    /// Does what a line would do with this command, without going through JSON.
    [[nodiscard]] Answer submit(const Actor& actor, Command command, bool dry = false);
    /// Whether an exported script has had its `begin` line, and not yet its `end` line.
    [[nodiscard]] bool is_restoring() const;

    /// Forgets an exported script that has been cut off, so that later lines are not taken for the rest of it.
    void abandon_restoring();

private:
    std::unique_ptr<script::Target> target_;
};

/// Whether the line holds nothing but spaces and a byte-order mark. `Interpreter::play` skips such lines.
[[nodiscard]] bool is_blank_line(std::string_view line);

/// Whether a file starts as a script does. A JSON array counts too, so that playing it can say what is wrong.
[[nodiscard]] bool is_script(std::string_view file);

}  // namespace trowel
