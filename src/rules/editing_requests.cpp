#include "rules/footing.hpp"
#include "rules/part_change.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/reshaping.hpp"
#include "rules/targets.hpp"
#include "world/built_in_attachments.hpp"
#include "world/quantization.hpp"
#include "world/record_descriptions.hpp"

// The commands that change objects which stand, and leave them standing.
namespace trowel {
namespace {

Result<Plan> deforming(Result<Plan> planned, bool deforms = true) {
    if (planned) {
        planned->deforms = deforms;
    }
    return planned;
}

/// Objects that move as one keep their places among each other, unless the ground lifts or lowers one of them.
Result<Plan> deforming_if_grounded(const World& world, Result<Plan> planned) {
    const auto follows_ground = [&](const Edit& edit) {
        const auto* piece = std::get_if<Piece>(edit.arriving());
        return piece != nullptr && is_grounded(world, *piece);
    };
    const bool deforms = planned && std::ranges::any_of(planned->edits, follows_ground);
    return deforming(std::move(planned), deforms);
}

Result<Object> grounded(const World& world, Result<Object> object) {
    if (!object || std::holds_alternative<Part>(*object)) {
        return object;
    }
    Result<Piece> piece = ground_within_bounds(world, std::get<Piece>(std::move(*object)));
    return piece ? Result<Object>(std::move(*piece)) : piece.refusal();
}

Result<Object> checked(Part part) {
    const std::optional<Refusal> refusal = check_sound(part);
    return refusal ? Result<Object>(*refusal) : Object(std::move(part));
}

template <class Reshape>
Result<Plan> plan_reshaping(const World& world, const std::vector<ObjectId>& ids, Reshape reshape) {
    return plan_edits(world, ids, Action::move, [&](Object object) -> Result<Object> {
        auto* part = std::get_if<Part>(&object);
        if (part == nullptr) {
            return invalid("Pieces cannot be resized");
        }
        part->solid = reshape(part->solid);
        return checked(std::move(*part));
    });
}

bool is_of_sign(const Properties::value_type& property) {
    return property.first == "sign" || property.first.starts_with("sign.");
}

/// The piece's kind has a sign. Setting `sign` itself starts again from the kind's, which is all that `false` does.
Result<Object> written_on(Piece piece, Properties properties, const Grid& grid) {
    std::erase_if(properties, [](const auto& property) { return !is_of_sign(property); });
    if (properties.erase("sign") > 0) {
        set_sign(piece.attachments, std::nullopt);
    }
    if (properties.empty()) {
        return Object(std::move(piece));
    }
    Part board;
    set_sign(board, grid.sign_on(piece));
    (*part_change_of(properties))(board);
    set_sign(piece.attachments, sign_of(board));
    const auto flaw = find_flaw(piece.attachments);
    return flaw ? Result<Object>(invalid(*flaw)) : Object(std::move(piece));
}

bool has_variant(const World& world, const Piece& piece, const std::string& variant) {
    const PieceKind* kind = world.grid().kind_named(piece.name);
    return variant.empty() || (kind != nullptr && kind->variant_named(variant) != nullptr);
}

}  // namespace

Result<Plan> plan(const Request& request, const Reposition& command) {
    const auto& [rotation, pivot, offset] = command.motion;
    if (!is_finite(offset)) {
        return invalid("An offset must be finite");
    }
    if (!is_within_limits(pivot)) {
        return past_coordinate_limit();
    }
    const World& world = request.world;
    const Motion motion{rotation, quantize(pivot), quantize(offset)};
    bool has_pieces = false;
    Result<Plan> planned = plan_edits_in_place(world, command.ids, Action::move, [&](Object& object) {
        if (auto* part = std::get_if<Part>(&object)) {
            return move_part(*part, motion);
        }
        has_pieces = true;
        return replace_with(grounded(world, moved(std::move(object), motion, world.lattice())), object);
    });
    return has_pieces ? deforming_if_grounded(world, std::move(planned)) : std::move(planned);
}

Result<Plan> plan_offsets(const World& world, const std::map<ObjectId, Vec3>& offsets) {
    Plan planned{.deforms = true};
    for (const auto& [id, offset] : offsets) {
        Result<Object> after = grounded(world, moved(as_grabbed(world, id), {.offset = offset}, world.lattice()));
        if (!after) {
            return after.refusal();
        }
        planned.edits.push_back({Action::move, id, world.object(id), std::move(*after)});
    }
    return planned;
}

Result<Plan> plan(const Request& request, const Translate& command) {
    return plan(request, Reposition{command.ids, {.offset = command.offset}});
}

Result<Plan> plan(const Request& request, const Turn& command) {
    const Result<Motion> motion = Motion::turning(command.axis, command.degrees, command.pivot);
    return motion ? plan(request, Reposition{command.ids, *motion}) : motion.refusal();
}

Result<Plan> plan(const Request& request, const Mirror& command) {
    if (command.plane.axis < 0 || command.plane.axis > 2 || !std::isfinite(command.plane.position)) {
        return invalid("A mirror is across x, y or z, at a finite place");
    }
    Reflector reflector(request.world.grid(), command.plane);
    const auto reflect = [&](const Object& object) { return grounded(request.world, reflector.image_of(object)); };
    return deforming_if_grounded(request.world, plan_edits(request.world, command.ids, Action::move, reflect));
}

Result<Plan> plan(const Request& request, const Resize& command) {
    const std::optional<Vec3> direction = direction_of(command.direction);
    if (!direction || !std::isfinite(command.distance)) {
        return invalid("A resize needs a direction, and a finite distance");
    }
    const auto stretch = [&](const Solid& solid) { return stretched(solid, *direction, command.distance); };
    return deforming(plan_reshaping(request.world, command.ids, stretch));
}

Result<Plan> plan(const Request& request, const Scale& command) {
    if (!std::isfinite(command.factor) || !is_finite(command.pivot)) {
        return invalid("A scale's factor and pivot must be finite");
    }
    if (command.factor <= 0) {
        return invalid("A size must be above zero");
    }
    const auto scale = [&](const Solid& solid) { return scaled(solid, command.factor, command.pivot); };
    // Growing also magnifies the depth by which parts that touch may penetrate.
    return deforming(plan_reshaping(request.world, command.ids, scale), command.factor > 1);
}

Result<Plan> plan(const Request& request, const SetProperties& command) {
    Properties of_parts = command.properties;
    const auto given_variant = of_parts.extract("variant");
    const std::string* variant = given_variant ? std::get_if<std::string>(&given_variant.mapped()) : nullptr;
    const Result<PartChange> change = part_change_of(of_parts);
    if (!change || (given_variant && variant == nullptr)) {
        return change ? invalid("A variant is a name") : change.refusal();
    }
    const bool has_sign = std::ranges::any_of(of_parts, is_of_sign);
    const auto takes_sign = [&](const Piece& piece) { return has_sign && request.world.grid().sign_on(piece); };
    Result<Plan> planned = plan_edits(request.world, command.ids, Action::alter, [&](Object object) {
        if (auto* part = std::get_if<Part>(&object)) {
            (*change)(*part);
            return checked(std::move(*part));
        }
        auto& piece = std::get<Piece>(object);
        if (variant != nullptr && has_variant(request.world, piece, *variant)) {
            piece.variant = *variant;
        }
        return takes_sign(piece) ? written_on(std::move(piece), of_parts, request.world.grid())
                                 : Result<Object>(std::move(piece));
    });
    if (!planned) {
        return planned;
    }
    // What a property does not apply to is left out, so that it need not be the player's to edit.
    std::erase_if(planned->edits, [&](const Edit& edit) {
        const auto* piece = std::get_if<Piece>(edit.arriving());
        return piece == nullptr ? of_parts.empty()
                                : !takes_sign(*piece) && (variant == nullptr || piece->variant != *variant);
    });
    for (Edit& edit : planned->edits) {
        edit.action = action_between(*edit.leaving(), *edit.arriving());
        // So a part that is anchored as it falls stops where it is.
        if (edit.action == Action::move && std::holds_alternative<Part>(*edit.arriving())) {
            Part part = std::get<Part>(as_grabbed(request.world, edit.id));
            (*change)(part);
            edit.after = std::move(part);
        }
    }
    return planned->edits.empty() ? invalid("None of these objects takes that") : deforming(std::move(planned));
}

Result<Plan> plan(const Request& request, const SetAttachment& command) {
    if (!may_attach(request, command.name)) {
        return Refusal(Reason::not_allowed, "The game's rules.attachments does not list that name");
    }
    // Neighbours that had the same attachments share the result, and none is built once the command is too large.
    std::optional<std::pair<Attachments, Attachments>> last;
    std::size_t bytes = 0;
    return plan_edits(request.world, command.ids, Action::alter, [&](Object object) -> Result<Object> {
        Attachments& attachments = attachments_of(object);
        if (!last || last->first != attachments) {
            last.emplace(attachments, attachments);
            last->second.set(command.name, command.value);
        }
        attachments = last->second;
        bytes += attachments.bytes();
        if (!attachments.is_sound() || bytes > max_attachment_bytes_per_command) {
            return invalid(find_flaw(attachments).value_or(too_many_attachments));
        }
        return object;
    });
}

}  // namespace trowel
