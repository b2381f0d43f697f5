#include "tools/shown_cells.hpp"

#include <trowel/tools/batches.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

/// It leaves room under three million for the ground, the ghost and the like.
constexpr double triangle_budget = 2'700'000;
/// A cell is given more detail only if that takes no more than this share of its allowance, so that it is not soon
/// taken away again.
constexpr double headroom = 0.7;

/// In objects drawn, which is about 1 ms of a page's frame. An edit is shown whatever that takes, unless it is merged.
constexpr double work_for_each_call = 800;
constexpr double work_of_merging_member = 0.06;
constexpr double work_of_batch = 60;

/// Replaces some of a region's cells with others that cover the same objects, or brings one up to date.
struct Rebuild {
    DrawnTrie::NodeId root = 0;
    std::vector<std::uint64_t> shown{};  ///< Their first keys.
    std::span<const DrawnCell> wanted{};
    double rank = 0;  ///< The least goes first, and one below zero cannot wait.
};

bool is_worth_refining(const ShownCell& shown, const DrawnCell& cell) {
    const double triangles = cell.allowance * headroom;
    const Detail detail = detail_within(cell, triangles);
    return detail < shown.detail || (detail == Detail::merged && shown.detail == detail &&
                                     merged_triangles(cell, triangles) > 2 * shown.merged_within);
}

}  // namespace

class Batches::Impl {
public:
    [[nodiscard]] std::vector<Batch> take_changed(const World& world, const Selection& selection,
                                                  const std::optional<Vec3>& eye);

    DrawnObjects objects;

private:
    void mark_stale(DrawnTrie::NodeId root, const DrawnMember& member);
    [[nodiscard]] std::vector<DrawnCell> choose_cells_of(const std::set<DrawnTrie::NodeId>& roots);
    void find_rebuilds(DrawnTrie::NodeId root, std::span<const DrawnCell> wanted, std::vector<Rebuild>& rebuilds);
    /// Nothing if there is nothing to do.
    [[nodiscard]] std::optional<double> rank_of(const Rebuild& rebuild) const;
    void carry_out(const Rebuild& rebuild, const World& world);
    void build(ShownCell& shown, const DrawnCell& cell, const World& world);
    [[nodiscard]] Drawing draw_stale_looks(ShownCell& shown, const DrawnCell& cell, Detail detail, const World& world);
    [[nodiscard]] Drawing draw_merged(ShownCell& shown, const DrawnCell& cell, const World& world);
    void send(ShownCell& shown, LookId look, const DrawnRegion& region, Drawing& drawing);

    [[nodiscard]] const DrawnTrie::Node& node_of(const DrawnCell& cell) const { return objects.trie()[cell.node]; }

    std::unordered_map<DrawnTrie::NodeId, ShownCells> shown_;  ///< By root.
    std::optional<Vec3> eye_;
    bool is_behind_ = false;
    std::uint64_t round_ = 0;
    std::uint32_t last_batch_ = 0;
    double work_left_ = 0;
    std::vector<Batch> changed_;
};

std::vector<Batch> Batches::Impl::take_changed(const World& world, const Selection& selection,
                                               const std::optional<Vec3>& eye) {
    std::set<DrawnTrie::NodeId> roots = objects.update(
        world, selection, [this](DrawnTrie::NodeId root, const DrawnMember& member) { mark_stale(root, member); });
    const bool has_new_eye = std::exchange(eye_, eye) != eye;
    if (has_new_eye || is_behind_ || (eye && !roots.empty())) {
        // Those of single pieces come last, and do not depend on the eye.
        for (auto root = objects.roots().begin(); root != objects.roots().end() && root->first.alone == ObjectId::none;
             ++root) {
            roots.insert(root->second);
        }
    }
    const std::vector<DrawnCell> cells = choose_cells_of(roots);
    std::vector<Rebuild> rebuilds;
    auto first = cells.begin();
    for (const DrawnTrie::NodeId root : roots) {
        const auto end =
            std::find_if(first, cells.end(), [&](const DrawnCell& cell) { return node_of(cell).root != root; });
        find_rebuilds(root, {std::exchange(first, end), end}, rebuilds);
    }
    std::ranges::stable_sort(rebuilds, {}, &Rebuild::rank);
    ++round_;
    work_left_ = eye ? work_for_each_call : unlimited;
    is_behind_ = false;
    for (const Rebuild& rebuild : rebuilds) {
        if (rebuild.rank < 0 || work_left_ > 0) {
            carry_out(rebuild, world);
        }
        is_behind_ = eye.has_value();
    }
    for (const DrawnTrie::NodeId root : roots) {
        if (objects.trie()[root].count == 0) {
            shown_.erase(root);
            objects.remove_root(root);
        }
    }
    return std::exchange(changed_, {});
}

void Batches::Impl::mark_stale(DrawnTrie::NodeId root, const DrawnMember& member) {
    ShownCells& cells = shown_[root];
    const auto next = cells.upper_bound(member.key);
    if (next != cells.begin() && std::prev(next)->second.range.last >= member.key) {
        std::prev(next)->second.stale_looks.insert(member.look);
    }
}

std::vector<DrawnCell> Batches::Impl::choose_cells_of(const std::set<DrawnTrie::NodeId>& roots) {
    std::size_t total = 0;
    for (const DrawnTrie::NodeId root : roots) {
        total += objects.trie()[root].count;
    }
    std::vector<DrawnCell> cells;
    for (const DrawnTrie::NodeId root : roots) {
        const bool is_alone = objects.region_of(root).alone != ObjectId::none;
        choose_cells(objects, root, shown_[root], is_alone ? std::nullopt : eye_, total, cells);
    }
    share_budget(cells, eye_ ? triangle_budget : unlimited);
    return cells;
}

/// Cells of one trie nest or are apart, so each rebuild is one cell on one side, and those within it on the other.
void Batches::Impl::find_rebuilds(DrawnTrie::NodeId root, std::span<const DrawnCell> wanted,
                                  std::vector<Rebuild>& rebuilds) {
    const ShownCells& cells = shown_.at(root);
    for (auto shown = cells.begin(); shown != cells.end() || !wanted.empty();) {
        const auto outer_first = [](const KeyRange& range) { return std::pair(range.first, ~range.last); };
        const bool is_shown_first =
            wanted.empty() ||
            (shown != cells.end() && outer_first(shown->second.range) < outer_first(node_of(wanted.front()).range));
        const std::uint64_t last = is_shown_first ? shown->second.range.last : node_of(wanted.front()).range.last;
        const auto end =
            std::ranges::find_if(wanted, [&](const DrawnCell& cell) { return node_of(cell).range.first > last; });
        Rebuild rebuild{.root = root, .wanted = {wanted.begin(), end}};
        for (; shown != cells.end() && shown->first <= last; ++shown) {
            rebuild.shown.push_back(shown->first);
        }
        wanted = {end, wanted.end()};
        if (const std::optional<double> rank = rank_of(rebuild)) {
            rebuild.rank = *rank;
            rebuilds.push_back(std::move(rebuild));
        }
    }
}

std::optional<double> Batches::Impl::rank_of(const Rebuild& rebuild) const {
    const ShownCells& cells = shown_.at(rebuild.root);
    const auto shows_edit_late = [&](std::uint64_t key) {
        const ShownCell& shown = cells.at(key);
        return !shown.stale_looks.empty() &&
               (shown.detail != Detail::merged || objects.region_of(rebuild.root).selected);
    };
    if (rebuild.shown.empty() || rebuild.wanted.empty() || std::ranges::any_of(rebuild.shown, shows_edit_late)) {
        return -1;
    }
    const ShownCell& shown = cells.at(rebuild.shown.front());
    const DrawnCell& cell = rebuild.wanted.front();
    const bool is_same_cell = shown.range == node_of(cell).range;
    // Triangles are given up before others are added.
    if (is_same_cell ? shown.triangles > cell.allowance && shown.merged_within > cell.allowance
                     : rebuild.shown.size() > 1) {
        return 0;
    }
    if (is_same_cell && shown.stale_looks.empty() && !is_worth_refining(shown, cell)) {
        return std::nullopt;
    }
    return (1 + cell.distance) / static_cast<double>(1 + round_ - shown.built_in_round);
}

void Batches::Impl::carry_out(const Rebuild& rebuild, const World& world) {
    ShownCells& cells = shown_.at(rebuild.root);
    bool was_merged = false;
    for (const std::uint64_t key : rebuild.shown) {
        ShownCell& shown = cells.at(key);
        if (rebuild.wanted.empty() || shown.range != node_of(rebuild.wanted.front()).range) {
            was_merged = shown.detail == Detail::merged;
            for (Drawing nothing; !shown.batches.empty();) {
                send(shown, shown.batches.begin()->first, objects.region_of(rebuild.root), nothing);
            }
            cells.erase(key);
        }
    }
    for (DrawnCell cell : rebuild.wanted) {
        // A camera that jumps splits a distant cell into many. Those stay merged, which is quick, until their turn.
        if (was_merged && rebuild.rank >= 0 && work_left_ <= 0) {
            cell.allowance = merged_triangles(cell, cell.allowance);
        }
        const KeyRange range = node_of(cell).range;
        build(cells.try_emplace(range.first, ShownCell{range}).first->second, cell, world);
    }
}

void Batches::Impl::build(ShownCell& shown, const DrawnCell& cell, const World& world) {
    const Detail affordable = detail_within(cell, cell.allowance);
    const bool is_new = shown.built_in_round == 0;
    const Detail detail =
        is_new || affordable >= shown.detail || is_worth_refining(shown, cell) ? affordable : shown.detail;
    const bool changes_all = is_new || detail == Detail::merged || shown.detail == Detail::merged;
    for (const auto& [look, instances] : node_of(cell).looks) {
        const TriangleCost& cost = objects.costs()[look];
        if (changes_all || (detail != shown.detail && cost.full != cost.distant)) {
            shown.stale_looks.insert(look);
        }
    }
    if (changes_all) {
        shown.stale_looks.insert({objects.id_of({}), objects.id_of({.translucent = true})});
    }
    Drawing drawing =
        detail == Detail::merged ? draw_merged(shown, cell, world) : draw_stale_looks(shown, cell, detail, world);
    shown.detail = detail;
    shown.built_in_round = round_;
    for (const LookId look : std::exchange(shown.stale_looks, {})) {
        send(shown, look, objects.region_of(node_of(cell).root), drawing);
    }
}

Drawing Batches::Impl::draw_stale_looks(ShownCell& shown, const DrawnCell& cell, Detail detail, const World& world) {
    std::vector<ObjectId> ids;
    objects.trie().for_each_member(cell.node, [&](const DrawnMember& member) {
        if (shown.stale_looks.contains(member.look)) {
            ids.push_back(member.id);
        }
    });
    work_left_ -= static_cast<double>(ids.size());
    shown.triangles = detail == Detail::full ? cell.cost.full : cell.cost.distant;
    shown.merged_within = unlimited;
    return objects.draw(world, objects.region_of(node_of(cell).root), ids);
}

Drawing Batches::Impl::draw_merged(ShownCell& shown, const DrawnCell& cell, const World& world) {
    shown.merged_within = merged_triangles(cell, cell.allowance * headroom);
    const MergedCell merged =
        merge_cell(objects.trie(), cell.node, objects.looks(), objects.costs(), shown.merged_within, most_instances);
    work_left_ -=
        static_cast<double>(merged.large.size()) + static_cast<double>(node_of(cell).count) * work_of_merging_member;
    shown.triangles = merged.triangles;
    Drawing drawing = objects.draw(world, objects.region_of(node_of(cell).root), merged.large);
    std::ranges::copy(merged.blocks[0], std::back_inserter(drawing.instances[{}]));
    std::ranges::copy(merged.blocks[1], std::back_inserter(drawing.instances[{.translucent = true}]));
    return drawing;
}

/// Takes the look's instances out of the drawing. Without any, the batch is gone.
void Batches::Impl::send(ShownCell& shown, LookId look, const DrawnRegion& region, Drawing& drawing) {
    std::vector<Instance>& instances = drawing.instances[objects.looks()[look]];
    if (instances.empty() && !shown.batches.contains(look)) {
        return;
    }
    const auto [entry, is_new] = shown.batches.try_emplace(look, last_batch_ + 1);
    last_batch_ += is_new ? 1 : 0;
    const std::uint32_t id = entry->second;
    if (instances.empty()) {
        shown.batches.erase(entry);
    }
    work_left_ -= work_of_batch;
    const bool is_distant = shown.detail != Detail::full && objects.costs()[look].distant < objects.costs()[look].full;
    changed_.push_back(
        {id, objects.looks()[look], region.selected, region.alone, drawing.origin, std::move(instances), is_distant});
}

Batches::Batches() : impl_(std::make_unique<Impl>()) {}
Batches::~Batches() = default;
Batches::Batches(const Batches& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}

Batches& Batches::operator=(const Batches& other) {
    if (this != &other) {
        *impl_ = *other.impl_;
    }
    return *this;
}

void Batches::notice(const Changes& changes) {
    impl_->objects.notice(changes);
}

void Batches::notice_new_grid(const World& world) {
    impl_->objects.notice_new_grid(world);
}

void Batches::notice_decay(const World& world) {
    impl_->objects.notice_decay(world);
}

void Batches::leave_out(std::vector<ObjectId> ids) {
    impl_->objects.leave_out(std::move(ids));
}

std::vector<Batch> Batches::take_changed(const World& world, const Selection& selection) {
    return impl_->take_changed(world, selection, std::nullopt);
}

std::vector<Batch> Batches::take_changed_for(const World& world, const Selection& selection, const Vec3& eye) {
    return impl_->take_changed(world, selection, is_finite(eye) ? eye : Vec3{0});
}

}  // namespace trowel
