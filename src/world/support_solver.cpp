#include "world/support_solver.hpp"

#include "geometry/region_search.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"

namespace trowel {
namespace {

constexpr std::uint64_t steps_of_neighbor_search = 24;
constexpr std::uint64_t steps_of_contact = 4;

int offer_of(int value, int loss, const SupportMaterial& receiver) {
    return std::min(value - loss, receiver.strength);
}

/// The most that a piece could get from one with this value, however they lie.
int highest_offer_of(int value, const SupportMaterial& receiver) {
    return offer_of(value, std::min(receiver.loss_up, receiver.loss_across), receiver);
}

}  // namespace

SupportSolver::SupportSolver(const World& world)
    : world_(world), pieces_(WorldInternals::pieces(world)), table_(*WorldInternals::support(world)) {}

SupportSolver::SupportSolver(const World& world, ChunkedArray<int>& values) : SupportSolver(world) {
    written_ = &values;
}

void SupportSolver::leave_out(Node row) {
    note_departure(body_of(row).bounds, value_of(row));
    unwritten_[row] = left_out;
}

SupportSolver::Node SupportSolver::plan_arrival(ObjectId id, const SupportBody& body) {
    arrivals_.push_back(first_planned + static_cast<Node>(planned_.size()));
    planned_.push_back({id, body});
    return arrivals_.back();
}

void SupportSolver::solve() {
    for (const Departure& departure : departures_) {
        if (departure.value > 0) {
            find_neighbors(departure.bounds);
            doubt_dependants_of(departure.value);
        }
    }
    drain(&SupportSolver::clear_unless_held);
    if (planned_.size() > 1) {
        std::vector<TreeItem> items;
        items.reserve(planned_.size());
        for (const Planned& each : planned_) {
            items.push_back({Box::around(each.body.bounds), static_cast<Node>(items.size())});
        }
        planned_tree_.emplace(std::move(items), Tree::Build::quick);
    }
    for (const auto& [node, first, count] : cleared_) {
        const SupportBody body = body_of(node);
        refill(node, body, value_from_outside(node, body), std::span(cleared_neighbors_).subspan(first, count));
    }
    for (const Node node : arrivals_) {
        const SupportBody body = body_of(node);
        neighbors_.clear();
        const int own = touches_land(world_, body) ? body.shape->support.strength : value_from_outside(node, body);
        if (own < body.shape->support.strength) {
            find_neighbors(body.bounds);
        }
        refill(node, body, own, neighbors_);
    }
    // One new piece cannot raise itself, and a plan that takes nothing away asks only about its own pieces.
    if (planned_.size() != 1 || !departures_.empty()) {
        drain(&SupportSolver::offer_to_neighbors);
    }
}

void SupportSolver::solve_all() {
    keeps_journal_ = false;
    for (Node row = 0; row < pieces_.row_count(); ++row) {
        if (pieces_.id_at(row) != ObjectId::none && pieces_.support_shape_at(row) != nullptr) {
            const SupportBody body = body_of(row);
            refill(row, body, touches_land(world_, body) ? body.shape->support.strength : value_from_outside(row, body),
                   {});
        }
    }
    drain(&SupportSolver::offer_to_neighbors);
}

int SupportSolver::value_of(Node node) const {
    if (written_ != nullptr) {
        return (*written_)[node];
    }
    if (node >= first_planned) {
        return planned_[node - first_planned].value;
    }
    const auto found = unwritten_.empty() ? unwritten_.end() : unwritten_.find(node);
    return found != unwritten_.end() ? found->second : table_.value_at(node);
}

std::optional<SupportSolver::Node> SupportSolver::giver_of(Node row) {
    const SupportBody body = body_of(row);
    const int value = value_of(row);
    if (value == 0 || touches_land(world_, body)) {
        return std::nullopt;
    }
    find_neighbors(body.bounds);
    // The tree's order changes at a restart, and a rollback that is run again must settle a tie in the same way.
    std::ranges::sort(neighbors_, {}, [&](Node neighbor) { return pieces_.id_at(neighbor); });
    const auto giver = std::ranges::find_if(
        neighbors_, [&](Node neighbor) { return best_offer(body, std::span(&neighbor, 1), value - 1) == value; });
    return giver != neighbors_.end() ? std::optional(*giver) : std::nullopt;
}

const SupportShape& SupportSolver::shape_of(Node node) const {
    return node >= first_planned ? *planned_[node - first_planned].body.shape : *pieces_.support_shape_at(node);
}

SupportBody SupportSolver::body_of(Node node) const {
    return node >= first_planned ? planned_[node - first_planned].body
                                 : SupportBody(shape_of(node), pieces_.pose_at(node));
}

int SupportSolver::value_from_outside(Node node, const SupportBody& body) const {
    const ObjectId id = node >= first_planned ? planned_[node - first_planned].id : pieces_.id_at(node);
    return std::min(table_.boundary_value_of(id, body.pose.origin), body.shape->support.strength);
}

/// `to_beat` unless a giver offers more.
int SupportSolver::best_offer(const SupportBody& body, std::span<const Node> givers, int to_beat) {
    const SupportMaterial& support = body.shape->support;
    for (const Node giver : givers) {
        if (const int value = value_of(giver); highest_offer_of(value, support) > to_beat) {
            work_ += steps_of_contact * (body.shape->collider.size() + shape_of(giver).collider.size());
            const std::optional<int> loss = loss_between(body_of(giver), body, world_.grid());
            to_beat = std::max(to_beat, loss ? offer_of(value, *loss, support) : 0);
        }
    }
    return to_beat;
}

/// Those with support whose bounds come near enough to touch. They may include the piece itself, and any that are left
/// out, since neither offers or takes anything.
void SupportSolver::find_neighbors(const Bounds& bounds) {
    const Bounds range = bounds.grown(touching_distance(world_.grid()));
    neighbors_.clear();
    for_each_item_meeting(range, pieces_.tree(), [&](Node row) {
        if (pieces_.support_shape_at(row) != nullptr) {
            neighbors_.push_back(row);
        }
        return true;
    });
    if (planned_tree_) {
        for_each_item_meeting(range, *planned_tree_, [&](Node index) {
            neighbors_.push_back(first_planned + index);
            return true;
        });
    } else if (planned_.size() == 1) {
        neighbors_.push_back(first_planned);
    }
    work_ += steps_of_neighbor_search + neighbors_.size();
}

void SupportSolver::set(Node node, int value) {
    if (node >= first_planned) {
        planned_[node - first_planned].value = value;
        return;
    }
    if (keeps_journal_) {
        journal_.push_back({node, value_of(node)});
    }
    (written_ != nullptr ? (*written_)[node] : unwritten_[node]) = value;
}

/// Queues the neighbours whose values are just what a piece with this value would give them.
void SupportSolver::doubt_dependants_of(int value) {
    for (const Node neighbor : neighbors_) {
        if (const int own = value_of(neighbor); own > 0 && own < value) {
            const SupportMaterial& support = shape_of(neighbor).support;
            if (own == offer_of(value, support.loss_up, support) ||
                own == offer_of(value, support.loss_across, support)) {
                queue_[own].push_back(neighbor);
            }
        }
    }
}

/// Every piece with a higher value has been settled already.
void SupportSolver::clear_unless_held(Node node, int value) {
    const SupportBody body = body_of(node);
    if ((value == body.shape->support.strength && touches_land(world_, body)) ||
        value_from_outside(node, body) >= value) {
        return;
    }
    find_neighbors(body.bounds);
    if (best_offer(body, neighbors_, value - 1) < value) {
        set(node, 0);
        doubt_dependants_of(value);
        const std::size_t first = cleared_neighbors_.size();
        std::ranges::copy_if(neighbors_, std::back_inserter(cleared_neighbors_),
                             [&](Node neighbor) { return value_of(neighbor) > 0; });
        cleared_.push_back({node, first, cleared_neighbors_.size() - first});
    }
}

void SupportSolver::refill(Node node, const SupportBody& body, int own, std::span<const Node> neighbors) {
    if (const int value = best_offer(body, neighbors, own); value > 0) {
        set(node, value);
        queue_[value].push_back(node);
    }
}

void SupportSolver::offer_to_neighbors(Node node, int value) {
    const SupportBody body = body_of(node);
    find_neighbors(body.bounds);
    for (const Node neighbor : neighbors_) {
        const int own = value_of(neighbor);
        if (own >= value || own == left_out || highest_offer_of(value, shape_of(neighbor).support) <= own) {
            continue;
        }
        const SupportBody receiver = body_of(neighbor);
        work_ += steps_of_contact * (body.shape->collider.size() + receiver.shape->collider.size());
        const std::optional<int> loss = loss_between(body, receiver, world_.grid());
        if (const int offer = loss ? offer_of(value, *loss, receiver.shape->support) : 0; offer > own) {
            set(neighbor, offer);
            queue_[offer].push_back(neighbor);
        }
    }
}

/// Visits each queued node that still has the value that it was queued with. A visit queues only lower values.
void SupportSolver::drain(void (SupportSolver::*visit)(Node, int)) {
    while (!queue_.empty()) {
        auto highest = queue_.extract(queue_.begin());
        // Rows that are near in the table are mostly near in the world too, so this also suits the cache.
        sort_and_drop_repeats(highest.mapped());
        for (const Node node : highest.mapped()) {
            if (value_of(node) == highest.key()) {
                (this->*visit)(node, highest.key());
            }
        }
    }
}

}  // namespace trowel
