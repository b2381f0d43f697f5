#include "world/trait_writes.hpp"

#include "world/decay.hpp"

namespace trowel {

bool exists(const World& world, const Holder& holder) {
    if (holder.kind == Holder::Kind::player) {
        return world.players().contains(static_cast<PlayerId>(holder.id));
    }
    if (holder.kind == Holder::Kind::object) {
        return world.contains(ObjectId{holder.id}) || world.areas().contains(ObjectId{holder.id});
    }
    // A team that the game has lost keeps its traits, as a lost piece does.
    return holder == Holder() || (holder.kind == Holder::Kind::team && holder.id != 0 && holder.id <= UINT32_MAX);
}

PlayerId audience_of(const World& world, const Holder& holder) {
    if (holder.kind != Holder::Kind::object) {
        return holder.kind == Holder::Kind::player ? static_cast<PlayerId>(holder.id) : PlayerId::none;
    }
    const std::optional<Piece> piece = world.piece(ObjectId{holder.id});
    return piece ? piece->storage.value_or(PlayerId::none) : PlayerId::none;
}

std::optional<Write<TraitKey, Trait>> trait_write(const World& world, const TraitKey& key,
                                                  const std::optional<TraitValue>& value) {
    if (!exists(world, key.holder) || !is_trait_name(key.name) || (value && !is_sound(*value))) {
        return std::nullopt;
    }
    std::optional<TraitValue> written = value;
    if (const std::int64_t wear = wear_of(world, key); wear > 0) {
        written = value ? value : world.default_trait(key);
        if (auto* number = written ? std::get_if<std::int64_t>(&*written) : nullptr) {
            *number = std::min(*number + wear, max_trait_number);
        }
    }
    return Write<TraitKey, Trait>{key, written ? std::optional(Trait{*written, audience_of(world, key.holder)})
                                               : std::nullopt};
}

std::optional<TraitValue> trait_plus(const World& world, const TraitKey& key, std::int64_t amount) {
    if (!is_sound(amount) || std::holds_alternative<std::string>(world.trait(key).value_or(TraitValue()))) {
        return std::nullopt;
    }
    return world.number(key) + amount;
}

}  // namespace trowel
