#include "net/room/feed.hpp"

#include <functional>
#include <iterator>

namespace trowel {

Feed::Feed(const World& world, PlayerId viewer, double interest_radius)
    : world_(world), viewer_(viewer), interest_(interest_radius), holdings_(world, interest_, viewer) {}

Writes Feed::start() {
    Writes writes{.traits = world_.written_traits(Holder())};
    for (const auto& [id, player] : world_.players()) {
        writes.players.push_back({id, player});
        std::ranges::move(world_.written_traits(Holder::of(id)), std::back_inserter(writes.traits));
    }
    std::erase_if(writes.traits, [&](const auto& write) { return !holdings_.shows(write.value); });
    for (const auto& [id, area] : world_.areas()) {
        writes.areas.push_back({id, area});
    }
    for (const auto& entry : world_.blueprints()) {
        unsent_blueprints_.push_back(entry.first);
    }
    due_ = world_.stored_in(viewer_);
    std::ranges::copy(world_.stored_in(PlayerId::none), std::back_inserter(due_));
    return writes;
}

Writes Feed::next(std::span<const News> news, std::size_t most_objects) {
    Writes writes;
    review_objects(news);
    for (const std::size_t enough = work() + most_objects; work() < enough;) {
        if (!advance(writes)) {
            is_loaded_ = true;
            break;
        }
    }
    for (const News& each : news) {
        add_records(each, writes);
        for (const std::string& name : each.blueprints) {
            add_blueprint(name, writes);
        }
    }
    holdings_.take_writes(writes);
    return writes;
}

void Feed::review_objects(std::span<const News> news) {
    std::vector<ObjectId> ids;
    for (const News& each : news) {
        ids.insert(ids.end(), each.objects.begin(), each.objects.end());
    }
    sort_and_drop_repeats(ids);
    for (const ObjectId id : ids) {
        holdings_.review(id, true);
    }
    for (const News& each : news) {
        for (const GroupId group : each.left_groups) {
            holdings_.review(group);
        }
    }
}

/// Of a trait that a page may not see, it does not learn even the name.
void Feed::add_records(const News& news, Writes& writes) const {
    for (const auto& change : news.others.players) {
        writes.players.push_back({change.id, change.after});
    }
    for (const auto& change : news.others.areas) {
        writes.areas.push_back({change.id, change.after});
    }
    for (const auto& [key, before, after] : news.others.traits) {
        const bool is_held = key.holder.kind != Holder::Kind::object || holdings_.contains(ObjectId{key.holder.id});
        if (is_held && (holdings_.shows(before) || holdings_.shows(after))) {
            writes.traits.push_back({key, holdings_.shows(after) ? after : std::nullopt});
        }
    }
}

void Feed::add_blueprint(const std::string& name, Writes& writes) {
    if (std::ranges::count(writes.blueprints, name, &Write<std::string, Blueprint>::id) > 0) {
        return;
    }
    writes.blueprints.push_back({name, std::nullopt});
    if (const auto found = world_.blueprints().find(name); found != world_.blueprints().end()) {
        writes.blueprints.back().value = found->second;
        work_ += found->second.build.size();
    }
}

bool Feed::advance(Writes& writes) {
    if (due_.empty()) {
        due_ = holdings_.take_doubtful();
    }
    if (!due_.empty()) {
        holdings_.review(due_.back(), false);
        due_.pop_back();
    } else if (const std::optional<Bounds> column = interest_.step()) {
        line_up(*column);
    } else if (!unsent_blueprints_.empty()) {
        add_blueprint(unsent_blueprints_.back(), writes);
        unsent_blueprints_.pop_back();
    } else {
        return false;
    }
    return true;
}

void Feed::line_up(const Bounds& column) {
    const Vec3& focus = interest_.focus();
    std::vector<std::pair<double, ObjectId>> nearest_last;
    for (const ObjectId id : world_.objects_near(column)) {
        const Bounds bounds = world_.bounds(id);
        nearest_last.emplace_back(glm::distance(focus, glm::clamp(focus, bounds.low, bounds.high)), id);
    }
    std::ranges::sort(nearest_last, std::greater());
    due_.resize(nearest_last.size());
    std::ranges::transform(nearest_last, due_.begin(), &std::pair<double, ObjectId>::second);
    work_ += 1 + due_.size() / 2;
}

}  // namespace trowel
