#pragma once

#include "formats/script/operations.hpp"
#include "life.hpp"

namespace trowel::app {

/// A room for one script, with all that this program can do.
class LocalRoom final : public script::RoomVenue {
public:
    LocalRoom(World world, RoomOptions options, Life life)
        : RoomVenue(std::move(world), completed(std::move(options), life, last_refusal_)), life_(std::move(life)) {}

    [[nodiscard]] std::span<const script::Operation> own_operations() const override;
    [[nodiscard]] const Life& life() const { return life_; }

    /// Answers why, if what came to rest could not be saved.
    [[nodiscard]] std::optional<Refusal> step(std::size_t ticks) {
        last_refusal_.reset();
        room().step(ticks);
        return last_refusal_;
    }

private:
    [[nodiscard]] static RoomOptions completed(RoomOptions options, const Life& life, std::optional<Refusal>& refusal) {
        options.activities = life.activities;
        options.on_answer = [&refusal](const Answer& answer) { refusal = answer.refusal; };
        return options;
    }

    Life life_;
    std::optional<Refusal> last_refusal_;
};

}  // namespace trowel::app
