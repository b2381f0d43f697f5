#include "net/room/boundary_stream.hpp"

#include "base/existing.hpp"
#include "world/internals.hpp"

namespace trowel {

void BoundaryStream::review(ObjectId id, bool is_held, bool is_sent) {
    if (WorldInternals::support(world_) == nullptr) {
        return;
    }
    const PieceTable& pieces = WorldInternals::pieces(world_);
    const std::optional<std::uint32_t> row = is_held ? pieces.row_of(id) : std::nullopt;
    const SupportShape* shape = row ? pieces.support_shape_at(*row) : nullptr;
    const bool is_at_edge =
        row && shape != nullptr && !interest_.contains(SupportBody(*shape, pieces.pose_at(*row)).bounds.grown(margin_));
    if (is_at_edge) {
        // A value holds only where its piece stood, so it is sent again with the piece.
        constexpr int unknown_to_page = -1;
        auto& entry = *sent_.try_emplace(id, 0).first;
        entry.second = is_sent && entry.second > 0 ? unknown_to_page : entry.second;
        refresh(entry);
    } else if (const auto old = sent_.extract(id); old && old.mapped() > 0) {
        due_.push_back({id, 0});
    }
}

std::vector<BoundaryValue> BoundaryStream::take_values() {
    const SupportTable* support = WorldInternals::support(world_);
    if (support == nullptr) {
        return {};
    }
    if (const auto changed = support->changed_since(std::exchange(revision_, support->revision()))) {
        for (const ObjectId id : sent_.empty() ? std::span<const ObjectId>() : *changed) {
            if (const auto found = sent_.find(id); found != sent_.end()) {
                refresh(*found);
            }
        }
    } else {
        std::ranges::for_each(sent_, [this](auto& entry) { refresh(entry); });
    }
    return std::exchange(due_, {});
}

void BoundaryStream::refresh(std::map<ObjectId, int>::value_type& entry) {
    const int value = world_.support_of(entry.first).value_or(0);
    if (std::exchange(entry.second, value) != value) {
        due_.push_back({entry.first, value});
    }
}

double BoundaryStream::margin_for(const World& world) {
    // A door is held by where it is while open, and gives support where it is when shut.
    double margin = 0;
    for (const PieceKind& kind : world.grid().palette) {
        if (!kind.support) {
            continue;
        }
        double swing = 0;
        for (const Solid& solid :
             kind.hinge ? world.grid().collider_of({kind.name, kind.form}) : std::vector<Solid>()) {
            swing = std::max(swing,
                             glm::distance(solid.position, existing(kind.hinge).point) + glm::length(solid.size) / 2);
        }
        margin = std::max(margin, touching_distance(world.grid()) + swing);
    }
    return margin;
}

}  // namespace trowel
