#include "rules/copied_traits.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/targets.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/builds.hpp>

#include <algorithm>

namespace trowel {

Refusal no_such_area(ObjectId id) {
    return invalid("No area has the id " + std::to_string(static_cast<std::uint64_t>(id)));
}

Refusal no_such_blueprint(const std::string& name) {
    return invalid("No such blueprint: " + name);
}

std::optional<Refusal> check_blueprint_name(const std::string& name) {
    if (name.empty() || name.size() > max_name_bytes) {
        return invalid(name.empty() ? "A blueprint needs a name"
                                    : "That name is too long. It may have up to 100 plain letters");
    }
    // Two names must not look alike in a list.
    const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
    if (name.front() == ' ' || name.back() == ' ' || std::ranges::any_of(name, is_control)) {
        return invalid("A blueprint's name is one line, with no space at its ends");
    }
    return std::nullopt;
}

Result<Plan> plan(const Request& request, const SaveBlueprint& command) {
    if (const auto refusal = check_blueprint_name(command.name)) {
        return *refusal;
    }
    Result<Build> build = copy_of(request.world, command.ids);
    if (!build) {
        return build.refusal();
    }
    std::size_t attachment_bytes = 0;
    for (const Object& object : *build) {
        attachment_bytes += attachments_of(object).bytes();
    }
    if (attachment_bytes > max_attachment_bytes_per_command) {
        return invalid(too_many_attachments);
    }
    Plan planned;
    Blueprint blueprint{request.actor.player(), std::move(*build)};
    if (const auto refusal = keep_copied_traits(request, command, blueprint)) {
        return *refusal;
    }
    planned.other_writes.blueprints.push_back({command.name, std::move(blueprint)});
    return planned;
}

Result<Plan> plan(const Request& request, const RemoveBlueprint& command) {
    if (!request.world.blueprints().contains(command.name)) {
        return no_such_blueprint(command.name);
    }
    return Plan{.other_writes = {.blueprints = {{command.name, std::nullopt}}}};
}

Result<Plan> plan(const Request& request, const SetArea& command) {
    const bool is_new = command.id == ObjectId::none;
    if (!is_new && !request.world.areas().contains(command.id)) {
        return no_such_area(command.id);
    }
    Area area = command.area;
    std::ranges::sort(area.guests);
    area.guests.erase(std::ranges::unique(area.guests).begin(), area.guests.end());
    if (const auto flaw = find_flaw(area)) {
        return invalid(*flaw);
    }
    const auto has_joined = [&](PlayerId player) { return request.world.players().contains(player); };
    if ((area.owner != PlayerId::none && !has_joined(area.owner)) || !std::ranges::all_of(area.guests, has_joined)) {
        return invalid("An owner or a guest has not joined");
    }
    return Plan{.other_writes = {.areas = {{is_new ? request.first_id : command.id, std::move(area)}}},
                .created = is_new ? IdRange{request.first_id, 1} : IdRange()};
}

Result<Plan> plan(const Request& request, const SetGuest& command) {
    if (!request.world.areas().contains(command.id)) {
        return no_such_area(command.id);
    }
    Area area = request.world.areas().at(command.id);
    std::erase(area.guests, command.guest);
    if (command.admitted) {
        area.guests.push_back(command.guest);
    }
    return plan(request, SetArea{command.id, std::move(area)});
}

Result<Plan> plan(const Request& request, const RemoveArea& command) {
    if (!request.world.areas().contains(command.id)) {
        return no_such_area(command.id);
    }
    return Plan{.other_writes = {.areas = {{command.id, std::nullopt}}}};
}

Result<Plan> plan(const Request& request, const SetTrait& command) {
    const Holder& holder = command.key.holder;
    if (!exists(request.world, holder)) {
        return holder.kind == Holder::Kind::object ? no_such_object(ObjectId{holder.id}) : invalid("No such player");
    }
    if (!is_trait_name(command.key.name)) {
        return invalid("A trait's name must be from 1 to 64 bytes");
    }
    const auto write = trait_write(request.world, command.key, command.value);
    if (!write) {
        return invalid("A trait is at most 4096 bytes, or within 2^53 either way");
    }
    return Plan{.other_writes = {.traits = {*write}}};
}

Result<Plan> plan(const Request& request, const AddToTrait& command) {
    const std::optional<TraitValue> sum = trait_plus(request.world, command.key, command.amount);
    if (!sum) {
        return invalid("Only numbers within 2^53 either way can be added");
    }
    return plan(request, SetTrait{command.key, sum});
}

}  // namespace trowel
