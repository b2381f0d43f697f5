#include "tools/group_tree.hpp"
#include "world/group_paths.hpp"

#include <trowel/rules/groups.hpp>
#include <trowel/tools/actions.hpp>
#include <trowel/tools/explorer.hpp>

#include <algorithm>

namespace trowel {
namespace {

void describe_group(const Editor& editor, ExplorerRow& row) {
    const GroupPath& path = editor.world().group_path_of(row.node.group);
    row.name = path.name();
    row.label = row.name.empty() ? unnamed_group_label : row.name;
    row.count = editor.world().members_of(row.node.group).size();
    row.is_whole = editor.session().holds_all_of(row.node.group);
    row.is_hidden = editor.sight().hidden.contains(path);
    row.is_locked = editor.sight().locked.contains(path);
}

void describe_object(const Editor& editor, const Object& object, ExplorerRow& row) {
    const World& world = editor.world();
    row.label = label_of(object, world.grid());
    row.is_hidden = editor.sight().hidden.contains(world, row.node.object);
    row.is_locked = editor.sight().locked.contains(world, row.node.object);
    if (const auto* part = std::get_if<Part>(&object)) {
        row.name = part->name;
        row.has_light = light_of(*part).has_value();
        row.has_sign = sign_of(*part).has_value();
    } else {
        row.is_piece = true;
    }
}

template <class Id>
void set_membership(std::set<Id>& set, Id id, bool is_member) {
    if (is_member && id != Id::none) {
        set.insert(id);
    } else {
        set.erase(id);
    }
}

}  // namespace

Explorer::Explorer(Editor& editor) : editor_(editor), tree_(std::make_unique<GroupTree>(editor.world())) {}

Explorer::~Explorer() = default;

void Explorer::notice(const Changes& changes) {
    revision_ += tree_->notice(changes) ? 1U : 0U;
}

std::uint64_t Explorer::revision() const {
    return revision_ + editor_.selection().revision() + editor_.marks_revision();
}

std::size_t Explorer::row_count() {
    return tree_->row_count();
}

std::span<const ObjectId> Explorer::objects_of(const ExplorerNode& node) const {
    return node.object != ObjectId::none ? std::span(&node.object, 1) : editor_.world().members_of(node.group);
}

bool Explorer::is_selected(const ExplorerNode& node) const {
    const std::span<const ObjectId> objects = objects_of(node);
    const std::vector<ObjectId>& selected = editor_.selection().ids();
    return !objects.empty() && objects.size() <= selected.size() &&
           std::ranges::all_of(objects, [&](ObjectId id) { return editor_.selection().contains(id); });
}

std::vector<ExplorerRow> Explorer::rows(std::size_t first, std::size_t count) {
    std::vector<ExplorerRow> listed;
    for (std::size_t index = first; index < row_count() && listed.size() < count; ++index) {
        const auto [node, depth, is_open] = tree_->row_at(index);
        ExplorerRow& row = listed.emplace_back(
            ExplorerRow{.node = node, .depth = depth, .is_open = is_open, .is_selected = is_selected(node)});
        const std::optional<Object> object = editor_.world().object(node.object);
        object ? describe_object(editor_, *object, row) : describe_group(editor_, row);
    }
    return listed;
}

std::optional<std::size_t> Explorer::parent_row(std::size_t row) {
    const ExplorerNode node = row < row_count() ? tree_->row_at(row).node : ExplorerNode();
    const World& world = editor_.world();
    const GroupPath& around =
        node.object != ObjectId::none ? world.group_path_of(node.object) : world.group_path_of(node.group).parent();
    return around.empty() ? std::nullopt : tree_->index_of({around.id()});
}

void Explorer::search(const std::string& text) {
    tree_->search(text);
    ++revision_;
}

void Explorer::set_open(GroupId group, bool is_open) {
    tree_->set_open(group, is_open);
    ++revision_;
}

std::optional<std::size_t> Explorer::reveal_selection() {
    const std::vector<ObjectId>& ids = editor_.selection().ids();
    if (ids.empty()) {
        return std::nullopt;
    }
    // The outermost that is wholly selected, of the first object and its groups.
    ExplorerNode node{.object = ids.front()};
    const GroupPath* around = &editor_.world().group_path_of(ids.front());
    for (; ids.size() > 1 && !around->empty() && is_selected({around->id()}); around = &around->parent()) {
        node = {around->id()};
    }
    for_each_level(*around, [&](const GroupPath& level) { set_open(level.id(), true); });
    return tree_->index_of(node);
}

void Explorer::select(const ExplorerNode& node, bool extend) {
    if (node.object == ObjectId::none && (!extend || !editor_.session().holds_all_of(node.group))) {
        editor_.select_group(node.group);
        return;
    }
    Selection selection = extend ? editor_.selection() : Selection();
    extend&& is_selected(node) ? selection.remove(objects_of(node)) : selection.add(objects_of(node));
    editor_.select(selection.ids());
}

void Explorer::select_rows(std::size_t first, std::size_t last) {
    std::vector<ObjectId> ids;
    for (std::size_t index = std::min(first, last); index <= std::max(first, last) && index < row_count(); ++index) {
        const GroupTree::Row row = tree_->row_at(index);
        if (!row.is_open && editor_.session().holds_all_of(row.node.group)) {
            std::ranges::copy(objects_of(row.node), std::back_inserter(ids));
        }
    }
    editor_.select(std::move(ids));
}

std::optional<Refusal> Explorer::rename(const ExplorerNode& node, const std::string& name) {
    if (node.object == ObjectId::none) {
        return editor_.submit(RenameGroup{reference_to(editor_.world(), node.group), name});
    }
    return editor_.world().piece(node.object) ? Refusal(Reason::invalid, "A piece is named by its kind")
                                              : editor_.submit(SetProperties{{node.object}, {{"name", name}}});
}

std::optional<Refusal> Explorer::move(const ExplorerNode& node, GroupId into) {
    const World& world = editor_.world();
    if (!editor_.session().holds_all_of(node.group)) {
        return Refusal(Reason::invalid, "Some of that group is far away. Select it first, to load the rest");
    }
    Regroup command = node.object == ObjectId::none ? move_group(world, node.group, into)
                                                    : Regroup{{node.object}, reference_to(world, into), {node.object}};
    if (is_selected(node)) {
        command.ids = editor_.selection().ids();
    }
    const std::optional<Refusal> refusal = editor_.submit(std::move(command));
    if (!refusal) {
        set_open(into, true);
    }
    return refusal;
}

MarkedObjects Explorer::with_mark(MarkedObjects marked, const ExplorerNode& node, bool is_marked) const {
    set_membership(marked.objects, node.object, is_marked);
    set_membership(marked.groups, node.group, is_marked);
    if (!is_marked) {
        const World& world = editor_.world();
        for_each_level(node.object != ObjectId::none ? world.group_path_of(node.object)
                                                     : world.group_path_of(node.group),
                       [&](const GroupPath& level) { marked.groups.erase(level.id()); });
    }
    return marked;
}

void Explorer::set_hidden(const ExplorerNode& node, bool is_hidden) {
    editor_.set_hidden(with_mark(editor_.sight().hidden, node, is_hidden));
}

void Explorer::set_locked(const ExplorerNode& node, bool is_locked) {
    editor_.set_locked(with_mark(editor_.sight().locked, node, is_locked));
}

}  // namespace trowel
