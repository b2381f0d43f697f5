#include "tools/drawn_trie.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace trowel {
namespace {

constexpr std::size_t most_members_in_leaf = 64;
constexpr std::size_t most_instances_in_leaf = 256;

/// Puts two zeros after each of 16 bits.
std::uint64_t interleavable(std::uint64_t bits) {
    bits = (bits | bits << 16U) & 0x0000'FF00'00FFU;
    bits = (bits | bits << 8U) & 0x00F0'0F00'F00FU;
    bits = (bits | bits << 4U) & 0x0C30'C30C'30C3U;
    return (bits | bits << 2U) & 0x2492'4924'9249U;
}

std::uint64_t middle_of(const KeyRange& range) {
    return range.first + (range.last - range.first) / 2;
}

/// Of members, or of looks.
std::size_t instances_in(const auto& list) {
    return std::accumulate(list.begin(), list.end(), std::size_t{0},
                           [](std::size_t sum, const auto& each) { return sum + each.instances; });
}

void add_count(std::vector<DrawnTrie::LookCount>& looks, LookId look, std::size_t instances) {
    const auto place = std::ranges::lower_bound(looks, look, {}, &DrawnTrie::LookCount::look);
    (place != looks.end() && place->look == look ? place : looks.insert(place, {look, 0}))->instances += instances;
}

}  // namespace

std::uint64_t drawn_key(const Vec3& position, ObjectId id) {
    constexpr double cells = 1U << (position_bits / 3U);
    constexpr int id_bits = 64 - position_bits;
    const auto bits_of = [&](double coordinate) {
        return interleavable(
            static_cast<std::uint64_t>(std::clamp((coordinate / region_size + 0.5) * cells, 0.0, cells - 1)));
    };
    // Fibonacci hashing, so that consecutive ids differ in their first bits.
    const std::uint64_t hash = static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15U;
    return (bits_of(position.x) << 2U | bits_of(position.z) << 1U | bits_of(position.y)) << id_bits |
           hash >> position_bits;
}

DrawnTrie::NodeId DrawnTrie::add_node(Node node) {
    if (free_nodes_.empty()) {
        free_nodes_.push_back(static_cast<NodeId>(nodes_.size()));
        nodes_.emplace_back();
    }
    const NodeId id = free_nodes_.back();
    free_nodes_.pop_back();
    nodes_[id] = std::move(node);
    return id;
}

DrawnTrie::NodeId DrawnTrie::add_root() {
    const NodeId root = add_node({});
    nodes_[root].root = root;
    return root;
}

void DrawnTrie::insert(NodeId root, std::span<const DrawnMember> members) {
    const DrawnMember& first = members.front();
    NodeId id = root;
    for (; !nodes_[id].is_leaf(); id = nodes_[id].children[first.key > middle_of(nodes_[id].range) ? 1 : 0]) {
        nodes_[id].is_stale = true;
    }
    Node& leaf = nodes_[id];
    const auto order_of = [](const DrawnMember& member) { return std::pair(member.key, member.id); };
    leaf.is_stale = true;
    leaf.members.insert(std::ranges::lower_bound(leaf.members, order_of(first), {}, order_of), members.begin(),
                        members.end());
    leaves_.set(first.id, id);
    split_if_full(id);
}

void DrawnTrie::give(NodeId leaf, std::span<const DrawnMember> members) {
    nodes_[leaf].members.insert(nodes_[leaf].members.end(), members.begin(), members.end());
    for (const DrawnMember& member : members) {
        leaves_.set(member.id, leaf);
    }
}

void DrawnTrie::split_if_full(NodeId leaf) {
    if (const std::vector<DrawnMember>& held = nodes_[leaf].members;
        (held.size() <= most_members_in_leaf && instances_in(held) <= most_instances_in_leaf) ||
        held.front().key == held.back().key) {
        return;
    }
    const std::vector<DrawnMember> members = std::exchange(nodes_[leaf].members, {});
    const KeyRange range = nodes_[leaf].range;
    const std::uint64_t middle = middle_of(range);
    const NodeId root = nodes_[leaf].root;
    const std::array children{add_node({root, leaf, {range.first, middle}}),
                              add_node({root, leaf, {middle + 1, range.last}})};
    const auto cut = std::ranges::upper_bound(members, middle, {}, &DrawnMember::key);
    nodes_[leaf].children = children;
    give(children[0], {members.begin(), cut});
    give(children[1], {cut, members.end()});
    split_if_full(children[0]);
    split_if_full(children[1]);
}

DrawnTrie::NodeId DrawnTrie::erase(ObjectId id, std::vector<DrawnMember>& erased) {
    const std::optional<NodeId> leaf = leaves_.find(id);
    erased.clear();
    if (!leaf) {
        return 0;
    }
    std::vector<DrawnMember>& members = nodes_[*leaf].members;
    const auto first = std::ranges::find(members, id, &DrawnMember::id);
    const auto end = std::find_if(first, members.end(), [&](const DrawnMember& member) { return member.id != id; });
    erased.assign(first, end);
    members.erase(first, end);
    leaves_.erase(id);
    for (NodeId node = *leaf; node != 0 && !nodes_[node].is_stale; node = nodes_[node].parent) {
        nodes_[node].is_stale = true;
    }
    return nodes_[*leaf].root;
}

void DrawnTrie::refresh(NodeId id) {
    Node& node = nodes_[id];
    if (!std::exchange(node.is_stale, false)) {
        return;
    }
    node.count = node.members.size();
    node.spread = {};
    node.area = 0;
    node.looks.clear();
    for (const DrawnMember& member : node.members) {
        node.spread.include({member.box.center(), member.box.center()});
        node.area += member.box.area();
        add_count(node.looks, member.look, member.instances);
    }
    if (node.is_leaf()) {
        return;
    }
    for (const NodeId child : node.children) {
        refresh(child);
        node.count += nodes_[child].count;
        node.spread.include(nodes_[child].spread);
        node.area += nodes_[child].area;
        for (const auto& [look, instances] : nodes_[child].looks) {
            add_count(node.looks, look, instances);
        }
    }
    if (node.count <= most_members_in_leaf / 2 && instances_in(node.looks) <= most_instances_in_leaf / 2) {
        join_children(id);
    }
}

/// Both are leaves, since they hold still less.
void DrawnTrie::join_children(NodeId node) {
    for (const NodeId child : std::exchange(nodes_[node].children, {})) {
        give(node, std::exchange(nodes_[child], {}).members);
        free_nodes_.push_back(child);
    }
}

}  // namespace trowel
