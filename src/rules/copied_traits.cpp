#include "rules/copied_traits.hpp"

#include "rules/access.hpp"
#include "world/id_lists.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/free_pieces.hpp>
#include <trowel/rules/visibility.hpp>

namespace trowel {
namespace {

constexpr const char* source_attachment = "trowel:source";

bool is_copied(const Game& game, const std::string& name) {
    const auto found = game.traits.find(name);
    return found != game.traits.end() && found->second.copied;
}

bool copies_any_trait(const Game& game) {
    return std::ranges::any_of(game.traits, [](const auto& entry) { return entry.second.copied; });
}

Traits copied_traits_of(const World& world, const Game& game, ObjectId id) {
    Traits traits;
    for (const auto& [key, trait] : world.written_traits(Holder::of(id))) {
        if (trait && is_copied(game, key.name)) {
            traits[key.name] = world.trait(key).value_or(trait->value);
        }
    }
    return traits;
}

/// Otherwise a player could read a hidden trait by copying its object onto their own land.
void drop_hidden_traits(const Request& request, ObjectId source, Traits& traits) {
    std::erase_if(traits, [&](const auto& trait) {
        const TraitKey key{Holder::of(source), trait.first};
        return !request.actor.is_game() && seen_by_of(request.game, key) == SeenBy::builders &&
               !may_see(request.rules, request.world, request.actor.player(), key);
    });
}

std::size_t bytes_of(const Traits& traits) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : traits) {
        const auto* text = std::get_if<std::string>(&value);
        bytes += name.size() + (text != nullptr ? text->size() : sizeof(std::int64_t));
    }
    return bytes;
}

/// An object that has no room for another attachment goes without.
void name_source(Object& copy, ObjectId id, Attachment fields = {}) {
    fields["id"] = static_cast<double>(id);
    Attachments attachments = attachments_of(copy);
    attachments.set(source_attachment, fields);
    if (attachments.is_sound()) {
        attachments_of(copy) = std::move(attachments);
    }
}

template <class Value>
const Value* field_of_source(const Object& copy, const char* name) {
    const Attachment* source = attachments_of(copy).find(source_attachment);
    return source != nullptr && source->contains(name) ? std::get_if<Value>(&source->at(name)) : nullptr;
}

bool is_same_kind(const Object& first, const Object& second) {
    const auto* piece = std::get_if<Piece>(&first);
    return first.index() == second.index() && (piece == nullptr || piece->name == std::get<Piece>(second).name);
}

Traits traits_in(const CopiedTraits& all, ObjectId source) {
    const auto found = all.find(source);
    return found != all.end() ? found->second : Traits();
}

/// A client may name any source for any object. A blueprint's hidden traits are only for those who could see them when
/// it was saved, since whoever pastes it can read them from their own copy.
Traits traits_from_blueprint(const Request& request, const Blueprint& blueprint, const Object& copy) {
    const auto* index = field_of_source<double>(copy, "index");
    if (index == nullptr || *index < 0 || *index >= static_cast<double>(blueprint.build.size())) {
        return {};
    }
    const Object& original = blueprint.build[static_cast<std::size_t>(*index)];
    Traits traits = is_same_kind(copy, original) ? traits_in(blueprint.traits, source_of(original)) : Traits();
    if (!request.actor.is_game() &&
        !is_builder_of(request.rules, request.world, request.actor.player(), Holder::of(blueprint.author))) {
        std::erase_if(traits, [&](const auto& trait) {
            return seen_by_of(request.game, {Holder(), trait.first}) == SeenBy::builders;
        });
    }
    return traits;
}

Traits traits_for(const Request& request, const CopiedTraits& as_copied, const Object& copy) {
    const ObjectId source = source_of(copy);
    if (const auto* name = field_of_source<std::string>(copy, "blueprint")) {
        const auto found = request.world.blueprints().find(*name);
        return found != request.world.blueprints().end() ? traits_from_blueprint(request, found->second, copy)
                                                         : Traits();
    }
    Traits traits;
    if (as_copied.contains(source)) {
        traits = as_copied.at(source);
    } else if (request.world.stands(source) && is_same_kind(copy, existing(request.world.object(source)))) {
        traits = copied_traits_of(request.world, request.game, source);
    }
    drop_hidden_traits(request, source, traits);
    return traits;
}

}  // namespace

CopiedTraits remember_sources(Build& build, std::vector<ObjectId> ids, const World& world, const Game& game) {
    CopiedTraits all;
    if (!copies_any_trait(game)) {
        return all;
    }
    ids = with_carried(world, std::move(ids));
    // Every object is named, since a client cannot tell which have traits that it does not see.
    for (std::size_t index = 0; index < std::min(ids.size(), build.size()); ++index) {
        name_source(build[index], ids[index]);
        all[ids[index]] = copied_traits_of(world, game, ids[index]);
    }
    return all;
}

std::optional<Refusal> keep_copied_traits(const Request& request, const SaveBlueprint& command, Blueprint& blueprint) {
    const std::vector<ObjectId> ids =
        copies_any_trait(request.game) ? with_carried(request.world, command.ids) : std::vector<ObjectId>();
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        Traits traits = copied_traits_of(request.world, request.game, ids[index]);
        drop_hidden_traits(request, ids[index], traits);
        bytes += bytes_of(traits);
        if (bytes > max_attachment_bytes_per_command) {
            return invalid(too_many_copied_traits);
        }
        if (!traits.empty()) {
            name_source(blueprint.build[index], ids[index],
                        {{"blueprint", command.name}, {"index", static_cast<double>(index)}});
            blueprint.traits[ids[index]] = std::move(traits);
        }
    }
    return std::nullopt;
}

std::size_t take_copied_traits(const Request& request, const CopiedTraits& as_copied, ObjectId id, Object& object,
                               Writes& writes) {
    if (attachments_of(object).find(source_attachment) == nullptr) {
        return 0;
    }
    const Traits traits = traits_for(request, as_copied, object);
    attachments_of(object).set(source_attachment, std::nullopt);
    for (const auto& [name, value] : traits) {
        if (is_copied(request.game, name) && is_sound(value)) {
            writes.traits.push_back({{Holder::of(id), name}, Trait{value}});
        }
    }
    return bytes_of(traits);
}

ObjectId source_of(const Object& copy) {
    const auto* id = field_of_source<double>(copy, "id");
    const bool is_id = id != nullptr && *id >= 1 && *id <= static_cast<double>(max_trait_number);
    return is_id ? ObjectId{static_cast<std::uint64_t>(*id)} : ObjectId::none;
}

}  // namespace trowel
