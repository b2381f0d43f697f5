#include "script/records.hpp"

#include <trowel/script/detail/bindings.hpp>
#include <trowel/world/names.hpp>

namespace trowel {
namespace {

std::string_view name_of_action(Action action) {
    constexpr auto names = std::to_array<std::string_view>(
        {"place", "retrieve", "move", "alter", "store", "demolish", "grant", "use", "rest", "fall", "restore"});
    static_assert(names.size() == static_cast<std::size_t>(Action::restore) + 1);
    return names[static_cast<std::size_t>(action)];
}

}  // namespace

HookEdit::HookEdit(const Context& context)
    : player(context.player),
      role(context.role()),
      action(context.edit.action),
      id(context.edit.id),
      object(context.object),
      areas(context.site.areas.size()),
      reaches_outside(context.site.reaches_outside),
      is_arriving(&context.object == context.edit.arriving()),
      is_reversal(context.is_reversal),
      index(static_cast<std::size_t>(&context.edit - context.command.data())),
      count(context.command.size()) {
    std::ranges::transform(context.site.areas, areas.begin(), &AreaEntry::id);
    for (const Solid& solid : context.world.solids_of(object)) {
        bounds.include(bounds_of(solid));
    }
}

std::string json_of(const HookEdit& edit, const World& world) {
    using script::to_json;
    return script::to_line({{"player", to_json(edit.player, world)},
                            {"role", name_of(edit.role)},
                            {"action", name_of_action(edit.action)},
                            {"id", edit.id},
                            {"object", to_json(edit.object, world)},
                            {"bounds", {{"low", to_json(edit.bounds.low)}, {"high", to_json(edit.bounds.high)}}},
                            {"areas", edit.areas},
                            {"reaches_outside", edit.reaches_outside},
                            {"is_arriving", edit.is_arriving},
                            {"is_reversal", edit.is_reversal},
                            {"index", edit.index},
                            {"count", edit.count}});
}

std::string json_of(const Event& event, const World& world) {
    constexpr std::array kinds{"placed", "moved", "removed"};
    const auto json_or_null = [&](const std::optional<Object>& object) {
        return object ? script::to_json(*object, world) : nullptr;
    };
    return script::to_line({{"kind", kinds[static_cast<std::size_t>(event.kind)]},
                            {"action", name_of_action(event.edit.action)},
                            {"player", script::to_json(event.player, world)},
                            {"id", event.edit.id},
                            {"before", json_or_null(event.edit.before)},
                            {"after", json_or_null(event.edit.after)}});
}

Solid solid_from_json(std::string_view json) {
    script::Fields fields(json, nullptr);
    const Part part = script::read_part(fields);
    fields.finish();
    return part.solid;
}

}  // namespace trowel
