#pragma once

#include "values.hpp"

#include <trowel/net/room.hpp>

#include <utility>

namespace trowel::c {

/// Passes a room's events, messages and warnings on to the game's callbacks.
class RoomListener {
public:
    void set(const trowel_room_listener& callbacks) { callbacks_ = callbacks; }

    void tell_waiting() {
        for (const std::string& warning : std::exchange(waiting_, {})) {
            warn(warning);
        }
    }

    void tell(const Event& event, const Lattice& lattice) const {
        static_assert(TROWEL_EVENT_REMOVED == static_cast<int>(Event::Kind::removed));
        static_assert(TROWEL_GRANT == static_cast<int>(Action::grant) &&
                      TROWEL_RESTORE == static_cast<int>(Action::restore));
        if (callbacks_.event == nullptr) {
            return;
        }
        const Edit& edit = event.edit;
        const trowel_object before = edit.before ? to_c(edit.id, *edit.before, lattice) : trowel_object{};
        const trowel_object after = edit.after ? to_c(edit.id, *edit.after, lattice) : trowel_object{};
        const trowel_event given{static_cast<std::int32_t>(event.kind),
                                 static_cast<std::int32_t>(edit.action),
                                 to_c(event.player),
                                 to_c(edit.id),
                                 edit.before ? &before : nullptr,
                                 edit.after ? &after : nullptr,
                                 event.entry};
        callbacks_.event(callbacks_.user, &given);
    }

    void tell(const Tell& message) const {
        if (callbacks_.message != nullptr) {
            callbacks_.message(callbacks_.user, to_c(message.player), message.text.c_str());
        }
    }

    /// A room warns as it opens its world, before the game can have set a listener.
    void warn(const std::string& warning) {
        constexpr std::size_t most_waiting = 16;
        if (callbacks_.warning != nullptr) {
            callbacks_.warning(callbacks_.user, warning.c_str());
        } else if (waiting_.size() < most_waiting) {
            waiting_.push_back(warning);
        }
    }

private:
    trowel_room_listener callbacks_{};
    std::vector<std::string> waiting_;
};

}  // namespace trowel::c
