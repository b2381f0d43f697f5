#include "net/visibility.hpp"

#include <algorithm>

namespace trowel {
namespace {

template <class Value>
PlayerId audience_of(const std::optional<Value>& record) {
    if constexpr (std::is_same_v<Value, Piece>) {
        return record ? record->storage.value_or(PlayerId::none) : PlayerId::none;
    } else if constexpr (std::is_same_v<Value, Trait>) {
        return record ? record->audience : PlayerId::none;
    } else {
        return PlayerId::none;
    }
}

template <class Value>
bool shows(const std::optional<Value>& record, PlayerId viewer) {
    return record && (audience_of(record) == PlayerId::none || audience_of(record) == viewer);
}

}  // namespace

Writes seen_by(PlayerId viewer, Writes contents) {
    for_each_kind_of_record(
        [&](auto& writes) { std::erase_if(writes, [&](const auto& write) { return !shows(write.value, viewer); }); },
        contents);
    return contents;
}

Writes seen_by(PlayerId viewer, const Changes& changes) {
    const auto take_seen = [&](const auto& list, auto& writes) {
        for (const auto& change : list) {
            if (shows(change.after, viewer)) {
                writes.push_back({change.id, change.after});
            } else if (shows(change.before, viewer)) {
                writes.push_back({change.id, std::nullopt});
            }
        }
    };
    Writes writes;
    for_each_kind_of_record(take_seen, changes, writes);
    return writes;
}

std::vector<PlayerId> confidants_of(const Changes& changes) {
    std::vector<PlayerId> players;
    const auto note_audiences = [&](const auto& list) {
        for (const auto& change : list) {
            for (const PlayerId player : {audience_of(change.before), audience_of(change.after)}) {
                if (player != PlayerId::none && std::ranges::count(players, player) == 0) {
                    players.push_back(player);
                }
            }
        }
    };
    for_each_kind_of_record(note_audiences, changes);
    return players;
}

}  // namespace trowel
