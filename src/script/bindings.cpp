#include "script/hook_fields.hpp"

#include <trowel/script/detail/bindings.hpp>
#include <trowel/world/names.hpp>

namespace trowel {
std::string_view name_of_action(Action action) {
    constexpr auto names =
        std::to_array<std::string_view>({"place", "retrieve", "move", "alter", "store", "demolish", "grant", "use",
                                         "rest", "fall", "restore", "collapse", "destroy", "repair", "upgrade"});
    static_assert(names.size() == static_cast<std::size_t>(Action::upgrade) + 1);
    return names[static_cast<std::size_t>(action)];
}

HookEdit::HookEdit(const Context& context)
    : player(context.player),
      role(context.role()),
      action(context.edit.action),
      id(context.edit.id),
      object(context.object),
      bounds(script::bounds_of_object(object, context.world)),
      areas(context.site.areas.size()),
      reaches_outside(context.site.reaches_outside),
      is_arriving(&context.object == context.edit.arriving()),
      is_reversal(context.is_reversal),
      index(static_cast<std::size_t>(&context.edit - context.command.data())),
      count(context.command.size()),
      is_carried(context.edit.is_carried) {
    std::ranges::transform(context.site.areas, areas.begin(), &AreaEntry::id);
}

namespace script {

std::span<const HookField> hook_fields() {
    using Given = const HookEdit&;
    using In = const World&;
    static constexpr auto fields = std::to_array<HookField>({
        {"player", [](Given edit, In world) { return to_json(edit.player, world); }, "string?",
         "The player who asks, or for whom the game acts."},
        {"role", [](Given edit, In) { return Json(name_of(edit.role)); }, "role", "The player's role."},
        {"action", [](Given edit, In) { return Json(name_of_action(edit.action)); }, "action",
         "What is being done to the object."},
        {"id", [](Given edit, In) { return Json(edit.id); }, "id", "The object's id."},
        {"object", [](Given edit, In world) { return to_json(edit.object, world); }, "object",
         "The object as it stands, or would stand, at this end of the edit."},
        {"bounds", [](Given edit, In) { return to_json(edit.bounds); }, "bounds", "The box that holds the object."},
        {"areas", [](Given edit, In) { return Json(edit.areas); }, "ids", "The areas that the object reaches into."},
        {"reaches_outside", [](Given edit, In) { return Json(edit.reaches_outside); }, "boolean",
         "Whether some of the object is outside every area."},
        {"is_arriving", [](Given edit, In) { return Json(edit.is_arriving); }, "boolean",
         "Whether the object arrives at this end of the edit, or else leaves it."},
        {"is_reversal", [](Given edit, In) { return Json(edit.is_reversal); }, "boolean",
         "Whether the command is an undo or a redo."},
        {"is_carried", [](Given edit, In) { return Json(edit.is_carried); }, "boolean",
         "Whether the object is moved or stored only because of what it rests on."},
        {"index", [](Given edit, In) { return Json(edit.index); }, "integer",
         "This edit's place among the command's edits."},
        {"count", [](Given edit, In) { return Json(edit.count); }, "integer", "How many edits the command has."},
    });
    return fields;
}

Json to_json(const Edit& edit, const World& world) {
    const auto json_or_null = [&](const std::optional<Object>& object) {
        return object ? to_json(*object, world) : nullptr;
    };
    return {{"action", name_of_action(edit.action)},
            {"id", edit.id},
            {"before", json_or_null(edit.before)},
            {"after", json_or_null(edit.after)}};
}

Bounds bounds_of_object(const Object& object, const World& world) {
    Bounds bounds;
    for (const Solid& solid : world.solids_of(object)) {
        bounds.include(bounds_of(solid));
    }
    return bounds;
}

}  // namespace script

std::string json_of(const HookEdit& edit, const World& world) {
    script::Json fields = script::Json::object();
    for (const script::HookField& field : script::hook_fields()) {
        fields[field.name] = field.read(edit, world);
    }
    return script::to_line(fields);
}

std::string json_of(const Event& event, const World& world) {
    constexpr std::array kinds{"placed", "moved", "removed"};
    script::Json fields{{"kind", kinds[static_cast<std::size_t>(event.kind)]},
                        {"player", script::to_json(event.player, world)}};
    fields.update(script::to_json(event.edit, world));
    if (event.entry != 0) {
        fields["entry"] = event.entry;
    }
    return script::to_line(fields);
}

Solid solid_from_json(std::string_view json) {
    script::Fields fields(json, nullptr);
    const Part part = script::read_part(fields);
    fields.finish();
    return part.solid;
}

}  // namespace trowel
