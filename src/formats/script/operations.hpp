#pragma once

#include "formats/json/fields.hpp"
#include "formats/script/venue.hpp"

namespace trowel::script {

/// What a script may do. Each allows all that those before it do.
enum class Liberty : std::uint8_t {
    records,  ///< As an export has, each of which is little work: for a script that a player has sent.
    edits,
    exports,  ///< For a script that somebody has asked to run.
};

/// Who asks, and whether only to be judged, where a line does not say. A player's line cannot name another.
struct Asker {
    Actor actor = Actor::game();
    bool dry = false;
};

/// Carries out one line of a script. Throws `json::Unreadable`, having changed nothing, if it cannot be understood.
[[nodiscard]] json::Value answer_line(Venue& venue, std::string_view line, Liberty liberty, const Asker& asker = {});

/// One line, with the fields that every operation shares already read.
struct Call {
    Venue& venue;
    json::Fields& fields;
    Actor actor;
    bool dry;
};

/// The fields of the answer besides `ok`.
using Reply = Result<json::Value>;

struct Operation {
    std::string_view name;
    Reply (*perform)(const Call&);
    Liberty needs = Liberty::edits;
};

/// Finishes reading the call's fields, and then submits the command, or with `dry` only judges it.
[[nodiscard]] Answer submit(const Call& call, const Command& command);
/// The same, answering the id of whatever it made.
[[nodiscard]] Reply edit(const Call& call, const Command& command);

namespace operations {

Reply join(const Call& call);
Reply place_part(const Call& call);
Reply trust(const Call& call);
Reply set_role(const Call& call);
Reply remove_player(const Call& call);
Reply demolish(const Call& call);

Reply begin(const Call& call);
Reply end(const Call& call);
Reply restore_part(const Call& call);
Reply restore_piece(const Call& call);
Reply restore_area(const Call& call);
Reply blueprint_part(const Call& call);
Reply blueprint_piece(const Call& call);
Reply restore_blueprint(const Call& call);

Reply translate(const Call& call);
Reply turn(const Call& call);
Reply resize(const Call& call);
Reply scale(const Call& call);
Reply mirror(const Call& call);
Reply set_properties(const Call& call);
Reply group(const Call& call);
Reply ungroup(const Call& call);
Reply undo(const Call& call);
Reply redo(const Call& call);

Reply copy(const Call& call);
Reply paste(const Call& call);
Reply duplicate(const Call& call);
Reply repeat(const Call& call);
Reply save_blueprint(const Call& call);
Reply remove_blueprint(const Call& call);
Reply blueprints(const Call& call);

Reply place(const Call& call);
Reply move(const Call& call);
Reply store(const Call& call);
Reply grant(const Call& call);
Reply piece_at(const Call& call);
Reply set_area(const Call& call);
Reply remove_area(const Call& call);
Reply set_trait(const Call& call);
Reply add_trait(const Call& call);
Reply get_trait(const Call& call);

Reply use(const Call& call);
Reply walk(const Call& call);

Reply aim_part(const Call& call);
Reply aim_piece(const Call& call);
Reply sweep(const Call& call);
Reply drag(const Call& call);
Reply get(const Call& call);
Reply solids(const Call& call);
Reply look(const Call& call);
Reply find(const Call& call);
Reply cast_ray(const Call& call);
Reply pick(const Call& call);
Reply select(const Call& call);
Reply properties(const Call& call);
Reply stats(const Call& call);

}  // namespace operations
}  // namespace trowel::script
