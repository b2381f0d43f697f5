#include "net/room/client_stream.hpp"

#include "world/finding.hpp"
#include "world/id_lists.hpp"
#include "world/record_descriptions.hpp"

#include <functional>
#include <iterator>

namespace trowel {

ClientStream::ClientStream(const World& world, PlayerId viewer, double interest_radius)
    : world_(world), viewer_(viewer), interest_(interest_radius), relevant_(world, interest_, viewer) {}

Writes ClientStream::start() {
    static_assert(record_kind_count == 6, "Send the new kind here, and its changes in add_records");
    Writes writes{.traits = world_.written_traits(Holder())};
    for (const auto& [id, player] : world_.players()) {
        writes.players.push_back({id, player});
        std::ranges::move(world_.written_traits(Holder::of(id)), std::back_inserter(writes.traits));
    }
    std::erase_if(writes.traits, [&](const auto& write) { return !relevant_.shows(write.value); });
    for (const auto& [id, area] : world_.areas()) {
        writes.areas.push_back({id, area});
    }
    for (const auto& entry : world_.blueprints()) {
        blueprints_.note_change(entry.first);
    }
    due_ = world_.stored_in(viewer_);
    std::ranges::copy(world_.stored_in(PlayerId::none), std::back_inserter(due_));
    return writes;
}

Writes ClientStream::next(std::span<const CommitSummary> summaries, OwnEdits own, std::size_t most_objects) {
    Writes writes;
    for (const CommitSummary& each : summaries) {
        stale_.add(each.bulk);
        for (const std::string& name : each.blueprints) {
            blueprints_.note_change(name);
        }
    }
    review_objects(summaries, std::move(own.objects));
    for (const std::string& name : own.blueprints) {
        work_ += blueprints_.add_whole(name, writes);
    }
    const std::size_t enough = work() + most_objects;
    while (work() < enough && advance(writes)) {
    }
    // Or the page might have two pieces in one slot.
    if (relevant_.sends_piece_near(stale_.former_cells)) {
        review_stale_pieces();
    }
    for (const CommitSummary& each : summaries) {
        add_records(each, writes);
    }
    relevant_.take_writes(writes);
    return writes;
}

void ClientStream::review_objects(std::span<const CommitSummary> summaries, std::vector<ObjectId> own) {
    // A page's own work stays in its sight wherever it went, so that it can be selected.
    if (!own.empty()) {
        relevant_.keep_edited(own);
    }
    std::vector<ObjectId> ids = std::move(own);
    for (const CommitSummary& each : summaries) {
        ids.insert(ids.end(), each.objects.begin(), each.objects.end());
    }
    sort_and_drop_repeats(ids);
    for (const ObjectId id : ids) {
        stale_.parts.erase(id);
        stale_.pieces.erase(id);
        relevant_.review(id, true);
    }
    for (const CommitSummary& each : summaries) {
        for (const GroupId group : each.left_groups) {
            relevant_.review(group);
        }
    }
}

void ClientStream::review_lowest(IdSet& stale) {
    for (const ObjectId id : stale.take_lowest()) {
        relevant_.review(id, true);
    }
}

/// All together, since they may have moved into each other's slots.
void ClientStream::review_stale_pieces() {
    while (stale_.pieces.size() > 0) {
        review_lowest(stale_.pieces);
    }
    stale_.former_cells = {};
}

/// Of a trait that a page may not see, it does not learn even the name.
void ClientStream::add_records(const CommitSummary& summary, Writes& writes) const {
    for (const auto& change : summary.others.players) {
        writes.players.push_back({change.id, change.after});
    }
    for (const auto& change : summary.others.areas) {
        writes.areas.push_back({change.id, change.after});
    }
    for (const auto& [key, before, after] : summary.others.traits) {
        const bool is_relevant = key.holder.kind != Holder::Kind::object || relevant_.contains(ObjectId{key.holder.id});
        if (is_relevant && (relevant_.shows(before) || relevant_.shows(after))) {
            writes.traits.push_back({key, relevant_.shows(after) ? after : std::nullopt});
        }
    }
}

bool ClientStream::advance(Writes& writes) {
    if (advance_loading(writes)) {
        return true;
    }
    is_loaded_ = true;
    const bool is_stale = stale_.parts.size() + stale_.pieces.size() > 0;
    if (stale_.parts.size() > 0) {
        review_lowest(stale_.parts);
    } else {
        review_stale_pieces();
    }
    return is_stale;
}

bool ClientStream::advance_loading(Writes& writes) {
    if (due_.empty()) {
        due_ = relevant_.take_doubtful();
    }
    if (!due_.empty()) {
        relevant_.review(due_.back(), false);
        due_.pop_back();
    } else if (const std::optional<Bounds> column = interest_.step()) {
        line_up(*column);
    } else if (blueprints_.has_unsent()) {
        work_ += blueprints_.add_next(writes);
    } else {
        return false;
    }
    return true;
}

void ClientStream::line_up(const Bounds& column) {
    // Sorting more would hold up the room, and the tree's own order keeps neighbours together.
    constexpr std::size_t most_sorted = 32'768;
    due_.clear();
    for_each_object_near(world_, column, [&](const ObjectTable& table, std::uint32_t row) {
        due_.push_back(table.id_at(row));
        return true;
    });
    work_ += 1 + std::min(due_.size(), most_sorted) / 2;
    if (due_.size() <= most_sorted) {
        put_nearest_last();
    }
}

void ClientStream::put_nearest_last() {
    const Vec3& focus = interest_.focus();
    std::vector<std::pair<double, ObjectId>> nearest_last;
    for (const ObjectId id : due_) {
        const Bounds bounds = world_.bounds(id);
        nearest_last.emplace_back(glm::distance(focus, glm::clamp(focus, bounds.low, bounds.high)), id);
    }
    std::ranges::sort(nearest_last, std::greater());
    std::ranges::transform(nearest_last, due_.begin(), &std::pair<double, ObjectId>::second);
}

}  // namespace trowel
