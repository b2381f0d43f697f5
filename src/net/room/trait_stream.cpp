#include "net/room/trait_stream.hpp"

#include "rules/access.hpp"

#include <trowel/rules/visibility.hpp>

namespace trowel {
namespace {

// For each call. A game's own `check_access` may depend on anything, so with hooks the reviews never stop.
constexpr std::size_t most_urgent_reviews = 128;
constexpr std::size_t most_routine_reviews = 4;

}  // namespace

void TraitStream::add_all_of(const Holder& holder, Writes& writes) {
    bool has_guarded = guarded_.contains(holder);
    for (auto& write : world_.written_traits(holder)) {
        has_guarded = has_guarded || is_guarded(write.id);
        if (is_plainly_shown(write.id, write.value)) {
            writes.traits.push_back(std::move(write));
        }
    }
    if (has_guarded) {
        review_guarded(holder, true, writes);
    }
}

void TraitStream::add_changes(std::span<const CommitSummary> summaries, Writes& writes) {
    std::set<Holder> doubted;
    for (const CommitSummary& summary : summaries) {
        for (std::size_t index = 0; index < summary.trait_viewers.size(); ++index) {
            if (summary.trait_viewers[index] != PlayerId::none && summary.trait_viewers[index] != viewer_) {
                continue;
            }
            const auto& [key, before, after] = summary.others.traits[index];
            if (is_guarded(key)) {
                doubted.insert(key.holder);
            } else if (is_held(key.holder) && (is_plainly_shown(key, before) || is_plainly_shown(key, after))) {
                writes.traits.push_back({key, is_plainly_shown(key, after) ? after : std::nullopt});
            }
        }
        if (!guarded_.empty()) {
            doubt_edited(summary, doubted);
        }
    }
    for (const Holder& holder : doubted) {
        review_guarded(holder, false, writes);
    }
}

void TraitStream::doubt_edited(const CommitSummary& summary, std::set<Holder>& doubted) {
    for (const auto& [id, rect] : summary.objects) {
        if (guarded_.contains(Holder::of(id))) {
            doubted.insert(Holder::of(id));
        }
    }
    const bool has_large_edit = summary.bulk.parts.size() + summary.bulk.pieces.size() > 0;
    if (has_large_edit || !summary.others.areas.empty() || !summary.others.players.empty()) {
        urgent_reviews_ = guarded_.size();
    }
}

void TraitStream::review_some(Writes& writes) {
    const std::size_t urgent = std::min(urgent_reviews_, most_urgent_reviews);
    urgent_reviews_ -= urgent;
    const std::size_t wanted = std::max(urgent, rules_.hooks ? most_routine_reviews : 0);
    for (std::size_t left = std::min(wanted, guarded_.size()); left > 0; --left) {
        const auto next = guarded_.upper_bound(last_reviewed_);
        last_reviewed_ = (next != guarded_.end() ? next : guarded_.begin())->first;
        review_guarded(last_reviewed_, false, writes);
    }
}

/// A page drops the traits of an object or an area when it loses that.
bool TraitStream::is_held(const Holder& holder) const {
    const ObjectId id{holder.id};
    return holder.kind != Holder::Kind::object || relevant_.contains(id) || world_.areas().contains(id);
}

bool TraitStream::is_guarded(const TraitKey& key) const {
    return seen_by_of(rules_.game, key) == SeenBy::builders;
}

bool TraitStream::is_plainly_shown(const TraitKey& key, const std::optional<Trait>& trait) const {
    return trait && is_shown_to(rules_.game, key, trait->audience, viewer_);
}

void TraitStream::review_guarded(const Holder& holder, bool sends_all, Writes& writes) {
    if (!is_held(holder)) {
        guarded_.erase(holder);
        return;
    }
    TraitWrites shown = world_.written_traits(holder);
    std::erase_if(shown, [&](const auto& write) { return !is_guarded(write.id); });
    const bool has_any = !shown.empty();
    if (has_any && !is_builder_of(rules_, world_, viewer_, holder)) {
        shown.clear();
    }
    constexpr auto key_of = &Write<TraitKey, Trait>::id;
    TraitWrites& sent = guarded_[holder];
    for (const auto& write : sent) {
        if (!std::ranges::binary_search(shown, write.id, {}, key_of)) {
            writes.traits.push_back({write.id, std::nullopt});
        }
    }
    for (const auto& write : shown) {
        const auto same = std::ranges::lower_bound(sent, write.id, {}, key_of);
        if (sends_all || same == sent.end() || *same != write) {
            writes.traits.push_back(write);
        }
    }
    sent = std::move(shown);
    if (!has_any) {
        guarded_.erase(holder);
    }
}

}  // namespace trowel
