#include "world_owner.hpp"

#include "common/given.hpp"

namespace trowel::c {
namespace {

/// Calls `tell(id, before, after)` for each change, with what `convert(id, value)` makes of its two ends.
template <class Id, class Value, class Convert, class Tell>
void tell_each(const std::vector<Change<Id, Value>>& changes, Convert convert, Tell tell) {
    for (const auto& [id, before, after] : changes) {
        const auto old_value = before ? std::optional(convert(id, *before)) : std::nullopt;
        const auto new_value = after ? std::optional(convert(id, *after)) : std::nullopt;
        tell(to_c(id), old_value ? &*old_value : nullptr, new_value ? &*new_value : nullptr);
    }
}

}  // namespace

trowel_status WorldOwner::alone(const std::function<trowel_status()>& work) {
    if (is_busy_) {
        return answer(TROWEL_BUSY, "A callback may read the world, but not change it");
    }
    is_busy_ = true;
    const trowel_status status = guarded(work);
    const trowel_status outcome = guarded([&] {
        const std::string detail = trowel_last_detail();
        while (!waiting_.empty()) {
            const std::function<void()> next = std::move(waiting_.front());
            waiting_.pop_front();
            next();
        }
        return answer(status, detail);
    });
    is_busy_ = false;
    return outcome;
}

trowel_status WorldOwner::in_turn(std::function<void()> work) {
    waiting_.push_back(std::move(work));
    return is_busy_ ? answer(TROWEL_OK) : alone([] { return answer(TROWEL_OK); });
}

trowel_status WorldOwner::set_hook(std::int32_t which, trowel_hook hook, void* user) {
    return alone([&] {
        hooks->set(which, hook, user);
        return answer(TROWEL_OK);
    });
}

trowel_status WorldOwner::watch(const trowel_watcher& watcher) {
    return give(&watcher_, watcher);
}

trowel_status WorldOwner::set_scenery(std::uint64_t key, const trowel_solid* solids, std::size_t count) {
    return alone([&] {
        std::vector<Solid> set;
        for (const trowel_solid& solid : given_list(solids, count, "list of solids")) {
            set.push_back(from_c(solid));
        }
        if (const auto flaw = bindings::find_flaw(set)) {
            return answer(TROWEL_INVALID, *flaw);
        }
        scenery->set(key, std::move(set));
        on_scenery_change();
        return answer(TROWEL_OK);
    });
}

trowel_status WorldOwner::set_obstacles(const trowel_obstacles* callbacks) {
    return alone([&] {
        const EngineObstacles given(callbacks != nullptr ? *callbacks : trowel_obstacles{});
        if (!obstacles_) {
            obstacles_ = std::make_shared<EngineObstacles>(given);
            add_obstacles(obstacles_);
        }
        *obstacles_ = given;
        on_scenery_change();
        return answer(TROWEL_OK);
    });
}

/// A callback may replace the watcher, so each one is looked up anew.
void WorldOwner::tell_watcher(const Changes& changes) const {
    const Changes net = changes.net();
    for (const auto& change : net.players) {
        tell(watcher_.player, to_c(change.id));
    }
    if (watcher_.object != nullptr) {
        const Lattice& lattice = world.interpreter->world().lattice();
        const auto convert = [&](ObjectId id, const Object& object) { return to_c(id, object, lattice); };
        const auto tell_of_object = [&](trowel_id /*id*/, const trowel_object* before, const trowel_object* after) {
            tell(watcher_.object, before, after);
        };
        tell_each(net.parts, convert, tell_of_object);
        tell_each(net.pieces, convert, tell_of_object);
    }
    if (watcher_.area != nullptr) {
        const auto convert = [](ObjectId /*id*/, const Area& area) { return to_c(area); };
        tell_each(net.areas, convert, [&](auto... arguments) { tell(watcher_.area, arguments...); });
    }
    if (watcher_.trait != nullptr) {
        for (const auto& change : net.traits) {
            tell_of_trait(change.id);
        }
    }
}

/// C has no holder for a team.
void WorldOwner::tell_of_trait(const TraitKey& key) const {
    if (key.holder.kind != Holder::Kind::team) {
        tell(watcher_.trait, to_c(key.holder), key.name.c_str());
        return;
    }
    for (const auto& [id, player] : world.interpreter->world().players()) {
        if (Holder::of(player.team) == key.holder) {
            tell(watcher_.trait, to_c(Holder::of(id)), key.name.c_str());
        }
    }
}

}  // namespace trowel::c
