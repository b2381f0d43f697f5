// The operations on support, health and upgrades.

#include "rules/command_descriptions.hpp"
#include "rules/targets.hpp"
#include "script/reading.hpp"

namespace trowel::script {
namespace {

Reply support(const Call& call) {
    const auto id = call.fields.required<ObjectId>("id");
    call.fields.finish();
    if (!call.target.world().contains(id)) {
        return no_such_object(id);
    }
    const std::optional<int> value = call.target.world().support_of(id);
    return Json{{"value", value ? Json(*value) : nullptr}};
}

Reply damage(const Call& call) {
    Damage command{.ids = call.fields.optional<std::vector<ObjectId>>("ids").value_or(std::vector<ObjectId>())};
    if (const auto id = call.fields.optional<ObjectId>("id")) {
        command.ids.push_back(*id);
    }
    command.position = call.fields.optional<Vec3>({"position", "In place of ids, the middle of a blast."});
    command.radius = call.fields.optional<double>({"radius", "How far the blast reaches."}).value_or(0);
    command.amount = call.fields.required<std::int64_t>({"amount", "The health that each piece loses."});
    call.fields.require_any({"id", "ids", "position"});
    if (call.fields.has("position") != call.fields.has("radius")) {
        call.fields.reject("Give a position and a radius together");
    }
    return edit(call, command);
}

}  // namespace

std::span<const Operation> structure_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"support", support, read_only, "Reads a piece's support. It is null for what needs none.", "value: integer?"},
        {"damage", damage, game_edit, "Takes health from pieces, or from all within a radius.",
         "destroyed?: ids, collapsed?: ids"},
        {"repair", plain<Repair>, player_edit, "Gives a piece its full health, for the missing share of its price."},
        {"upgrade", plain<Upgrade>, player_edit,
         "Changes a piece to another kind where it stands, for that one's price.", "collapsed?: ids"},
    });
    return table;
}

}  // namespace trowel::script
