#pragma once

#include "world/intern_table.hpp"

#include <trowel/tools/explorer.hpp>

#include <map>
#include <set>
#include <unordered_map>

namespace trowel {

inline constexpr const char* unnamed_group_label = "Group";

/// An object's name, or else its shape or its piece's label.
[[nodiscard]] std::string label_of(const Object& object, const Grid& grid);

/// A world's groups and standing objects as a tree, and the rows that its open branches come to.
class GroupTree {
public:
    struct Row {
        ExplorerNode node;
        std::size_t depth = 0;
        bool is_open = false;
    };

    /// The world must outlive the tree.
    explicit GroupTree(const World& world);

    /// True if the changes alter any row.
    bool notice(const Changes& changes);
    void search(const std::string& text);
    void set_open(GroupId group, bool is_open);

    [[nodiscard]] std::size_t row_count();
    /// The index is below `row_count`.
    [[nodiscard]] Row row_at(std::size_t index);
    [[nodiscard]] std::optional<std::size_t> index_of(const ExplorerNode& node);

private:
    struct Leaf {
        ObjectId id;
        std::uint32_t label;
    };

    struct Branch {
        GroupId parent = GroupId::none;
        std::string name{};
        std::set<GroupId> branches{};
        std::vector<Leaf> leaves{};  ///< In ascending order.
        /// What is yet to be merged into `leaves`, oldest first. With no label, the object has gone.
        std::vector<std::pair<ObjectId, std::optional<std::uint32_t>>> pending{};
        std::vector<Leaf> found{};  ///< The leaves that the search matches.
        bool is_open = false;
        std::optional<bool> is_open_in_search{};  ///< Unless the player has said, it is if something within is found.
    };

    /// A group's own row, or a run of rows of objects.
    struct Run {
        std::size_t first_row = 0;
        GroupId group = GroupId::none;
        std::size_t depth = 0;
        bool is_open = false;
        std::span<const Leaf> leaves{};
    };

    void add(ObjectId id, const Object& object);
    void remove(ObjectId id, const Object& object);
    void graft(const GroupPath& path);
    void merge_pending(Branch& branch);
    void prune(GroupId group);

    void lay_out();
    void lay_out_contents(GroupId group, std::size_t depth, bool lists_all);
    void lay_out_group(GroupId group, std::size_t depth, bool lists_all);
    [[nodiscard]] bool matches(const std::string& label) const;
    [[nodiscard]] bool matches(std::uint32_t label);

    const World& world_;
    std::unordered_map<GroupId, Branch> branches_{{GroupId::none, Branch()}};
    std::set<GroupId> touched_;
    InternTable<std::string> labels_;

    std::string wanted_;                              ///< The search, in lower case.
    std::vector<std::optional<bool>> label_matches_;  ///< By the labels' numbers, as far as they have been tried.

    bool is_laid_out_ = false;
    std::vector<Run> runs_;
    std::size_t row_count_ = 0;
};

}  // namespace trowel
