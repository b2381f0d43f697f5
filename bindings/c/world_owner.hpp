#pragma once

#include "callback_hooks.hpp"
#include "engine_obstacles.hpp"

#include <trowel/world/scenery.hpp>

#include <deque>

namespace trowel::c {

/// What a room and a replica have in common: each keeps a world, and calls the game back.
class WorldOwner {
public:
    WorldOwner() = default;
    WorldOwner(const WorldOwner&) = delete;
    WorldOwner& operator=(const WorldOwner&) = delete;

    /// Does the work, unless this is within one of the owner's own callbacks.
    [[nodiscard]] trowel_status alone(const std::function<trowel_status()>& work);
    /// Does it now, or if this is within a callback, once the call that led to that has finished.
    [[nodiscard]] trowel_status in_turn(std::function<void()> work);

    [[nodiscard]] trowel_status set_hook(std::int32_t which, trowel_hook hook, void* user);
    [[nodiscard]] trowel_status watch(const trowel_watcher& watcher);
    [[nodiscard]] trowel_status set_scenery(std::uint64_t key, const trowel_solid* solids, std::size_t count);
    [[nodiscard]] trowel_status set_obstacles(const trowel_obstacles* callbacks);
    void tell_watcher(const Changes& changes) const;

    Loans loans;
    trowel_world world{.loans = &loans};
    Callback<trowel_text_callback> log;
    std::shared_ptr<CallbackHooks> hooks = std::make_shared<CallbackHooks>(world, log);
    std::shared_ptr<Scenery> scenery = std::make_shared<Scenery>();
    std::function<void()> on_scenery_change;
    /// Is called the first time that there are obstacles, so that a game without any does not pay for them.
    std::function<void(std::shared_ptr<const Obstacles>)> add_obstacles;

private:
    template <class Function, class... Arguments>
    void tell(Function function, Arguments... arguments) const {
        if (function != nullptr) {
            function(watcher_.user, arguments...);
        }
    }

    void tell_of_trait(const TraitKey& key) const;

    trowel_watcher watcher_{};
    std::shared_ptr<EngineObstacles> obstacles_;
    bool is_busy_ = false;
    std::deque<std::function<void()>> waiting_;
};

/// Submits the command that `make_command` gives, and writes the first id that it makes. A bad argument may throw
/// there.
[[nodiscard]] trowel_status submit(const trowel_asker& asker, const std::function<Command()>& make_command,
                                   trowel_id* first = nullptr) noexcept;

/// Answers with `work(world)`.
template <class Work>
[[nodiscard]] trowel_status reading(const trowel_world* world, Work work) noexcept {
    return guarded([&] { return work(given(world, "world").interpreter->world()); });
}

/// Answers with `work(world, loan)`. A function has a loan for each index.
template <class Work>
[[nodiscard]] trowel_status lending(const trowel_world* world, Work work, std::size_t index = 0) noexcept {
    return reading(world, [&](const World& target) {
        return world->loans->renew([&](Loan& loan) { return work(target, loan); }, index);
    });
}

[[nodiscard]] WorldOwner& owner_of(trowel_room& room);
[[nodiscard]] WorldOwner& owner_of(trowel_replica& replica);
/// The room's answer to its last command, if that has come since this was last called.
std::optional<Answer> take_newest_answer(trowel_replica& replica);
[[nodiscard]] PlayerId player_of(const trowel_replica& replica);

}  // namespace trowel::c
