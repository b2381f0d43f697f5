#pragma once

#include "script/records.hpp"
#include "script/target.hpp"

namespace trowel::script {

/// One line, with the fields that every operation shares already read.
struct Call {
    Target& target;
    Fields& fields;
    Actor actor;
    bool dry;
    /// The fields that any edit may add to its answer, such as `collapsed`. `submit` writes them.
    Json* effects = nullptr;
    std::string_view op{};
};

/// The fields of the answer besides `ok`.
using Reply = Result<Json>;

/// An operation reads all of its fields, calls `Fields::finish`, and only then acts. That reading is its only
/// description: `schema_json` runs it without a line to list them.
struct Operation {
    enum class Kind : std::uint8_t {
        read_only,    ///< Anyone may ask it, and it changes nothing.
        player_edit,  ///< A player may ask it, and is judged by the rules.
        game_edit,    ///< Only the game may ask it.
        simulation,   ///< Only the game may ask it, and it lets time pass.
        restore,      ///< Only the game may ask it. Exported scripts are made of these.
        history,      ///< Only a room answers it, and the room decides who may ask.
    };

    std::string_view name;
    Reply (*perform)(const Call&);
    Kind kind;
    const char* doc;
    /// The fields of its answer, as in "id: id, distance?: number". A `?` after the name means that the field may be
    /// missing, and one after the type that it may be null.
    const char* answer = "";
    ScriptPermission needs = ScriptPermission::edits;
};

[[nodiscard]] std::span<const Operation> aligning_operations();
[[nodiscard]] std::span<const Operation> copy_operations();
[[nodiscard]] std::span<const Operation> edit_operations();
[[nodiscard]] std::span<const Operation> grid_operations();
[[nodiscard]] std::span<const Operation> group_operations();
[[nodiscard]] std::span<const Operation> history_operations();
[[nodiscard]] std::span<const Operation> motion_operations();
[[nodiscard]] std::span<const Operation> player_operations();
[[nodiscard]] std::span<const Operation> query_operations();
[[nodiscard]] std::span<const Operation> restore_operations();
[[nodiscard]] std::span<const Operation> rule_operations();
[[nodiscard]] std::span<const Operation> structure_operations();
/// These need a `ScriptHost`.
[[nodiscard]] std::span<const Operation> host_operations();

/// Every table above but the host's.
[[nodiscard]] std::span<const Operation> common_operations();

/// Runs one line. Throws `Unreadable`, having changed nothing, if it cannot be understood.
[[nodiscard]] Reply perform(Target& target, std::string_view line, const LineOptions& options);
[[nodiscard]] Reply perform(Target& target, Fields& fields, const LineOptions& options);

/// The reply as a line's whole answer, with `ok`.
[[nodiscard]] Json answer_of(Reply reply);

/// Finishes reading the call's fields, and then submits the command, or with `dry` only judges it.
[[nodiscard]] Answer submit(const Call& call, const Command& command);
/// As `submit`, and answers the id of whatever the command made.
[[nodiscard]] Reply edit(const Call& call, const Command& command);

}  // namespace trowel::script
