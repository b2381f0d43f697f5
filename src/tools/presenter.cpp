#include "rules/build_geometry.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/presenter.hpp>

namespace trowel {
namespace {

std::vector<ObjectId> ids_in_use(const Editor& editor) {
    const ObjectId held = editor.pieces().state().held;
    return editor.is_on_grid() && held != ObjectId::none ? std::vector{held} : editor.selection().ids();
}

Vec3 aimed_point(const Editor& editor, const Vec3& otherwise) {
    const std::optional<Pixel> pixel = editor.aimed_pixel();
    const std::optional<Hit> hit = pixel ? editor.aim(*pixel) : std::nullopt;
    return hit ? hit->point : otherwise;
}

}  // namespace

Attention Presenter::attention_of(const Editor& editor, const Vec3& focus) {
    const Preview& preview = editor.preview();
    const PieceToolState& tool = editor.pieces().state();
    Presence presence{.is_refused = editor.refusal().has_value()};
    if (preview.ghost && !preview.ghost->build->empty()) {
        take_ghost(preview.ghost->build, editor.world().grid());
        presence.motion.offset = preview.ghost->offset;
    } else if (!tool.ghosts.empty()) {
        take_ghost(std::make_shared<Build>(tool.ghosts.begin(), tool.ghosts.end()), editor.world().grid());
    } else if (preview.motion && !editor.selection().ids().empty()) {
        take_drag(editor);
        presence.motion = *preview.motion;
    } else {
        *this = {};
    }
    presence.handful = carried_;
    presence.point = carried_ ? presence.motion.apply(carried_->bounds.center()) + up * (carried_->bounds.size().y / 2)
                              : aimed_point(editor, focus);
    return {.focus = focus,
            .kept = ids_in_use(editor),
            .presence = std::move(presence),
            .kept_group = editor.awaited_group()};
}

void Presenter::take_ghost(const std::shared_ptr<const Build>& build, const Grid& grid) {
    if (!ghost_ || (ghost_ != build && *ghost_ != *build)) {
        CarriedObjects shown{.ghost = *build, .bounds = bounds_of(*build, grid)};
        // Others have no use for them, and they could make it too long to send.
        for (Object& object : shown.ghost) {
            attachments_of(object) = {};
            set_group(object, GroupId::none);
        }
        carried_ = std::make_shared<CarriedObjects>(std::move(shown));
    }
    ghost_ = build;
}

void Presenter::take_drag(const Editor& editor) {
    const Selection& selection = editor.selection();
    // Two drags of one selection may follow each other between calls, and the first will have moved it.
    const bool is_known = carried_ && carried_->dragged == selection.ids() &&
                          first_dragged_ == editor.world().object(selection.ids().front());
    if (!is_known) {
        carried_ = std::make_shared<CarriedObjects>(
            CarriedObjects{.dragged = selection.ids(), .bounds = selection.bounds(editor.world())});
        first_dragged_ = editor.world().object(selection.ids().front());
    }
    ghost_.reset();
}

Drawing drawing_of(const CarriedObjects& carried, const World& world) {
    Drawing drawing{carried.bounds.center()};
    for (const Object& object : carried.ghost) {
        drawing.add(object, world.grid());
    }
    for (const ObjectId id : carried.dragged) {
        if (const std::optional<Object> object = world.object(id)) {
            drawing.add(*object, world.grid());
        }
    }
    if (drawing.instances.empty()) {
        drawing.add(Part{.solid = {Shape::block, carried.bounds.center(), carried.bounds.size()}});
    }
    return drawing;
}

}  // namespace trowel
