#include "base/huge_pages.hpp"
#include "rules/copied_traits.hpp"
#include "rules/new_groups.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "world/built_in_attachments.hpp"
#include "world/group_paths.hpp"
#include "world/id_lists.hpp"
#include "world/record_descriptions.hpp"

namespace trowel {
namespace {

Result<Object> new_object(const Request& request, Part part) {
    if (!request.game.parts.allowed) {
        return Refusal(Reason::not_allowed, "This game has pieces, and no parts");
    }
    if (const auto refusal = check_sound(part)) {
        return *refusal;
    }
    part.placed_by = request.actor.player();
    part.put_at.reset();
    return Object(std::move(part));
}

Result<Object> new_object(const Request& request, const Piece& model) {
    Result<Piece> piece = new_piece(request, model.name, model.variant);
    if (!piece) {
        return piece.refusal();
    }
    piece->placement = model.placement;
    // The copy may be from before the palette made its kind free, or put it on the grid.
    if (model.placement.spot.has_value() != piece->is_free()) {
        piece->form = model.placement.spot ? Form{SlotKind::free} : model.form;
    }
    if (!model.attachments.is_sound()) {
        return invalid(unsound_attachments);
    }
    if (!model.group_path.is_sound()) {
        return invalid(unsound_groups);
    }
    piece->group = model.group;
    piece->group_path = model.group_path;
    piece->attachments = model.attachments;
    piece = ground_within_bounds(request.world, std::move(*piece));
    return piece ? Result<Object>(std::move(*piece)) : piece.refusal();
}

Result<Object> new_object(const Request& request, const Object& model) {
    return std::visit([&](const auto& either) { return new_object(request, either); }, model);
}

/// A player's copy of an object comes without what only the game may attach, which could otherwise be forged.
void drop_forbidden_attachments(const Request& request, Object& object) {
    const auto* piece = std::get_if<Piece>(&object);
    const auto is_forbidden = [&](const auto& entry) {
        const bool is_property = piece == nullptr
                                     ? is_built_in(entry.first)
                                     : entry.first == sign_attachment && request.world.grid().sign_on(*piece);
        return !is_property && !may_attach(request, entry.first);
    };
    Attachments& attachments = attachments_of(object);
    if (std::ranges::any_of(attachments.all(), is_forbidden)) {
        Attachments::Map kept = attachments.all();
        std::erase_if(kept, is_forbidden);
        attachments = Attachments(std::move(kept));
    }
}

template <class Model>
Result<Plan> plan_placing(const Request& request, const std::vector<Model>& models,
                          const CopiedTraits& as_copied = {}) {
    if (const auto refusal = check_count(models.size())) {
        return *refusal;
    }
    Plan planned{.created = {request.first_id, static_cast<std::uint32_t>(models.size())}};
    reserve_in_huge_pages(planned.edits, models.size());
    NewGroups groups(request.world.last_group());
    std::size_t attachment_bytes = 0;
    std::size_t trait_bytes = 0;
    for (const Model& model : models) {
        Result<Object> object = new_object(request, model);
        if (!object) {
            return object.refusal();
        }
        const ObjectId id = planned.created[planned.edits.size()];
        if (Attachments& attachments = attachments_of(*object); !attachments.empty()) {
            trait_bytes += take_copied_traits(request, as_copied, id, *object, planned.other_writes);
            drop_forbidden_attachments(request, *object);
            attachment_bytes += attachments.bytes();
            if (std::max(attachment_bytes, trait_bytes) > max_attachment_bytes_per_command) {
                return invalid(attachment_bytes > trait_bytes ? too_many_attachments : too_many_copied_traits);
            }
        }
        groups.renumber(*object);
        planned.edits.push_back({Action::place, id, std::nullopt, std::move(*object)});
    }
    return planned;
}

}  // namespace

Result<Plan> plan(const Request& request, const PlaceParts& command) {
    return plan_placing(request, command.parts);
}

Result<Plan> plan(const Request& request, const PlaceBuild& command) {
    return plan_placing(request, command.build, command.traits);
}

Result<Plan> plan(const Request& request, const Demolish& command) {
    std::vector<ObjectId> ids = command.ids;
    sort_and_drop_repeats(ids);
    if (const auto refusal = check_count(ids.size())) {
        return *refusal;
    }
    Plan planned;
    planned.edits.reserve(ids.size());
    for (const ObjectId id : ids) {
        std::optional<Object> object = request.world.object(id);
        // The game may clear out a storage. A player could use that to get round the rules of where a piece stood.
        if (!object || (is_stored(*object) && !request.actor.is_game())) {
            return not_standing(request.world, id);
        }
        planned.edits.push_back({Action::demolish, id, std::move(object)});
    }
    return planned;
}

}  // namespace trowel
