#include "client.hpp"

#include <trowel/tools/actions.hpp>

using namespace trowel;
using namespace trowel::c;

namespace {

static_assert(TROWEL_SIDE_HIGH == static_cast<int>(AlignSide::high));

int given_axis(std::int32_t axis) {
    return given_choice<int>(axis, 3, "axis");
}

/// Answers with the refusal of `edit(editor)`.
template <class Edit>
trowel_status editing(trowel_client* client, Edit edit) noexcept {
    return working(client, [&](Client& core) -> std::optional<Refusal> { return edit(core.editor()); });
}

}  // namespace

trowel_status trowel_client_select(trowel_client* client, const trowel_id* ids, size_t count) {
    return working(client, [&](Client& core) { core.editor().select(given_ids(ids, count)); });
}

trowel_status trowel_client_set_properties(trowel_client* client, const trowel_property* properties, size_t count,
                                           uint8_t suggests) {
    const auto wanted = [&] { return given_properties(properties, count); };
    return suggests != 0 ? working(client, [&](Client& core) { core.editor().suggest_properties(wanted()); })
                         : editing(client, [&](Editor& editor) { return editor.set_properties(wanted()); });
}

trowel_status trowel_client_repeat(trowel_client* client, trowel_vec3 direction, int32_t count, double gap,
                                   uint8_t suggests) {
    const Vec3 way = from_c(direction);
    return suggests != 0 ? working(client, [&](Client& core) { suggest_repeat(core.editor(), way, count, gap); })
                         : editing(client, [&](Editor& editor) { return repeat(editor, way, count, gap); });
}

trowel_status trowel_client_align(trowel_client* client, trowel_alignment alignment, uint8_t suggests) {
    const auto command = [&](const Editor& editor) {
        return command_to_align(editor, {given_axis(alignment.axis), given_choice<AlignSide>(alignment.side, 3, "side"),
                                         alignment.distributes != 0, alignment.keeps_active != 0});
    };
    return suggests != 0 ? working(client, [&](Client& core) { core.editor().suggest(command(core.editor())); })
                         : editing(client, [&](Editor& editor) { return editor.submit(command(editor)); });
}

trowel_status trowel_client_adjust(trowel_client* client, int32_t axis, double amount) {
    return editing(client, [&](Editor& editor) { return adjust(editor, given_axis(axis), amount); });
}

trowel_status trowel_client_center_on(trowel_client* client, int32_t axis, double coordinate) {
    return editing(client, [&](Editor& editor) { return center_on(editor, given_axis(axis), coordinate); });
}

trowel_status trowel_client_scale_to(trowel_client* client, int32_t axis, double length) {
    return editing(client, [&](Editor& editor) { return scale_to(editor, given_axis(axis), length); });
}

trowel_status trowel_client_mirror(trowel_client* client, int32_t axis) {
    return editing(client, [&](Editor& editor) { return editor.mirror(given_axis(axis)); });
}

trowel_status trowel_client_group(trowel_client* client, const char* name, uint8_t nests) {
    return editing(client, [&](Editor& editor) {
        return editor.submit(Group{editor.selection().ids(), text_or_empty(name), nests != 0});
    });
}

trowel_status trowel_client_save_blueprint(trowel_client* client, const char* name) {
    return editing(client, [&](Editor& editor) {
        return editor.submit(SaveBlueprint{std::string(given_text(name, "name")), editor.selection().ids()});
    });
}

trowel_status trowel_client_set_pivot(trowel_client* client, const trowel_vec3* point) {
    return working(client, [&](Client& core) { core.editor().set_pivot(given_place(point)); });
}

trowel_status trowel_client_finish_writing(trowel_client* client, const char* text) {
    return editing(client, [&](Editor& editor) {
        return editor.finish_writing(text != nullptr ? std::optional<std::string>(text) : std::nullopt);
    });
}
