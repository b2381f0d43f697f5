#include "tools/group_tree.hpp"

#include "base/text.hpp"
#include "world/group_paths.hpp"

#include <trowel/world/names.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

/// For the capitals of Latin-1, Greek and Cyrillic. The core has no locale to ask.
unsigned lower_case_of(unsigned code) {
    const auto is_within = [&](unsigned low, unsigned high) { return code >= low && code <= high; };
    if ((is_within(0xC0, 0xDE) && code != 0xD7) || is_within(0x391, 0x3AB) || is_within(0x410, 0x42F)) {
        return code + 0x20;
    }
    return is_within(0x400, 0x40F) ? code + 0x50 : code;
}

std::string in_lower_case(std::string text) {
    for (std::size_t index = 0; index < text.size(); ++index) {
        const auto lead = static_cast<unsigned char>(text[index]);
        if (lead >= 'A' && lead <= 'Z') {
            text[index] = static_cast<char>(lead - 'A' + 'a');
        } else if ((lead & 0xE0U) == 0xC0U && index + 1 < text.size()) {
            const unsigned code =
                lower_case_of(((lead & 0x1FU) << 6U) | (static_cast<unsigned char>(text[index + 1]) & 0x3FU));
            text[index] = static_cast<char>(0xC0U | (code >> 6U));
            text[++index] = static_cast<char>(0x80U | (code & 0x3FU));
        }
    }
    return text;
}

bool has_same_row(const Part& first, const Part& second) {
    return first.name == second.name && first.solid.shape == second.solid.shape &&
           first.attachments == second.attachments;
}

bool has_same_row(const Piece& first, const Piece& second) {
    return first.name == second.name && first.storage == second.storage;
}

}  // namespace

std::string label_of(const Object& object, const Grid& grid) {
    if (const auto* part = std::get_if<Part>(&object)) {
        return part->name.empty() ? as_title(std::string(name_of(part->solid.shape))) : part->name;
    }
    const std::string& name = std::get<Piece>(object).name;
    const PieceKind* kind = grid.kind_named(name);
    return kind != nullptr && !kind->label.empty() ? kind->label : as_title(name);
}

GroupTree::GroupTree(const World& world) : world_(world) {
    for (const std::vector<ObjectId>& ids : {world.part_ids(), world.piece_ids()}) {
        for (const ObjectId id : ids) {
            if (const std::optional<Object> object = world.object(id)) {
                add(id, *object);
            }
        }
    }
}

bool GroupTree::notice(const Changes& changes) {
    bool has_changed = false;
    const auto follow = [&](const auto& list) {
        for (const auto& [id, before, after] : list) {
            if (before && after && has_same_groups(*before, *after) && has_same_row(*before, *after)) {
                continue;
            }
            has_changed = true;
            if (before) {
                remove(id, *before);
            }
            if (after) {
                add(id, *after);
            }
        }
    };
    follow(changes.parts);
    follow(changes.pieces);
    is_laid_out_ = is_laid_out_ && !has_changed;
    return has_changed;
}

void GroupTree::add(ObjectId id, const Object& object) {
    if (is_stored(object)) {
        return;
    }
    const GroupPath path = group_path_of(object);
    graft(path);
    const std::uint32_t label = labels_.acquire(label_of(object, world_.grid()));
    branches_[path.id()].pending.emplace_back(id, label);
    touched_.insert(path.id());
    // The label's number may have been another's.
    if (label < label_matches_.size()) {
        label_matches_[label].reset();
    }
}

void GroupTree::remove(ObjectId id, const Object& object) {
    const GroupId group = group_path_of(object).id();
    if (const auto branch = branches_.find(group); branch != branches_.end()) {
        branch->second.pending.emplace_back(id, std::nullopt);
        touched_.insert(group);
    }
}

/// Gives each group of the path its name and its parent.
void GroupTree::graft(const GroupPath& path) {
    if (path.empty()) {
        return;
    }
    graft(path.parent());
    const auto [entry, is_new] = branches_.try_emplace(path.id());
    Branch& branch = entry->second;
    if (is_new || branch.parent != path.parent().id()) {
        branches_[branch.parent].branches.erase(path.id());
        touched_.insert(branch.parent);
        branch.parent = path.parent().id();
        branches_[branch.parent].branches.insert(path.id());
    }
    branch.name = path.name();
}

void GroupTree::merge_pending(Branch& branch) {
    auto pending = std::exchange(branch.pending, {});
    std::ranges::stable_sort(pending, {}, [](const auto& entry) { return entry.first; });

    std::vector<Leaf> merged;
    merged.reserve(branch.leaves.size() + pending.size());
    auto old = branch.leaves.begin();
    for (const auto& [id, label] : pending) {
        const auto end = std::ranges::upper_bound(old, branch.leaves.end(), id, {}, &Leaf::id);
        merged.insert(merged.end(), std::exchange(old, end), end);
        if (!merged.empty() && merged.back().id == id) {
            labels_.release(merged.back().label);
            merged.pop_back();
        }
        if (label) {
            merged.push_back({id, *label});
        }
    }
    merged.insert(merged.end(), old, branch.leaves.end());
    branch.leaves = std::move(merged);
}

/// Drops the group if it is empty, and then likewise those that it was in.
void GroupTree::prune(GroupId group) {
    const auto entry = branches_.find(group);
    if (group != GroupId::none && entry != branches_.end() && entry->second.leaves.empty() &&
        entry->second.branches.empty()) {
        const GroupId parent = entry->second.parent;
        branches_.erase(entry);
        branches_[parent].branches.erase(group);
        prune(parent);
    }
}

void GroupTree::search(const std::string& text) {
    wanted_ = in_lower_case(text);
    label_matches_.clear();
    for (auto& entry : branches_) {
        entry.second.is_open_in_search.reset();
    }
    is_laid_out_ = false;
}

void GroupTree::set_open(GroupId group, bool is_open) {
    if (const auto entry = branches_.find(group); entry != branches_.end()) {
        (wanted_.empty() ? entry->second.is_open : entry->second.is_open_in_search.emplace()) = is_open;
        is_laid_out_ = false;
    }
}

bool GroupTree::matches(const std::string& label) const {
    return in_lower_case(label).find(wanted_) != std::string::npos;
}

bool GroupTree::matches(std::uint32_t label) {
    label_matches_.resize(std::max<std::size_t>(label_matches_.size(), label + 1));
    std::optional<bool>& known = label_matches_[label];
    return known ? *known : known.emplace(matches(labels_[label]));
}

void GroupTree::lay_out() {
    if (std::exchange(is_laid_out_, true)) {
        return;
    }
    for (const GroupId group : touched_) {
        if (Branch& branch = branches_[group]; !branch.pending.empty()) {
            merge_pending(branch);
        }
    }
    std::ranges::for_each(std::exchange(touched_, {}), [this](GroupId group) { prune(group); });
    runs_.clear();
    row_count_ = 0;
    lay_out_contents(GroupId::none, 0, wanted_.empty());
}

void GroupTree::lay_out_contents(GroupId group, std::size_t depth, bool lists_all) {
    Branch& branch = branches_.at(group);
    for (const GroupId inner : branch.branches) {
        lay_out_group(inner, depth, lists_all);
    }
    branch.found.clear();
    if (!lists_all) {
        std::ranges::copy_if(branch.leaves, std::back_inserter(branch.found),
                             [&](const Leaf& leaf) { return matches(leaf.label); });
    }
    if (const std::span<const Leaf> leaves = lists_all ? branch.leaves : branch.found; !leaves.empty()) {
        runs_.push_back({.first_row = row_count_, .group = group, .depth = depth, .leaves = leaves});
        row_count_ += leaves.size();
    }
}

/// In a search, a group is listed if it is found itself or for what is found within it. Opening one that holds nothing
/// which is found lists all that it holds.
void GroupTree::lay_out_group(GroupId group, std::size_t depth, bool lists_all) {
    const Branch& branch = branches_.at(group);
    const std::size_t own_run = runs_.size();
    const std::size_t own_row = row_count_++;
    runs_.push_back({own_row, group, depth});
    const auto keep_only = [&](std::size_t rows) {
        runs_.resize(own_run + rows);
        row_count_ = own_row + rows;
    };

    if (!lists_all) {
        lay_out_contents(group, depth + 1, false);
    }
    const bool holds_found = row_count_ > own_row + 1;
    if (!lists_all && !holds_found && !matches(branch.name.empty() ? unnamed_group_label : branch.name)) {
        keep_only(0);
        return;
    }
    const bool is_open = wanted_.empty() ? branch.is_open : branch.is_open_in_search.value_or(holds_found);
    runs_[own_run].is_open = is_open;
    if (!is_open) {
        keep_only(1);
    } else if (!holds_found) {
        lay_out_contents(group, depth + 1, true);
    }
}

std::size_t GroupTree::row_count() {
    lay_out();
    return row_count_;
}

GroupTree::Row GroupTree::row_at(std::size_t index) {
    lay_out();
    const Run& run = *std::prev(std::ranges::upper_bound(runs_, index, {}, &Run::first_row));
    return {run.leaves.empty() ? ExplorerNode{run.group} : ExplorerNode{.object = run.leaves[index - run.first_row].id},
            run.depth, run.is_open};
}

std::optional<std::size_t> GroupTree::index_of(const ExplorerNode& node) {
    lay_out();
    const bool is_object = node.object != ObjectId::none;
    const GroupId group = is_object ? world_.group_path_of(node.object).id() : node.group;
    const auto run = std::ranges::find_if(
        runs_, [&](const Run& each) { return each.group == group && each.leaves.empty() != is_object; });
    if (run == runs_.end()) {
        return std::nullopt;
    }
    const auto leaf = std::ranges::lower_bound(run->leaves, node.object, {}, &Leaf::id);
    if (is_object && (leaf == run->leaves.end() || leaf->id != node.object)) {
        return std::nullopt;
    }
    return run->first_row + static_cast<std::size_t>(leaf - run->leaves.begin());
}

}  // namespace trowel
