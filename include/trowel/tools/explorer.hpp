#pragma once

#include <trowel/tools/editor.hpp>

#include <memory>
#include <string>
#include <vector>

namespace trowel {

class GroupTree;

/// A group or an object. With neither, it is the top of the tree.
struct ExplorerNode {
    GroupId group = GroupId::none;
    ObjectId object = ObjectId::none;

    bool operator==(const ExplorerNode&) const = default;
};

struct ExplorerRow {
    ExplorerNode node{};
    std::string name{};     ///< A group's or a part's own name, which may be empty.
    std::string label{};    ///< What to show: the name, or else the shape, the piece's label or "Group".
    std::size_t depth = 0;  ///< How many groups the row is in.
    std::size_t count = 1;  ///< How many objects a group has, among those that the session holds.
    bool is_whole = true;   ///< False for a group that has more members than the session holds.
    bool is_open = false;
    bool is_selected = false;
    bool is_hidden = false;  ///< By itself, or with a group that it is in.
    bool is_locked = false;  ///< By itself, or with a group that it is in.
    bool is_piece = false;
    bool has_light = false;
    bool has_sign = false;
};

/// The groups and the objects that an editor's world holds, as the rows of a tree. A front end asks for the few rows
/// that are in view. Groups come before objects, and each in the order in which they were made.
class Explorer {
public:
    /// The editor must outlive the explorer. This takes a pass over the world. After an edit, the next rows take a pass
    /// over the groups that are listed, and during a search over all the objects.
    explicit Explorer(Editor& editor);
    ~Explorer();
    Explorer(const Explorer&) = delete;
    Explorer& operator=(const Explorer&) = delete;

    /// To be called whenever the session's world has changed.
    void notice(const Changes& changes);

    /// A number that differs whenever the rows may.
    [[nodiscard]] std::uint64_t revision() const;
    [[nodiscard]] std::size_t row_count();
    /// Up to `count` rows from `first` on.
    [[nodiscard]] std::vector<ExplorerRow> rows(std::size_t first, std::size_t count);
    /// The row of the group that a row is in; nothing for a row at the top.
    [[nodiscard]] std::optional<std::size_t> parent_row(std::size_t row);

    /// Lists only what has this text in its label, within its groups. Latin, Greek and Cyrillic match in either case.
    void search(const std::string& text);
    void set_open(GroupId group, bool is_open);
    /// Opens the groups round the selection, and gives its first row; nothing if that is not listed.
    std::optional<std::size_t> reveal_selection();

    /// Selects the node. With `extend` it is added to the selection, or taken out if it is in it.
    void select(const ExplorerNode& node, bool extend = false);
    /// Selects the rows from one to another, both included and in either order. Of a group whose rows are listed, only
    /// those rows count.
    void select_rows(std::size_t first, std::size_t last);

    /// A piece has no name of its own, so that is refused.
    std::optional<Refusal> rename(const ExplorerNode& node, const std::string& name);
    /// Moves a node into a group, or with none to the top. A selected node takes the rest of the selection along.
    std::optional<Refusal> move(const ExplorerNode& node, GroupId into);

    /// Showing or unlocking a node does so for the groups that it is in too, or it would stay as it is.
    void set_hidden(const ExplorerNode& node, bool is_hidden);
    void set_locked(const ExplorerNode& node, bool is_locked);

private:
    [[nodiscard]] std::span<const ObjectId> objects_of(const ExplorerNode& node) const;
    [[nodiscard]] bool is_selected(const ExplorerNode& node) const;
    [[nodiscard]] MarkedObjects with_mark(MarkedObjects marked, const ExplorerNode& node, bool is_marked) const;

    Editor& editor_;
    std::unique_ptr<GroupTree> tree_;
    std::uint64_t revision_ = 0;
};

}  // namespace trowel
