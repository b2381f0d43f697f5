#include "net/room/client_stream.hpp"

#include "rules/access.hpp"
#include "world/finding.hpp"
#include "world/id_lists.hpp"
#include "world/record_descriptions.hpp"

#include <functional>
#include <iterator>

namespace trowel {

namespace {

void add_records(const CommitSummary& summary, Writes& writes) {
    for (const auto& change : summary.others.players) {
        writes.players.push_back({change.id, change.after});
    }
    for (const auto& change : summary.others.areas) {
        writes.areas.push_back({change.id, change.after});
    }
}

}  // namespace

ClientStream::ClientStream(const Rules& rules, const World& world, PlayerId viewer)
    : world_(world),
      viewer_(viewer),
      interest_(rules.game.network.interest_radius),
      relevant_(world, interest_, viewer),
      traits_(rules, world, relevant_, viewer) {}

Writes ClientStream::start() {
    static_assert(record_kind_count == 6, "Send the new kind here, and its changes in add_records");
    Writes writes;
    traits_.add_all_of(Holder(), writes);
    for (const Team& team : world_.teams()) {
        traits_.add_all_of(Holder::of(team_id(team.name)), writes);
    }
    for (const auto& [id, player] : world_.players()) {
        writes.players.push_back({id, player});
        traits_.add_all_of(Holder::of(id), writes);
    }
    for (const auto& [id, area] : world_.areas()) {
        writes.areas.push_back({id, area});
        traits_.add_all_of(Holder::of(id), writes);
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
        if (each.bulk.parts.size() + each.bulk.pieces.size() > 0) {
            stale_.add(each.bulk);
        }
        for (const std::string& name : each.blueprints) {
            blueprints_.note_change(name);
        }
    }
    follow_team();
    review_objects(summaries, std::move(own.objects));
    for (const std::string& name : own.blueprints) {
        work_ += blueprints_.add_whole(name, writes);
    }
    const std::size_t unpaced = work();
    while (work() < unpaced + most_objects && advance(writes)) {
    }
    paced_work_ += work() - unpaced;
    // Or the page might have two pieces in one slot.
    if (relevant_.sends_piece_near(stale_.former_cells)) {
        review_stale_pieces();
    }
    for (const CommitSummary& each : summaries) {
        add_records(each, writes);
        drop_secret_holders(each);
    }
    const std::vector<ObjectId> gained = relevant_.take_writes(writes);
    traits_.add_changes(summaries, writes);
    for (const ObjectId id : gained) {
        traits_.add_all_of(Holder::of(id), writes);
    }
    if (most_objects > 0) {
        traits_.review_some(writes);
    }
    return writes;
}

void ClientStream::review_objects(std::span<const CommitSummary> summaries, std::vector<ObjectId> own) {
    // A page's own work stays in its sight wherever it went, so that it can be selected.
    if (!own.empty()) {
        relevant_.keep_edited(own);
    }
    std::vector<ObjectId> ids = std::move(own);
    const bool may_hold_outside = !due_.empty() || relevant_.has_strays();
    for (const CommitSummary& each : summaries) {
        for (const auto& [id, rect] : each.objects) {
            if (rect.meets(interest_.rect()) || relevant_.is_chosen(id) ||
                (may_hold_outside && relevant_.contains(id))) {
                ids.push_back(id);
            }
        }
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

/// A player who changes teams loses sight of one storage, and gains another.
void ClientStream::follow_team() {
    const TeamId team = world_.team_of(viewer_);
    if (team == team_) {
        return;
    }
    for (const TeamId each : {std::exchange(team_, team), team}) {
        std::ranges::copy(world_.stored_for_team(each), std::back_inserter(due_));
    }
}

/// A piece in a storage that the viewer cannot open may still await its review, but its traits are secret already.
void ClientStream::drop_secret_holders(const CommitSummary& summary) {
    if (due_.empty() && stale_.pieces.size() == 0) {
        return;
    }
    for (const auto& change : summary.others.traits) {
        const ObjectId id{change.id.holder.id};
        if (change.id.holder.kind != Holder::Kind::object || !relevant_.contains(id) || world_.stands(id)) {
            continue;
        }
        if (const auto piece = world_.piece(id); piece && !may_open_storage(world_, viewer_, *piece)) {
            relevant_.review(id, false);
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
        line_up(column->grown(relevant_.boundary().margin()));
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
