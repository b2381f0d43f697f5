#pragma once

#include "world/piece_table.hpp"
#include "world/support_table.hpp"

#include <unordered_map>

namespace trowel {

/// Brings support up to date after pieces have gone and come. It clears what has lost its best offer, from the highest
/// value down, and then refills from the border, as Ramalingam and Reps do for shortest paths. Every loss is at least
/// 1, so a piece's support always comes from one with more.
class SupportSolver {
public:
    /// A row of the piece table, or a piece that is only planned.
    using Node = std::uint32_t;

    struct Before {
        Node node;
        int value;
    };

    /// Works out what a change would do, and writes nothing.
    explicit SupportSolver(const World& world);
    /// Writes the values, which are by row.
    SupportSolver(const World& world, ChunkedArray<int>& values);

    /// The piece that was here has gone from the table, or has been given to `leave_out`.
    void note_departure(const Bounds& bounds, int value) { departures_.push_back({bounds, value}); }
    /// The row's piece is new where it stands, and its value is 0.
    void note_arrival(Node row) { arrivals_.push_back(row); }

    /// Solves as if the row's piece had gone. Only for a solver that writes nothing.
    void leave_out(Node row);
    /// Solves as if this piece stood too. Only for a solver that writes nothing. The shape must outlive the solver.
    Node plan_arrival(ObjectId id, const SupportBody& body);

    void solve();
    /// For a table whose values are all 0.
    void solve_all();

    [[nodiscard]] int value_of(Node node) const;
    /// A neighbour that gives the row's piece the support that it has; nothing if it has that from the land, or has
    /// none.
    [[nodiscard]] std::optional<Node> giver_of(Node row);
    /// The rows that were written, each with its earlier value. A row's first entry has its value before `solve`.
    [[nodiscard]] const std::vector<Before>& journal() const { return journal_; }
    /// In steps of a `WorkMeter`.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    struct Departure {
        Bounds bounds;
        int value;
    };

    struct Planned {
        ObjectId id;
        SupportBody body;
        int value = 0;
    };

    /// A piece that has lost its value, with its neighbours as a range of `cleared_neighbors_`.
    struct Cleared {
        Node node;
        std::size_t first;
        std::size_t count;
    };

    /// Nodes by their values, highest first.
    using Queue = std::map<int, std::vector<Node>, std::greater<>>;

    static constexpr Node first_planned = Node{1} << 31U;
    static constexpr int left_out = -1;

    [[nodiscard]] const SupportShape& shape_of(Node node) const;
    [[nodiscard]] SupportBody body_of(Node node) const;
    [[nodiscard]] int value_from_outside(Node node, const SupportBody& body) const;
    [[nodiscard]] int best_offer(const SupportBody& body, std::span<const Node> givers, int to_beat);
    void find_neighbors(const Bounds& bounds);
    void set(Node node, int value);
    void doubt_dependants_of(int value);
    void clear_unless_held(Node node, int value);
    void refill(Node node, const SupportBody& body, int own, std::span<const Node> neighbors);
    void offer_to_neighbors(Node node, int value);
    void drain(void (SupportSolver::*visit)(Node, int));

    const World& world_;
    const PieceTable& pieces_;
    const SupportTable& table_;
    ChunkedArray<int>* written_ = nullptr;
    std::unordered_map<Node, int> unwritten_;
    std::vector<Planned> planned_;
    std::optional<Tree> planned_tree_;
    std::vector<Departure> departures_;
    std::vector<Node> arrivals_;
    Queue queue_;
    std::vector<Node> neighbors_;  ///< What `find_neighbors` last found.
    std::vector<Cleared> cleared_;
    std::vector<Node> cleared_neighbors_;
    std::vector<Before> journal_;
    bool keeps_journal_ = true;
    std::uint64_t work_ = 0;
};

}  // namespace trowel
