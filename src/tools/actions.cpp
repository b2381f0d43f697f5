#include "base/existing.hpp"
#include "geometry/axes.hpp"
#include "rules/build_geometry.hpp"
#include "tools/frame.hpp"
#include "tools/handle_layout.hpp"
#include "tools/increments.hpp"
#include "tools/nudges.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/actions.hpp>
#include <trowel/world/names.hpp>
#include <trowel/world/sign.hpp>

namespace trowel {
namespace {

/// `amount_for(adjuster)` says by how much.
template <class AmountFor>
std::optional<Refusal> submit_adjustment(Editor& editor, const Adjustment& adjustment, AmountFor amount_for) {
    Result<Adjuster> adjuster = Adjuster::of(editor.world(), editor.selection().ids(), adjustment);
    if (!adjuster) {
        return adjuster.refusal();
    }
    const double wanted = amount_for(*adjuster);
    const double amount = editor.settings().stop_at_contact ? adjuster->until_contact(wanted) : wanted;
    if (amount == 0) {
        return wanted == 0 ? std::nullopt : std::optional(stopped_at_contact());
    }
    return editor.submit(adjuster->command(amount));
}

Refusal nothing_selected() {
    return Refusal(Reason::invalid, "Nothing is selected");
}

Result<Build> selected_objects(const Editor& editor) {
    return editor.selection().ids().empty() ? nothing_selected() : objects_of(editor.world(), editor.selection().ids());
}

Result<Build> copy_of_selection(const Editor& editor) {
    if (editor.selection().ids().empty()) {
        return nothing_selected();
    }
    Result<Build> build = copy_of(editor.world(), editor.selection().ids());
    if (build) {
        remember_sources(*build, editor.selection().ids(), editor.world(), editor.session().rules().game);
    }
    return build;
}

/// With local axes, `direction` is in the build's own frame.
Vec3 step_along_axes(const Editor& editor, const Build& build, const Vec3& direction, double gap) {
    const Grid& grid = editor.world().grid();
    if (!editor.settings().local_axes || has_pieces(build)) {
        return step_beside(build, direction, gap, grid);
    }
    const Frame frame = frame_around(build, true, grid);
    const double length = frame.size[longest_axis(direction)] + gap;
    return quantize(frame.axes * nearest_axis(Mat3{1}, direction) * length);
}

Result<Build> row_of_selection(const Editor& editor, const Vec3& direction, int count, double gap) {
    const Result<Build> build = copy_of_selection(editor);
    if (!build || !std::isfinite(gap)) {
        return build ? Refusal(Reason::invalid, "A gap must be finite") : build.refusal();
    }
    return repeated(*build, {.offset = step_along_axes(editor, *build, direction, gap)}, count,
                    editor.world().lattice());
}

/// Parts may overlap, but a copy that landed inside its neighbour could not be seen. Pieces go by their slots.
bool is_inside_something(const Editor& editor, const Build& build) {
    const Surroundings others(editor.world(), editor.selection().ids(), Surroundings::Land::ignored);
    return !has_pieces(build) && others.distance_to_leave(cluster_of(build, editor.world()), Vec3{0}, up);
}

}  // namespace

void select_all(Editor& editor) {
    std::vector<ObjectId> ids = editor.world().part_ids();
    std::ranges::copy(editor.world().piece_ids(), std::back_inserter(ids));
    editor.select(editor.sight().shown_of(editor.world(), std::move(ids)));
}

void toggle_cut(Editor& editor) {
    const Pixel pixel = editor.aimed_pixel().value_or(editor.sight().view.size() / 2.0);
    const double height = cut_height_for(editor.world(), editor.aim(pixel).value_or(Hit()));
    editor.set_cut(editor.sight().cut ? std::nullopt : std::optional(height));
}

std::optional<Refusal> adjust(Editor& editor, int axis, double amount) {
    const std::optional<Frame> frame = editor.frame();
    if (!frame || axis < 0 || axis > 2 || !std::isfinite(amount)) {
        return Refusal(Reason::invalid,
                       frame ? "That needs an axis and a number" : "Select up to 100000 objects first");
    }
    return submit_adjustment(editor, adjustment_along(editor.adjustment_kind(), *frame, frame->axes[axis]),
                             [&](const Adjuster& /*adjuster*/) { return amount; });
}

std::optional<Refusal> nudge(Editor& editor, const Vec3& direction) {
    const std::optional<Nudge> step = nudge_toward(editor, direction);
    return step ? submit_adjustment(editor, step->adjustment,
                                    [&](const Adjuster& adjuster) { return step->amount(adjuster, 1); })
                : std::nullopt;
}

std::optional<Refusal> delete_or_cancel(Editor& editor) {
    if (!editor.is_selecting()) {
        editor.back_out();
        return std::nullopt;
    }
    return editor.selection().ids().empty() ? std::nullopt : editor.submit(Demolish{editor.selection().ids()});
}

std::optional<Refusal> remove_aimed(Editor& editor) {
    const std::optional<Pixel> pixel = editor.aimed_pixel();
    const ObjectId id = pixel ? editor.aim(*pixel).value_or(Hit()).object : ObjectId::none;
    if (id == ObjectId::none || editor.sight().locked.contains(editor.world(), id)) {
        return std::nullopt;
    }
    const bool stores = editor.world().piece(id) && editor.pieces().options().remove_stores;
    return editor.submit(stores ? Command(StorePieces{{id}}) : Demolish{{id}});
}

std::optional<Refusal> add_sign(Editor& editor) {
    std::vector<ObjectId> ids = editor.selection().ids();
    std::erase_if(ids, [&](ObjectId id) {
        const std::optional<Part> part = editor.world().part(id);
        return !part || sign_of(*part);
    });
    if (ids.empty()) {
        return Refusal(Reason::invalid, "Select a part that has no sign");
    }
    const Part part = existing(editor.world().part(ids.front()));
    const View& view = editor.sight().view;
    const Vec3 toward_viewer =
        -view.ray_through(view.pixel_of(part.solid.position).value_or(view.size() / 2.0)).direction;
    const auto shown_area = [&](PartFace which) {
        const FaceRectangle face = face_of(part.solid, which);
        return glm::length(face.to_right) * glm::length(face.to_top) * glm::dot(face.normal, toward_viewer);
    };
    using enum PartFace;
    const PartFace face = std::ranges::max({front, back, left, right, top, bottom}, {}, shown_area);
    const bool is_dark = 0.3 * part.color.red + 0.59 * part.color.green + 0.11 * part.color.blue < 128;
    return editor.submit(SetProperties{std::move(ids),
                                       {{"sign", true},
                                        {"sign.face", std::string(name_of(face))},
                                        {"sign.color", std::string(is_dark ? "#ffffff" : "#000000")}}});
}

std::optional<Refusal> copy(Editor& editor) {
    Result<Build> build = copy_of_selection(editor);
    if (!build) {
        return build.refusal();
    }
    editor.clipboard() = std::move(*build);
    return std::nullopt;
}

std::optional<Refusal> cut(Editor& editor) {
    const Demolish demolish{editor.selection().ids()};
    std::optional<Refusal> refusal = demolish.ids.empty() ? std::nullopt : editor.session().check(demolish);
    refusal = refusal ? refusal : copy(editor);
    return refusal ? refusal : editor.submit(demolish);
}

std::optional<Refusal> paste(Editor& editor) {
    if (editor.clipboard().empty()) {
        return Refusal(Reason::invalid, "Nothing has been copied");
    }
    editor.hold(editor.clipboard());
    return std::nullopt;
}

std::optional<Refusal> center_on(Editor& editor, int axis, double coordinate) {
    const Result<Build> build = selected_objects(editor);
    if (!build || axis < 0 || axis > 2) {
        return build ? Refusal(Reason::invalid, "An axis is x, y or z") : build.refusal();
    }
    const Grid& grid = editor.world().grid();
    const double step = has_grid_pieces(*build) ? grid.lattice.spacing()[axis] : 0;
    Vec3 offset{0};
    offset[axis] = snapped(coordinate - bounds_of(*build, grid).center()[axis], step);
    return editor.submit(Translate{editor.selection().ids(), offset});
}

std::optional<Refusal> scale_to(Editor& editor, int axis, double length) {
    const Result<Build> build = selected_objects(editor);
    if (!build || axis < 0 || axis > 2) {
        return build ? Refusal(Reason::invalid, "An axis is x, y or z") : build.refusal();
    }
    const Lattice& lattice = editor.world().lattice();
    const double factor = length / bounds_of(*build, lattice).size()[axis];
    return editor.submit(Scale{editor.selection().ids(), factor, base_of(*build, lattice)});
}

std::optional<Refusal> duplicate(Editor& editor) {
    Result<Build> build = copy_of_selection(editor);
    if (!build) {
        return build.refusal();
    }
    const Lattice& lattice = editor.world().lattice();
    const bool is_in_place = !editor.handles().empty() && !has_pieces(*build);
    const Vec3 rightward = level_rightward(editor) * Frame::around(*build, editor.settings().local_axes, lattice).axes;
    const Vec3 offset = is_in_place ? Vec3{0} : step_along_axes(editor, *build, rightward, 0);
    Result<Build> twin = moved(*build, {.offset = offset}, lattice);
    const bool is_free = price_of(editor.session().rules().game.economy, *build).empty();
    const bool has_place = twin && (is_in_place || !is_inside_something(editor, *twin));
    if (!is_free || !has_place || editor.submit(PlaceBuild{std::move(*twin)})) {
        editor.hold(std::move(*build));
    }
    return std::nullopt;
}

std::optional<Refusal> repeat(Editor& editor, const Vec3& direction, int count, double gap) {
    Result<Build> copies = row_of_selection(editor, direction, count, gap);
    if (!copies) {
        return copies.refusal();
    }
    std::vector<ObjectId> row = editor.selection().ids();
    const std::optional<Refusal> refusal = editor.submit(PlaceBuild{std::move(*copies)});
    // With the original, so that a second repeat makes the row a wall.
    std::ranges::copy(editor.selection().ids(), std::back_inserter(row));
    editor.select(std::move(row));
    return refusal;
}

void suggest_repeat(Editor& editor, const Vec3& direction, int count, double gap) {
    Result<Build> copies = row_of_selection(editor, direction, count, gap);
    editor.suggest(copies ? std::optional<Command>(PlaceBuild{std::move(*copies)}) : std::nullopt);
}

GroupId selected_group(const Editor& editor) {
    const std::vector<ObjectId>& ids = editor.selection().ids();
    const GroupPath& path = editor.world().group_path_of(ids.size() > 1 ? ids.front() : ObjectId::none);
    for (std::size_t depth = 1; depth <= path.depth(); ++depth) {
        const GroupId group = path.first(depth).id();
        if (std::ranges::equal(editor.world().members_of(group), ids) && editor.session().holds_all_of(group)) {
            return group;
        }
    }
    return GroupId::none;
}

Command command_to_align(const Editor& editor, const Alignment& alignment) {
    const std::vector<ObjectId>& ids = editor.selection().ids();
    const ObjectId guide = editor.active() != ObjectId::none || ids.empty() ? editor.active() : ids.front();
    const Mat3 axes = editor.settings().local_axes ? own_axes_of(editor.world(), guide) : Mat3{1};
    const Vec3 direction = alignment.axis >= 0 && alignment.axis <= 2 ? axes[alignment.axis] : Vec3{0};
    if (alignment.distributes) {
        return Distribute{ids, direction, alignment.side};
    }
    return Align{ids, direction, alignment.side, alignment.keeps_active ? guide : ObjectId::none};
}

}  // namespace trowel
